//! How an object tells an outage from a quiet spell. While a fighter's clock runs, it stores a sign
//! of life every so often. A longer gap than that means the arena was away, and the time is given back.

use serde::{Deserialize, Serialize};

use crate::game::Millis;

const LEAST_TOLERANCE: Millis = Millis::seconds(5);

/// The last sign of life.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pulse {
    pub at: Millis,
    /// The longest gap that passes unnoticed, and so the most that an outage can cost.
    pub tolerance: Millis,
}

impl Pulse {
    /// `clock` is the full length of the shortest clock that is running.
    pub fn new(at: Millis, clock: Millis) -> Self {
        Self { at, tolerance: Millis(clock.0 / 20).max(LEAST_TOLERANCE) }
    }

    /// A fifth early, as an alarm may be a little late.
    pub fn next_at(self) -> Millis {
        self.at + Millis(self.tolerance.0 / 5 * 4)
    }

    pub fn was_missed(self, now: Millis) -> bool {
        self.at + self.tolerance < now
    }
}
