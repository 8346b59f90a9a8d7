//! Instants and durations, in whole milliseconds.

use std::ops::{Add, Sub};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Arithmetic saturates, so "time left" is never negative and no input can overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, description = "")]
pub struct Millis(pub u64);

impl Millis {
    pub const ZERO: Self = Self(0);

    pub const fn seconds(seconds: u64) -> Self {
        Self(seconds.saturating_mul(1_000))
    }
}

impl Add for Millis {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Millis {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl std::fmt::Display for Millis {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            ms @ ..2_000 => write!(f, "{ms} ms"),
            ms => write!(f, "{} s", ms.div_ceil(1_000)),
        }
    }
}

/// The deadline of something that is due straight after the last record.
pub const AT_ONCE: Millis = Millis::ZERO;

/// The first of several deadlines. Of two due at once, the one listed first wins.
pub fn soonest<T>(deadlines: impl IntoIterator<Item = Option<(Millis, T)>>) -> Option<(Millis, T)> {
    deadlines.into_iter().flatten().min_by_key(|(at, _)| *at)
}
