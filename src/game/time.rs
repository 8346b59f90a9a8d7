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

    pub const fn minutes(minutes: u64) -> Self {
        Self::seconds(minutes.saturating_mul(60))
    }

    pub const fn hours(hours: u64) -> Self {
        Self::minutes(hours.saturating_mul(60))
    }

    pub const fn days(days: u64) -> Self {
        Self::hours(days.saturating_mul(24))
    }

    /// The first whole multiple of `period` that is later than this instant.
    pub fn next_multiple_after(self, period: Self) -> Self {
        Self((self.0 + 1).next_multiple_of(period.0))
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
