//! The moves of a brawl and a combat, and the one damage function.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::game::Rules;
use crate::game::text::folded;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FightMove")]
pub enum Move {
    Taunt,
    #[serde(untagged)]
    Strike(Strike),
    #[serde(untagged)]
    Step(Step),
    #[serde(untagged)]
    Guard(Stance),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Strike {
    Jab,
    Hook,
    Kick,
    HurricaneKick,
    ClawSmash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Advance,
    Retreat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    Block,
    Dodge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Range {
    Close,
    Far,
}

/// A row of the move table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StrikeRules {
    pub damage: u32,
    pub stamina_cost: u32,
    /// The share of the damage that gets through a block.
    pub block_percent: u8,
    /// The share of the damage that gets through a dodge.
    pub dodge_percent: u8,
}

/// What a move does if it resolves now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projection {
    pub damage: u32,
    pub stamina_spent: u32,
    pub exhausts: bool,
}

impl Strike {
    /// Cheapest first.
    pub const ALL: [Self; 5] =
        [Self::Jab, Self::Hook, Self::Kick, Self::HurricaneKick, Self::ClawSmash];

    /// The only range at which this strike lands, unless it lands at both.
    pub fn needs(self) -> Option<Range> {
        match self {
            Self::Jab | Self::Kick => None,
            Self::Hook | Self::ClawSmash => Some(Range::Close),
            Self::HurricaneKick => Some(Range::Far),
        }
    }
}

impl Step {
    pub fn leads_to(self) -> Range {
        match self {
            Self::Advance => Range::Close,
            Self::Retreat => Range::Far,
        }
    }
}

impl Move {
    pub const ALL: [Self; 10] = [
        Self::Strike(Strike::Jab),
        Self::Strike(Strike::Hook),
        Self::Strike(Strike::Kick),
        Self::Strike(Strike::HurricaneKick),
        Self::Strike(Strike::ClawSmash),
        Self::Step(Step::Advance),
        Self::Step(Step::Retreat),
        Self::Guard(Stance::Block),
        Self::Guard(Stance::Dodge),
        Self::Taunt,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Strike(Strike::Jab) => "jab",
            Self::Strike(Strike::Hook) => "hook",
            Self::Strike(Strike::Kick) => "kick",
            Self::Strike(Strike::HurricaneKick) => "hurricane_kick",
            Self::Strike(Strike::ClawSmash) => "claw_smash",
            Self::Step(Step::Advance) => "advance",
            Self::Step(Step::Retreat) => "retreat",
            Self::Guard(Stance::Block) => "block",
            Self::Guard(Stance::Dodge) => "dodge",
            Self::Taunt => "taunt",
        }
    }

    /// Case, spacing and punctuation do not matter.
    pub fn parse(text: &str) -> Option<Self> {
        let wanted = folded(text);
        let is_named = |known: &Self| known.name().chars().filter(|&c| c != '_').eq(wanted.chars());
        Self::ALL.into_iter().find(is_named)
    }

    pub fn strike(self) -> Option<Strike> {
        match self {
            Self::Strike(strike) => Some(strike),
            _ => None,
        }
    }

    pub fn stance(self) -> Option<Stance> {
        match self {
            Self::Guard(stance) => Some(stance),
            _ => None,
        }
    }

    /// Whether the move is exempt from the cadence.
    pub fn is_free(self) -> bool {
        matches!(self, Self::Guard(_) | Self::Taunt)
    }

    pub fn works_at(self, range: Range) -> bool {
        match self {
            Self::Strike(strike) => strike.needs().is_none_or(|needed| needed == range),
            Self::Step(step) => step.leads_to() != range,
            Self::Guard(_) | Self::Taunt => true,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Rules {
    /// The table's row for any move: only strikes deal damage.
    pub fn row(&self, of: Move) -> StrikeRules {
        let harmless = |stamina_cost| StrikeRules {
            damage: 0,
            stamina_cost,
            block_percent: 0,
            dodge_percent: 0,
        };
        match of {
            Move::Strike(Strike::Jab) => self.jab,
            Move::Strike(Strike::Hook) => self.hook,
            Move::Strike(Strike::Kick) => self.kick,
            Move::Strike(Strike::HurricaneKick) => self.hurricane_kick,
            Move::Strike(Strike::ClawSmash) => self.claw_smash,
            Move::Step(_) => harmless(self.step_stamina_cost),
            Move::Guard(_) | Move::Taunt => harmless(0),
        }
    }

    /// What `played` does, from a pool of `stamina`, to an opponent holding `stance`.
    pub fn project(&self, played: Move, stamina: u32, stance: Option<Stance>) -> Projection {
        let row = self.row(played);
        let exhausts = row.stamina_cost > stamina;
        let through = match stance {
            None => 100,
            Some(Stance::Block) => row.block_percent,
            Some(Stance::Dodge) => row.dodge_percent,
        };
        let force = if exhausts { self.exhausted_percent } else { 100 };
        let damage = u64::from(row.damage) * u64::from(through) * u64::from(force) / 10_000;
        Projection {
            damage: u32::try_from(damage).unwrap_or(u32::MAX),
            stamina_spent: row.stamina_cost.min(stamina),
            exhausts,
        }
    }
}
