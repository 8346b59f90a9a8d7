//! What one `gesture` asks for in a fight: a move, the moves to follow, and guesses.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::{Move, Range, Stance, Strike};
use crate::game::Rules;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Order {
    pub first: Choice,
    /// The rest of a plan. Even when empty, it lets `first` wait until it is legal.
    pub then: Option<Vec<Choice>>,
    /// The opponent's next strikes. Without any, earlier guesses stand.
    pub guesses: Vec<Strike>,
}

/// One move, or strikes to choose between when the moment comes, written `hook|kick`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline, with = "String")]
pub enum Choice {
    Just(Move),
    Best(Vec<Strike>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadChoice {
    #[error("is not a move; use one of {}", Move::ALL.map(Move::name).join(", "))]
    Unknown,
    #[error("may join only strikes with '|', as in hook|kick")]
    NotAStrike,
}

impl Order {
    pub fn just(played: Move) -> Self {
        Self { first: Choice::Just(played), then: None, guesses: Vec::new() }
    }

    /// Whether this is one named move, with no plan and no guesses.
    pub(super) fn is_bare(&self) -> bool {
        matches!(self.first, Choice::Just(_)) && self.then.is_none() && self.guesses.is_empty()
    }
}

impl Choice {
    /// The best of `strikes`, with repeats left out.
    pub fn among(strikes: impl IntoIterator<Item = Strike>) -> Self {
        let mut distinct = Vec::new();
        for strike in strikes {
            if !distinct.contains(&strike) {
                distinct.push(strike);
            }
        }
        match distinct.as_slice() {
            [] => Self::Just(Move::Strike(Strike::Jab)),
            [only] => Self::Just(Move::Strike(*only)),
            _ => Self::Best(distinct),
        }
    }

    pub fn is_free(&self) -> bool {
        matches!(self, Self::Just(played) if played.is_free())
    }

    /// What is in range and deals most, the first written if equal. If nothing is in range, a jab.
    pub fn pick(&self, rules: &Rules, range: Range, stamina: u32, stance: Option<Stance>) -> Move {
        let in_range = |played: &Move| played.works_at(range);
        let picked = match self {
            Self::Just(played) => Some(*played).filter(in_range),
            Self::Best(strikes) => (strikes.iter().rev().copied().map(Move::Strike))
                .filter(in_range)
                .max_by_key(|&played| rules.project(played, stamina, stance).damage),
        };
        picked.unwrap_or(Move::Strike(Strike::Jab))
    }
}

impl std::str::FromStr for Choice {
    type Err = BadChoice;

    fn from_str(text: &str) -> Result<Self, BadChoice> {
        let moves: Option<Vec<Move>> = text.split('|').map(Move::parse).collect();
        match moves.ok_or(BadChoice::Unknown)?.as_slice() {
            [only] => Ok(Self::Just(*only)),
            several => {
                let strikes: Option<Vec<Strike>> = several.iter().map(|one| one.strike()).collect();
                strikes.map(Self::among).ok_or(BadChoice::NotAStrike)
            }
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Just(played) => played.fmt(f),
            Self::Best(strikes) => strikes.iter().enumerate().try_for_each(|(place, &strike)| {
                f.write_str(if place == 0 { "" } else { "|" })?;
                f.write_str(Move::Strike(strike).name())
            }),
        }
    }
}

impl TryFrom<String> for Choice {
    type Error = BadChoice;

    fn try_from(text: String) -> Result<Self, BadChoice> {
        text.parse()
    }
}

impl Serialize for Choice {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}
