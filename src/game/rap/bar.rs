//! A landed bar, and the turns in which bars are owed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::game::{Millis, Phase, Rules, Slot};
use crate::judge::Scorecard;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Bar {
    pub slot: Slot,
    pub text: String,
    pub phase: Phase,
    pub via: Via,
    /// A signature move, by its registered name.
    pub uses_move: Option<String>,
    pub karma_spent: u32,
    /// How long the bar locks the floor: 0 outside Freeform.
    pub lock_ms: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Via {
    Speak,
    Interrupt,
    Held,
    Fallback,
}

/// A line of the transcript.
#[derive(Clone, Debug, PartialEq)]
pub struct Landed {
    pub bar: Bar,
    pub at: Millis,
    pub card: Option<Scorecard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TurnKind {
    Opening,
    /// Between the openers and the closers of an untimed battle.
    Reply,
    Makeup,
    Closer,
}

/// How the crowd took a bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Crowd {
    Pop,
    Warm,
    Flat,
}

impl Crowd {
    pub fn at(total: u32, rules: &Rules) -> Self {
        match total {
            _ if total >= rules.crowd_pop => Self::Pop,
            _ if total >= rules.crowd_warm => Self::Warm,
            _ => Self::Flat,
        }
    }
}
