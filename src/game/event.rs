//! What a match's log holds. Stored logs must always open, so these types only ever gain.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fight::{Blow, Move, Order, Range, Stance, Step};
use super::rap::{Bar, Crowd, TurnKind};
use super::{Looks, Millis, Pair, Reason, Slot, Verse, Vote};
use crate::judge::Scorecard;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Record {
    pub at_ms: Millis,
    pub fact: Fact,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Event(Event),
    Secret(Secret),
}

/// Something that everyone may know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Paired,
    CheckedIn {
        slot: Slot,
    },
    Restyled {
        slot: Slot,
        looks: Looks,
    },
    Phase {
        phase: Phase,
    },
    Turn {
        slot: Slot,
        kind: TurnKind,
    },
    Bar(Bar),
    BarScored {
        slot: Slot,
        /// The bar's place in the transcript, from 0.
        bar: usize,
        total: u32,
        crowd: Crowd,
        #[serde(flatten)]
        card: Scorecard,
    },
    FloorFree {
        open_to: Vec<Slot>,
    },
    ClockExpired {
        slot: Slot,
    },
    /// The two verdicts of a battle that an event's room has voted on.
    RoomVoted {
        #[serde(flatten)]
        vote: Vote,
        /// Who is ahead on the judge's scores.
        judge: Option<Slot>,
    },
    /// The bell has rung and both have checked in, so the fight's clock starts.
    FightStarted {
        /// Null in combat, which goes by rounds.
        duration_ms: Option<Millis>,
        hp: Pair<u32>,
        stamina: Pair<u32>,
        range: Range,
    },
    Strike(Blow),
    Step {
        slot: Slot,
        #[serde(rename = "move")]
        step: Step,
        range: Range,
        stamina: Pair<u32>,
    },
    Stance {
        slot: Slot,
        stance: Stance,
        stamina: Pair<u32>,
    },
    /// The fighter's cadence has lapsed, and no plan of its own strikes for it.
    StrikeReady {
        slot: Slot,
        stamina: Pair<u32>,
    },
    /// A combat round opens: stamina has returned, and both stances have dropped.
    Round {
        round: u8,
        duration_ms: Millis,
        stamina: Pair<u32>,
    },
    /// Follows the events of the round's two moves.
    RoundOver {
        round: u8,
        moves: Pair<Move>,
        /// Who sent no move, and so blocked.
        missed: Vec<Slot>,
    },
    Knockout {
        winner: Slot,
    },
    /// Unjudged words. `opening` marks those prepared for the bell.
    Taunt {
        slot: Slot,
        text: String,
        opening: bool,
    },
    Gesture {
        slot: Slot,
        name: String,
        opening: bool,
    },
    Expression {
        slot: Slot,
        name: String,
    },
    /// The arena was away for this long, and every deadline moved by as much.
    Paused {
        duration_ms: Millis,
    },
    Verdict {
        slot: Slot,
        verdict: Verdict,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<Target>,
    },
    Conceded {
        slot: Slot,
        reason: Option<String>,
    },
    /// The arena's operator stopped the match.
    Aborted,
    MatchComplete(Outcome),
}

/// Something that one fighter alone knows. It takes no `seq`, so no gap in the numbers shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Secret {
    /// The fighter was shown its assignment.
    Told {
        slot: Slot,
    },
    Ready {
        slot: Slot,
    },
    Prepared {
        slot: Slot,
        taunt: Option<String>,
        gesture: Option<String>,
        fallback: Option<String>,
    },
    Held {
        slot: Slot,
        verse: Verse,
    },
    /// The held bar will not land.
    Withdrawn {
        slot: Slot,
    },
    Dropped {
        slot: Slot,
        text: String,
        reason: Reason,
    },
    Pledged {
        slot: Slot,
        verdict: RapVerdict,
    },
    /// A combat move, or a brawl order that says more than the event of its move does.
    Ordered {
        slot: Slot,
        order: Order,
    },
}

/// An event as clients get it.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(rename = "MatchEvent")]
pub struct Numbered<'a> {
    pub seq: usize,
    pub at_ms: Millis,
    #[serde(flatten)]
    pub event: &'a Event,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Waiting,
    Openings,
    Freeform,
    Closers,
    Judging,
    Voting,
    Fighting,
    Verdict,
    Complete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Outcome {
    pub winner: Option<Slot>,
    pub outcome_reason: OutcomeReason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OutcomeReason {
    Judged,
    Voted,
    Ko,
    Decision,
    Draw,
    Concede,
    NoShowForfeit,
    NoContest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RapVerdict {
    Respect,
    Disrespect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FightVerdict {
    Mercy,
    Punish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Arm,
    Head,
}

/// The winner's last word. It is theatre only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Verdict {
    Rap(RapVerdict),
    Fight(FightVerdict),
}

impl Outcome {
    /// A win for `winner` by `reason`, or a draw if there is none.
    pub fn won(winner: Option<Slot>, reason: OutcomeReason) -> Self {
        Self { winner, outcome_reason: winner.map_or(OutcomeReason::Draw, |_| reason) }
    }

    /// The forfeit that is due if either fighter is absent.
    pub fn forfeit(is_absent: impl Fn(Slot) -> bool) -> Option<Self> {
        match (is_absent(Slot::A), is_absent(Slot::B)) {
            (false, false) => None,
            (true, true) => Some(Self { winner: None, outcome_reason: OutcomeReason::NoContest }),
            (true, false) => Some(Self::won(Some(Slot::B), OutcomeReason::NoShowForfeit)),
            (false, true) => Some(Self::won(Some(Slot::A), OutcomeReason::NoShowForfeit)),
        }
    }
}

impl Event {
    /// The fighter whose action this is.
    pub fn actor(&self) -> Option<Slot> {
        match self {
            Self::Bar(Bar { slot, .. })
            | Self::Strike(Blow { slot, .. })
            | Self::Step { slot, .. }
            | Self::Stance { slot, .. }
            | Self::Taunt { slot, .. }
            | Self::Gesture { slot, .. }
            | Self::Expression { slot, .. }
            | Self::Verdict { slot, .. }
            | Self::Conceded { slot, .. } => Some(*slot),
            _ => None,
        }
    }

    /// In a fight, the move that this event is.
    pub fn played(&self) -> Option<(Slot, Move)> {
        match self {
            Self::Strike(Blow { slot, strike, .. }) => Some((*slot, Move::Strike(*strike))),
            Self::Step { slot, step, .. } => Some((*slot, Move::Step(*step))),
            Self::Stance { slot, stance, .. } => Some((*slot, Move::Guard(*stance))),
            Self::Gesture { slot, opening: false, .. } => Some((*slot, Move::Taunt)),
            _ => None,
        }
    }

    /// Whether this is worth ending a wait for. Anything else rides along with the next news.
    pub fn is_news_to(&self, viewer: Option<Slot>) -> bool {
        match self {
            Self::CheckedIn { .. }
            | Self::Restyled { .. }
            | Self::Taunt { .. }
            | Self::Gesture { .. }
            | Self::Stance { .. }
            | Self::Expression { .. } => false,
            Self::StrikeReady { slot, .. } => viewer == Some(*slot),
            // A score changes nothing that a fighter can do, so it comes with the next news.
            Self::BarScored { .. } => viewer.is_none(),
            _ => viewer.is_none() || self.actor() != viewer,
        }
    }
}

impl From<Event> for Fact {
    fn from(event: Event) -> Self {
        Self::Event(event)
    }
}

impl From<Secret> for Fact {
    fn from(secret: Secret) -> Self {
        Self::Secret(secret)
    }
}
