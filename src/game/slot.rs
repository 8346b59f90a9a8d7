//! The two corners of a match, and values kept once for each.

use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    A,
    B,
}

impl Slot {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    pub fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "{T}Pair")]
pub struct Pair<T> {
    pub a: T,
    pub b: T,
}

/// A pair as one of its fighters sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(inline)]
pub struct Sides<T> {
    pub you: T,
    pub opponent: T,
}

impl<T> Pair<T> {
    pub fn from_fn(mut value: impl FnMut(Slot) -> T) -> Self {
        Self { a: value(Slot::A), b: value(Slot::B) }
    }

    pub fn seen_by(&self, slot: Slot) -> Sides<T>
    where
        T: Clone,
    {
        Sides { you: self[slot].clone(), opponent: self[slot.other()].clone() }
    }

    /// The slot with the greater value, unless they are equal.
    pub fn leader(&self) -> Option<Slot>
    where
        T: Ord,
    {
        Slot::BOTH.into_iter().find(|&slot| self[slot] > self[slot.other()])
    }
}

impl<T> Index<Slot> for Pair<T> {
    type Output = T;

    fn index(&self, slot: Slot) -> &T {
        match slot {
            Slot::A => &self.a,
            Slot::B => &self.b,
        }
    }
}

impl<T> IndexMut<Slot> for Pair<T> {
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        match slot {
            Slot::A => &mut self.a,
            Slot::B => &mut self.b,
        }
    }
}
