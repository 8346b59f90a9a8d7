//! Housekeeping: forgetting idle fighters, and seeing every match through to its wipe.
//!
//! A match runs on its own alarm, and the platform may drop an alarm. So the Lobby wakes each
//! match now and then until it is gone. Most are gone by the first check.

use super::{Errand, Lobby};
use crate::game::{MatchId, Millis};
use crate::objects::match_object::Release;

const SWEEP_EVERY: Millis = Millis::minutes(10);
/// Longer than most matches take to be played, settled and wiped.
const CHECK_AFTER: Millis = Millis::minutes(20);
/// Cloudflare limits the calls that one alarm may make. The rest follow a moment later.
const CHECKS_AT_ONCE: usize = 40;
const BETWEEN_CHECKS: Millis = Millis::seconds(1);

impl Lobby {
    pub(super) fn watch(&mut self, match_id: MatchId, now: Millis) {
        self.watched.insert(match_id, now + CHECK_AFTER);
    }

    /// The match's object is empty: wiped or, if its fighters are still held, lost.
    pub(super) fn forget_match(&mut self, match_id: &MatchId, now: Millis) {
        self.release(&Release::of_lost(match_id.clone()), now);
        self.watched.remove(match_id);
    }

    /// Sweeps fall on multiples of `SWEEP_EVERY`, so that waking from storage does not move the alarm.
    pub(super) fn sweep(&mut self, now: Millis) -> Option<Millis> {
        if self.sweep_at <= now {
            self.forget_idle_members(now);
            self.forget_archived_contests(now);
            self.sweep_at = match self.check_on_matches(now) {
                CHECKS_AT_ONCE => now + BETWEEN_CHECKS,
                _ => now.next_multiple_after(SWEEP_EVERY),
            };
        }
        let is_empty =
            self.members.is_empty() && self.watched.is_empty() && self.archived.is_empty();
        (!is_empty).then_some(self.sweep_at)
    }

    /// Says how many it checks on.
    fn check_on_matches(&mut self, now: Millis) -> usize {
        let mut due = self.watched.keys_where(|&at| at <= now);
        due.truncate(CHECKS_AT_ONCE);
        for match_id in &due {
            if let Some(at) = self.watched.edit_unstored(match_id) {
                *at = now + SWEEP_EVERY;
            }
            self.effects.errands.push(Errand::Poke(match_id.clone()));
        }
        due.len()
    }
}
