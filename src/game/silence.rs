//! The only clock of an untimed match: how long a fighter may keep the game waiting.

use super::clock::Clock;
use super::{Millis, Rules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Silence {
    per_move: Millis,
    in_all: Clock,
}

impl Silence {
    pub fn new(rules: &Rules) -> Self {
        Self { per_move: rules.untimed_move_ms, in_all: Clock::new(rules.untimed_total_ms) }
    }

    pub fn set_owing(&mut self, owes_a_move: bool, now: Millis) {
        self.in_all.set_running(owes_a_move, now);
    }

    /// `None` while the game is not waiting for this fighter.
    pub fn forfeits_at(self) -> Option<Millis> {
        Some((self.in_all.running_since()? + self.per_move).min(self.in_all.empties_at()?))
    }
}
