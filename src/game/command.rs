//! What a fighter may ask of a match, and the two answers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fight::{Move, Order};
use super::{Fact, FightVerdict, Looks, Millis, RapVerdict, Target};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Speak(Verse, Delivery),
    Interrupt(Verse),
    /// Any pose in a rap battle; in a fight, one move by name.
    Gesture {
        name: String,
    },
    Fight(Order),
    Expression {
        name: String,
    },
    PledgeVerdict(RapVerdict),
    DecideVerdict(FightVerdict, Option<Target>),
    Concede {
        reason: Option<String>,
    },
    Prepare {
        taunt: Option<String>,
        gesture: Option<String>,
        fallback: Option<String>,
    },
    Restyle(Looks),
}

/// A bar that has not landed yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Verse {
    pub text: String,
    pub uses_move: Option<String>,
}

/// What becomes of a bar that cannot land at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Delivery {
    /// It is dropped.
    Now,
    /// If only the floor is in the way, it leaves no trace.
    IfAvailable,
    /// It is held, and lands when that costs no karma.
    WhenFree,
}

/// The kinds of command, named as their tools are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Speak,
    Interrupt,
    Gesture,
    Expression,
    DecideVerdict,
    DecideRapVerdict,
    ConcedeMatch,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Accepted {
    Spoken {
        lock: Millis,
    },
    Held,
    /// A brawl move that resolved at once. Whether it was read is not told, so a dry run learns nothing.
    Played {
        played: Move,
        damage: u32,
    },
    /// A brawl plan whose first move has to wait.
    Queued,
    /// A combat move, hidden until its round resolves.
    Committed,
    Done,
}

/// The facts that a legal command would add to the log.
pub struct Decision {
    pub facts: Vec<Fact>,
    pub accepted: Accepted,
}

impl Decision {
    pub fn new(fact: impl Into<Fact>, accepted: Accepted) -> Self {
        Self { facts: vec![fact.into()], accepted }
    }

    pub fn done(fact: impl Into<Fact>) -> Self {
        Self::new(fact, Accepted::Done)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub reason: Reason,
    /// How long until the same command may be legal, where that is known.
    pub retry_after: Option<Millis>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    NotAParticipant,
    WrongPhase,
    ClockExpired,
    NotYourTurn,
    FloorLocked,
    SpeakCooldown,
    ContestedFloorUnaffordable,
    NothingToInterrupt,
    InsufficientKarma,
    MatchOver,
    MatchNotStarted,
    OpponentNotReady,
    ActionCadence,
    OutOfRange,
    UnknownMove,
    PlanTooLong,
    TooManyGuesses,
    AlreadyCommitted,
    NotTheWinner,
    StaleMatchState,
    RateLimited,
}

impl Reason {
    pub fn for_the_next(self, wait: Millis) -> Refusal {
        Refusal { reason: self, retry_after: Some(wait) }
    }
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Self {
        Self { reason, retry_after: None }
    }
}

impl Command {
    pub fn verse(&self) -> Option<&Verse> {
        match self {
            Self::Speak(verse, _) | Self::Interrupt(verse) => Some(verse),
            _ => None,
        }
    }

    /// The bar that this refusal puts in the line-drop log, if any.
    pub fn dropped_by(&self, reason: Reason) -> Option<&Verse> {
        use Reason::*;
        match (self, reason) {
            (_, StaleMatchState | RateLimited) => None,
            (
                Self::Speak(_, Delivery::IfAvailable),
                FloorLocked | SpeakCooldown | ContestedFloorUnaffordable,
            ) => None,
            _ => self.verse(),
        }
    }
}
