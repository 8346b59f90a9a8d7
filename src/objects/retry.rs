//! When to try an errand again. Nothing is stored, so after a restart each is due at once.

use crate::game::Millis;

const FIRST_WAIT_MS: u64 = 2_000;
const LONGEST_WAIT_MS: u64 = 120_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Retry {
    attempts: u32,
    at: Millis,
}

impl Retry {
    pub fn at(self) -> Millis {
        self.at
    }

    /// Whether to try now. If so, the next try is set further off.
    pub fn take(&mut self, now: Millis) -> bool {
        let is_due = self.at <= now;
        if is_due {
            self.at = now + Millis((FIRST_WAIT_MS << self.attempts.min(16)).min(LONGEST_WAIT_MS));
            self.attempts += 1;
        }
        is_due
    }
}
