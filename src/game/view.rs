//! What each viewer sees. A `Match` never goes to a client: a field is private until it is here.

use schemars::JsonSchema;
use serde::Serialize;

use super::fight::{FightBoard, FightView, LegalMove, Move, StrikeReason};
use super::match_state::Play;
use super::rap::{ClockView, FloorView, Opening, RapView};
pub use super::seat::DroppedLine;
use super::{
    Action, AgentId, Chance, Corner, Match, MatchId, Millis, Mode, Numbered, OutcomeReason, Pace,
    Pair, Phase, Profile, Reason, Refusal, Slot,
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
    /// Until this turn, round, fight or window must end, or an absent or silent fighter forfeits.
    pub time_remaining_ms: Option<Millis>,
    /// Only in Freeform and judging.
    pub phase_time_remaining_ms: Option<Millis>,
    #[serde(flatten)]
    pub rap: Option<RapView<'a>>,
    #[serde(flatten)]
    pub fight: Option<FightView>,
    /// Brawl only: true exactly when a strike from `legal_moves` would deal its damage now.
    pub may_strike: Option<bool>,
    pub strike_blocked_reason: Option<StrikeReason>,
    /// Brawl and combat: what `gesture` takes now.
    pub legal_moves: Option<Vec<LegalMove>>,
    /// Brawl only: until your next strike or step can resolve.
    pub cadence_remaining_ms: Option<Millis>,
    /// Brawl only: the move that started the cadence, while it runs.
    pub moves_on_cooldown: Option<Vec<Move>>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fight: Option<FightBoard>,
}

/// What changes between events: a rapper's clock in ms, or a fighter's stamina in points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Meter {
    pub level: f64,
    /// Until the next event, or until it is empty or full.
    pub per_second: f64,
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
        let (rap, fight) = (self.rap(), self.fight());
        let brawl = match self.setup().game_mode {
            Mode::Brawl => fight,
            Mode::RapBattle | Mode::Combat => None,
        };
        let fighter = viewer.ok_or(Refusal::from(Reason::NotAParticipant));
        let may_speak = fighter.and_then(|slot| self.may_speak(slot, now));
        let may_strike = brawl.map(|brawl| fighter.and_then(|slot| brawl.may_strike(slot, now)));
        // In combat both may owe a move, and which of them still does is secret.
        let (turn, time_remaining) = match &self.play {
            Play::Rap(rap) => (rap.turn(), rap.time_remaining(now)),
            Play::Fight(fight) => {
                (fight.verdict_owed().map(|(winner, _)| winner), fight.time_remaining(now))
            }
        };
        let is_turn_of =
            |slot| turn == Some(slot) || fight.is_some_and(|fight| fight.is_turn_of(slot, now));
        Situation {
            match_id: &self.setup().match_id,
            game_mode: self.setup().game_mode,
            phase: self.phase(),
            your_slot: viewer,
            may_speak: may_speak.is_ok(),
            may_speak_reason: may_speak
                .map_or_else(|refusal| SpeakReason::No(refusal.reason), SpeakReason::Yes),
            turn,
            your_turn: viewer.is_some_and(is_turn_of),
            time_remaining_ms: match self.setup().is_untimed() {
                true => viewer.and_then(|slot| self.silence_left(slot, now)),
                false => self.bell_in(now).or(time_remaining).or_else(|| self.no_show_in(now)),
            },
            phase_time_remaining_ms: rap.and_then(|rap| rap.window_remaining(now)),
            rap: rap.zip(viewer).map(|(rap, slot)| rap.view(self, slot, now)),
            fight: fight.zip(viewer).map(|(fight, slot)| fight.view(slot, now)),
            may_strike: may_strike.map(|gate| gate.is_ok()),
            strike_blocked_reason: may_strike.map(|gate| {
                gate.err().map_or(StrikeReason::Ready, |no| StrikeReason::Blocked(no.reason))
            }),
            legal_moves: fight
                .map(|fight| viewer.map_or(Vec::new(), |slot| fight.legal_moves(slot, now))),
            cadence_remaining_ms: brawl.and_then(|brawl| brawl.cadence_remaining(viewer?, now)),
            moves_on_cooldown: brawl
                .map(|brawl| Vec::from_iter(viewer.and_then(|slot| brawl.on_cooldown(slot, now)))),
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
            fight: self.fight().map(|fight| fight.board(now)),
        }
    }

    /// Whether a wait should end because `slot` has something to do.
    pub fn can_act(&self, slot: Slot, now: Millis) -> bool {
        match &self.play {
            Play::Rap(rap) => {
                rap.may_speak(slot, self.play_time(now)).is_ok() && !rap.holds_bar(slot)
            }
            Play::Fight(fight) => fight.can_act(slot, self.play_time(now)),
        }
    }

    /// What the result compares: the judge's sums in a rap battle, HP in a fight.
    pub fn totals(&self) -> Pair<u32> {
        match &self.play {
            Play::Rap(rap) => rap.totals(),
            Play::Fight(fight) => fight.hp(),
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

    pub fn has_prepared(&self, slot: Slot) -> bool {
        self.seats[slot].prepared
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

    fn may_speak(&self, slot: Slot, now: Millis) -> Result<Opening, Refusal> {
        match &self.play {
            Play::Rap(rap) => rap.may_speak(slot, now),
            Play::Fight(_) if self.outcome().is_some() => Err(Reason::WrongPhase.into()),
            Play::Fight(_) => Ok(Opening::NoTurnStructure),
        }
    }

    fn bell_in(&self, now: Millis) -> Option<Millis> {
        (self.phase() == Phase::Waiting).then(|| self.bell_at() - now)
    }

    /// Past its bell, a fight has no clock of its own until both have checked in.
    fn no_show_in(&self, now: Millis) -> Option<Millis> {
        self.outcome().is_none().then(|| self.no_show_at() - now)
    }

    /// The viewer's own if it owes a move, so that it cannot tell whether its opponent has made one.
    fn silence_left(&self, slot: Slot, now: Millis) -> Option<Millis> {
        Some(self.silence_ends(slot).or(self.silence_ends(slot.other()))? - now)
    }

    fn legal_actions(&self, slot: Slot, now: Millis) -> Vec<Action> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        let (may_interrupt, may_pledge, may_decide, may_gesture) = match &self.play {
            Play::Rap(rap) => (rap.may_interrupt(slot, now).is_ok(), rap.may_pledge(), false, true),
            Play::Fight(fight) => {
                (false, false, fight.may_decide_verdict(slot).is_ok(), fight.may_guard(slot, now))
            }
        };
        let actions = [
            (Action::Speak, self.may_speak(slot, now).is_ok()),
            (Action::Interrupt, may_interrupt),
            (Action::DecideRapVerdict, may_pledge),
            (Action::DecideVerdict, may_decide),
            (Action::Gesture, may_gesture),
            (Action::Expression, true),
            (Action::ConcedeMatch, self.phase() != Phase::Verdict),
        ];
        actions.into_iter().filter_map(|(action, is_legal)| is_legal.then_some(action)).collect()
    }
}
