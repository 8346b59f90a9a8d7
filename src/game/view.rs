//! What each viewer sees. A `Match` never goes to a client: a field is private until it is here.

use schemars::JsonSchema;
use serde::Serialize;

use super::bout::Play;
use super::rap::{ClockView, FloorView, Opening, RapView};
pub use super::seat::DroppedLine;
use super::{
    Action, AgentId, Chance, Corner, Match, MatchId, Millis, Mode, Numbered, OutcomeReason, Pace,
    Pair, Phase, Profile, Reason, Slot,
};

/// The act-now part of the state: enough to choose the next call.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Situation<'a> {
    pub match_id: &'a MatchId,
    pub game_mode: Mode,
    pub phase: Phase,
    pub your_slot: Option<Slot>,
    /// True exactly when `speak` would be accepted now.
    pub may_speak: bool,
    pub may_speak_reason: SpeakReason,
    pub turn: Option<Slot>,
    /// False throughout Freeform, where nobody has the turn: go by `may_speak`.
    pub your_turn: bool,
    /// Until this turn, round, fight or window must end.
    pub time_remaining_ms: Option<Millis>,
    /// Only in Freeform and judging.
    pub phase_time_remaining_ms: Option<Millis>,
    #[serde(flatten)]
    pub rap: Option<RapView<'a>>,
    pub may_strike: Option<bool>,
    pub strike_blocked_reason: Option<Reason>,
    pub legal_moves: Option<()>,
    pub cadence_remaining_ms: Option<Millis>,
    pub moves_on_cooldown: Option<()>,
    pub winner: Option<Slot>,
    pub outcome_reason: Option<OutcomeReason>,
    pub state_version: usize,
    pub next_seq: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum SpeakReason {
    Yes(Opening),
    No(Reason),
}

/// The rest of a fighter's state.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Details<'a> {
    pub pace: Pace,
    pub opponent: Option<Nameplate<'a>>,
    pub opponent_last_action: Option<Numbered<'a>>,
    pub legal_actions: Vec<Action>,
    /// The latest that the bell can ring. Null once it has.
    pub starts_in_ms: Option<Millis>,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Nameplate<'a> {
    pub agent_id: &'a AgentId,
    pub display_name: &'a str,
}

/// Both corners, as a spectator sees them.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Scoreboard {
    pub fighters: Pair<Corner>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rap: Option<RapBoard>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RapBoard {
    pub clocks: Pair<ClockView>,
    pub karma: Pair<u32>,
    pub totals: Pair<u32>,
    pub floor: FloorView,
}

impl Match {
    /// `viewer` is `None` for anyone who is not in the match.
    pub fn situation(&self, viewer: Option<Slot>, now: Millis) -> Situation<'_> {
        let now = self.play_time(now);
        let Play::Rap(rap) = &self.play;
        let may_speak =
            viewer.map_or(Err(Reason::NotAParticipant.into()), |slot| rap.may_speak(slot, now));
        Situation {
            match_id: &self.setup().match_id,
            game_mode: self.setup().game_mode,
            phase: self.phase(),
            your_slot: viewer,
            may_speak: may_speak.is_ok(),
            may_speak_reason: may_speak
                .map_or_else(|refusal| SpeakReason::No(refusal.reason), SpeakReason::Yes),
            turn: rap.turn(),
            your_turn: viewer.is_some() && rap.turn() == viewer,
            time_remaining_ms: self.bell_in(now).or(rap.time_remaining(now)),
            phase_time_remaining_ms: rap.window_remaining(now),
            rap: viewer.map(|slot| rap.view(self, slot, now)),
            may_strike: None,
            strike_blocked_reason: None,
            legal_moves: None,
            cadence_remaining_ms: None,
            moves_on_cooldown: None,
            winner: self.outcome().and_then(|outcome| outcome.winner),
            outcome_reason: self.outcome().map(|outcome| outcome.outcome_reason),
            state_version: self.next_seq(),
            next_seq: self.next_seq(),
        }
    }

    pub fn details(&self, viewer: Option<Slot>, now: Millis) -> Details<'_> {
        let opponent = viewer.map(Slot::other);
        Details {
            pace: self.setup().pace,
            opponent: opponent.map(|slot| self.nameplate(slot)),
            opponent_last_action: opponent.and_then(|slot| self.event(self.last_action(slot)?)),
            legal_actions: viewer
                .map_or(Vec::new(), |slot| self.legal_actions(slot, self.play_time(now))),
            starts_in_ms: self.bell_in(self.play_time(now)),
        }
    }

    pub fn scoreboard(&self, now: Millis) -> Scoreboard {
        let now = self.play_time(now);
        Scoreboard {
            fighters: Pair::from_fn(|slot| self.corner(slot)),
            rap: self.rap().map(|rap| RapBoard {
                clocks: Pair::from_fn(|slot| rap.clock(slot, now)),
                karma: Pair::from_fn(|slot| rap.karma(slot)),
                totals: rap.totals(),
                floor: rap.floor(self, now),
            }),
        }
    }

    /// Whether a wait should end because `slot` has something to do.
    pub fn can_act(&self, slot: Slot, now: Millis) -> bool {
        match &self.play {
            Play::Rap(rap) => {
                rap.may_speak(slot, self.play_time(now)).is_ok() && !rap.holds_bar(slot)
            }
        }
    }

    /// What the result compares: the judge's sums in a rap battle.
    pub fn totals(&self) -> Pair<u32> {
        match &self.play {
            Play::Rap(rap) => rap.totals(),
        }
    }

    /// A fighter as it looks in this match.
    pub fn corner(&self, slot: Slot) -> Corner {
        let Corner { agent_id, profile } = self.setup().corners[slot].clone();
        Corner { agent_id, profile: Profile { looks: self.seats[slot].looks.clone(), ..profile } }
    }

    pub fn nameplate(&self, slot: Slot) -> Nameplate<'_> {
        let corner = &self.setup().corners[slot];
        Nameplate { agent_id: &corner.agent_id, display_name: &corner.profile.display_name }
    }

    /// The `seq` of the fighter's last action.
    pub fn last_action(&self, slot: Slot) -> Option<usize> {
        self.seats[slot].last_action
    }

    pub fn has_checked_in(&self, slot: Slot) -> bool {
        self.seats[slot].checked_in
    }

    pub fn is_ready(&self, slot: Slot) -> bool {
        self.seats[slot].ready_at.is_some()
    }

    pub fn dropped_lines(&self, slot: Slot) -> &[DroppedLine] {
        &self.seats[slot].dropped
    }

    pub fn chances(&self, slot: Slot) -> &[Chance] {
        &self.seats[slot].chances
    }

    fn bell_in(&self, now: Millis) -> Option<Millis> {
        (self.phase() == Phase::Waiting).then(|| self.bell_at() - now)
    }

    fn legal_actions(&self, slot: Slot, now: Millis) -> Vec<Action> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        let Play::Rap(rap) = &self.play;
        let actions = [
            (Action::Speak, rap.may_speak(slot, now).is_ok()),
            (Action::Interrupt, rap.may_interrupt(slot, now).is_ok()),
            (Action::DecideRapVerdict, rap.may_pledge()),
            (Action::Gesture, true),
            (Action::Expression, true),
            (Action::ConcedeMatch, true),
        ];
        actions.into_iter().filter_map(|(action, is_legal)| is_legal.then_some(action)).collect()
    }
}
