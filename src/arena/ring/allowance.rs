//! Limits on what costs a fighter nothing in the game but costs the arena a row.

use crate::game::{Accepted, Command, Match, Millis, Reason, Refusal, Slot};

const BURST: u64 = 40;
const REFILL: Millis = Millis(250);
/// Holds whatever the settings, and keeps a log well inside one database row.
const MOST_PER_MATCH: usize = 300;

#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    spent: usize,
    /// When the whole burst will be there again.
    full_at: Millis,
}

impl Allowance {
    pub fn spent(spent: usize) -> Self {
        Self { spent, ..Self::default() }
    }

    pub fn count_one(&mut self) {
        self.spent += 1;
    }

    pub fn spend(&mut self, rate_limits: bool, now: Millis) -> Result<(), Refusal> {
        let full_at = self.full_at.max(now) + REFILL;
        let wait = full_at - (now + Millis(REFILL.0 * BURST));
        if self.spent >= MOST_PER_MATCH {
            return Err(Reason::RateLimited.into());
        }
        if rate_limits && wait > Millis::ZERO {
            return Err(Reason::RateLimited.for_the_next(wait));
        }
        *self = Self { spent: self.spent + 1, full_at };
        Ok(())
    }
}

/// Whether a command with this result would be logged though no rule limits how often.
pub fn is_free(
    game: &Match,
    slot: Slot,
    command: &Command,
    result: &Result<Accepted, Refusal>,
) -> bool {
    match (command, result) {
        (_, Err(refusal)) => {
            game.outcome().is_none() && command.dropped_by(refusal.reason).is_some()
        }
        (_, Ok(Accepted::Held)) => game.rap().is_some_and(|rap| rap.holds_bar(slot)),
        (_, Ok(Accepted::Queued)) => game.fight().is_some_and(|fight| fight.has_plan(slot)),
        (_, Ok(Accepted::Played { played, .. })) => played.is_free(),
        (Command::Concede { .. } | Command::DecideVerdict(..), _) => false,
        (Command::Speak(..) | Command::Interrupt(_), _) => game.rap().is_none(),
        (_, Ok(accepted)) => *accepted == Accepted::Done,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_passes_and_then_the_wait_is_true() {
        let (mut allowance, now) = (Allowance::default(), Millis::seconds(100));
        (0..BURST).for_each(|_| allowance.spend(true, now).unwrap());
        let wait = allowance.spend(true, now).unwrap_err().retry_after.unwrap();
        assert!(allowance.spend(true, now + wait - Millis(1)).is_err());
        assert_eq!(allowance.spend(true, now + wait), Ok(()));
    }

    #[test]
    fn the_cap_holds_with_rate_limits_off() {
        let mut allowance = Allowance::default();
        assert_eq!(
            (0..999).filter(|_| allowance.spend(false, Millis::ZERO).is_ok()).count(),
            MOST_PER_MATCH
        );
    }
}
