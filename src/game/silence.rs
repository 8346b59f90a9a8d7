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

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use crate::game::archive::Archive;
    use crate::game::script::{Script, order, random_rules, verse};
    use crate::game::verify::verify;
    use crate::game::*;
    use crate::judge::sense::Model;

    fn random_command(rng: &mut Rng) -> Command {
        match rng.u8(..8) {
            0..2 => Command::Speak(verse("a plain bar"), Delivery::Now),
            2 => Command::Speak(verse("held"), Delivery::WhenFree),
            3 => Command::Interrupt(verse("cut in")),
            4 => Command::Prepare {
                taunt: Some("boo".into()),
                gesture: None,
                fallback: Some("late".into()),
            },
            _ => order(rng.choice(fight::Move::ALL).unwrap().name()),
        }
    }

    /// Whatever is sent and whenever, only silence ends a match early, and its log verifies.
    #[test]
    fn no_other_clock_ever_runs_out() {
        let (mut forfeited, mut played_out) = (0, 0);
        for seed in 0..400 {
            let mut rng = Rng::with_seed(seed);
            let mode = if rng.bool() { Mode::RapBattle } else { Mode::Combat };
            let mut bout = Script::untimed(mode, random_rules(&mut rng));
            let slowest = rng.choice([1, 10_000, 200_000]).unwrap();
            for _ in 0..rng.usize(..150) {
                bout.pass(rng.u64(..slowest));
                if rng.u8(..40) == 0 && bout.game.outcome().is_none() {
                    bout.game.pause(Millis::ZERO, bout.now);
                }
                let (slot, command) = (Slot::BOTH[rng.usize(..2)], random_command(&mut rng));
                let _ = bout.attend(slot, bout.game.presence_of(&command)).send(slot, command);
            }
            for event in bout.pass(1 << 40).events() {
                let is_timed = match event {
                    Event::RoundOver { missed, .. } => !missed.is_empty(),
                    Event::Bar(bar) => matches!(bar.via, rap::Via::Fallback | rap::Via::Interrupt),
                    _ => matches!(event, Event::ClockExpired { .. } | Event::FloorFree { .. }),
                };
                assert!(!is_timed, "seed {seed}: {event:?}");
            }
            let game = &bout.game;
            assert_eq!(&Archive::of(game).into_match(), game, "seed {seed}");
            let verified = verify(Archive::of(game), Model::built_in().unwrap());
            let reason = verified
                .unwrap_or_else(|flaw| panic!("seed {seed}: {flaw}"))
                .outcome
                .outcome_reason;
            if matches!(reason, OutcomeReason::NoShowForfeit | OutcomeReason::NoContest) {
                forfeited += 1;
            } else {
                played_out += 1;
                let bars = game.rap().map_or(0, |_| 2 * game.setup().rules.bars_each_untimed());
                let slots = game.transcript().into_iter().map(|line| line.slot);
                assert!(slots.eq(Slot::BOTH.into_iter().cycle().take(bars)), "seed {seed}");
            }
        }
        assert!(forfeited > 50 && played_out > 50, "{forfeited} {played_out}");
    }
}
