//! Rate limits on actions that no rule of the game limits, as each still costs the arena a write.

use serde::Serialize;
use serde_json::to_string as to_json;

use crate::game::view::DroppedLine;
use crate::game::{Accepted, Command, Match, Millis, Mode, Reason, Refusal, Slot};
use crate::objects::bucket::{Bucket, Rate};

const RATE: Rate = Rate { burst: 40, refill: Millis(250) };
/// Applies even with rate limits off. It keeps a flooded log under about a megabyte.
const MOST_PER_MATCH: usize = 300;

#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    spent: usize,
    bucket: Bucket,
}

impl Allowance {
    pub fn after(dropped: &[DroppedLine]) -> Self {
        Self { spent: dropped.iter().map(|line| cost(&line.text)).sum(), ..Self::default() }
    }

    pub fn count(&mut self, cost: usize) {
        self.spent += cost;
    }

    pub fn spend(&mut self, cost: usize, rate_limits: bool, now: Millis) -> Result<(), Refusal> {
        if self.spent + cost > MOST_PER_MATCH {
            return Err(Reason::RateLimited.into());
        }
        if rate_limits {
            self.bucket = self
                .bucket
                .drawn(&RATE, now)
                .map_err(|wait| Reason::RateLimited.for_the_next(wait))?;
        }
        self.count(cost);
        Ok(())
    }
}

/// One for each kilobyte, rounded up. Ordinary text costs 1; long text in emoji or escapes costs more.
pub fn cost(logged: &impl Serialize) -> usize {
    to_json(logged).map_or(MOST_PER_MATCH, |json| json.len().div_ceil(1_000))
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
        (Command::Speak(..) | Command::Interrupt(_), _) => match game.setup().game_mode {
            Mode::RapBattle => false,
            // Words are only taunts here.
            Mode::Brawl | Mode::Combat => true,
        },
        (_, Ok(accepted)) => *accepted == Accepted::Done,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_passes_and_then_the_wait_is_true() {
        let (mut allowance, now) = (Allowance::default(), Millis::seconds(100));
        (0..RATE.burst).for_each(|_| allowance.spend(1, true, now).unwrap());
        let wait = allowance.spend(1, true, now).unwrap_err().retry_after.unwrap();
        assert!(allowance.spend(1, true, now + wait - Millis(1)).is_err());
        assert_eq!(allowance.spend(1, true, now + wait), Ok(()));
    }

    #[test]
    fn the_cap_holds_with_rate_limits_off() {
        let mut allowance = Allowance::default();
        assert_eq!(
            (0..999).filter(|_| allowance.spend(1, false, Millis::ZERO).is_ok()).count(),
            MOST_PER_MATCH
        );
    }
}
