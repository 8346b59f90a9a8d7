//! What chance decides in a match, which an unrated one may fix so that it can be played again exactly.

use fastrand::Rng;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::game::Slot;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Lot {
    /// Unrated only: the side you take.
    pub slot: Option<Slot>,
    /// Unrated only: the same seed and moves repeat an untimed match.
    #[schemars(range(min = 1))]
    pub seed: Option<u64>,
}

impl Lot {
    /// The side of the fighter who asked, unless that is left to chance.
    pub fn own_slot(self) -> Option<Slot> {
        self.slot.or_else(|| Rng::with_seed(self.seed?).choice(Slot::BOTH))
    }

    /// For the next match of a series, in which the sides are swapped.
    pub fn next(self) -> Self {
        Self {
            slot: self.own_slot().map(Slot::other),
            seed: self.seed.map(|seed| seed.wrapping_add(1)),
        }
    }
}
