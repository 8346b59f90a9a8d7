//! Brawl and combat: what they share from bell to verdict. All instants are play time.

mod blow_by_blow;
mod brawl;
mod combat;
mod decide;
mod due;
mod mat;
mod moves;
mod order;
mod stamina;
mod view;

#[cfg(test)]
mod properties;
#[cfg(test)]
mod tests;

pub use blow_by_blow::BlowByBlow;
pub(super) use due::Due;
pub use mat::Blow;
pub use moves::{Move, Projection, Range, Stance, Step, Strike, StrikeRules};
pub use order::{BadChoice, Choice, Order};
pub use view::{FightBoard, FightView, LegalMove, StrikeReason};

use super::{Event, Fact, Millis, Mode, Pair, Phase, Rules, Secret, Setup, Slot};
use brawl::Brawl;
use combat::Combat;
use mat::Mat;

#[derive(Clone, Debug, PartialEq)]
pub struct Fight {
    stage: Stage,
    mat: Mat,
    timing: Timing,
    checked_in: Pair<bool>,
    /// It then waits for no check-in, and for no verdict.
    is_untimed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Waiting,
    /// The bell has rung, but the fight starts only once both have checked in.
    Rung,
    Live {
        since: Millis,
    },
    Verdict {
        winner: Slot,
        since: Millis,
    },
    Over,
}

#[derive(Clone, Debug, PartialEq)]
enum Timing {
    Brawl(Brawl),
    Combat(Combat),
}

impl Fight {
    pub(super) fn new(setup: &Setup) -> Self {
        let (timing, rules) = if setup.game_mode == Mode::Brawl {
            (Timing::Brawl(Brawl::default()), setup.rules)
        } else {
            // Stamina returns by the round, so that hurrying or stalling gains none.
            let rules = Rules { stamina_regen: 0, guard_stamina_regen: 0, ..setup.rules };
            (Timing::Combat(Combat::default()), rules)
        };
        Self {
            stage: Stage::Waiting,
            mat: Mat::new(rules),
            timing,
            checked_in: Pair::default(),
            is_untimed: setup.is_untimed(),
        }
    }

    pub fn hp(&self) -> Pair<u32> {
        self.mat.hp()
    }

    /// Less what was healed, and counting what fell below 0 HP. Whoever has more is winning.
    pub fn damage_dealt(&self) -> Pair<u32> {
        let lost = |slot: Slot| i64::from(self.mat.rules.hp_start) - self.mat.bodies[slot].hp;
        Pair::from_fn(|slot| u32::try_from(lost(slot.other())).unwrap_or(u32::MAX))
    }

    /// If both fell at once, how far below zero each did. That breaks the tie.
    pub fn double_knockout(&self) -> Option<Pair<u32>> {
        let below_zero = |slot: Slot| u32::try_from(-self.mat.bodies[slot].hp).ok();
        Some(Pair { a: below_zero(Slot::A)?, b: below_zero(Slot::B)? })
    }

    /// The knockout's winner, and since when, while its verdict is owed.
    pub fn verdict_owed(&self) -> Option<(Slot, Millis)> {
        match self.stage {
            Stage::Verdict { winner, since } => Some((winner, since)),
            _ => None,
        }
    }

    /// Whether `slot` has brawl moves waiting to be played.
    pub fn has_plan(&self, slot: Slot) -> bool {
        self.brawl().is_some_and(|brawl| !brawl.plans[slot].is_empty())
    }

    /// Since when `slot` has had no move lined up, though it could have. Zero is since pairing.
    pub fn idle_since(&self, slot: Slot) -> Option<Millis> {
        match &self.timing {
            _ if self.is_decided() => None,
            Timing::Brawl(brawl) => (brawl.plans[slot].is_empty())
                .then(|| brawl.last[slot].map_or(Millis::ZERO, |(at, _)| at)),
            Timing::Combat(combat) => combat.may_commit(slot).ok().and(combat.open_since),
        }
    }

    /// Folds one fact in, and says who can act after it.
    pub(super) fn evolve(&mut self, fact: &Fact, at: Millis) -> Pair<bool> {
        match fact {
            Fact::Event(event) => self.evolve_event(event, at),
            Fact::Secret(Secret::Ordered { slot, order }) => self.take(*slot, order, at),
            Fact::Secret(_) => {}
        }
        let is_last_word = matches!(fact, Fact::Event(Event::Verdict { .. }));
        Pair::from_fn(|slot| self.can_act(slot, at) && !is_last_word)
    }

    fn evolve_event(&mut self, event: &Event, at: Millis) {
        match event {
            Event::CheckedIn { slot } => self.checked_in[*slot] = true,
            Event::Phase { phase: Phase::Fighting } => self.stage = Stage::Rung,
            Event::FightStarted { .. } => self.stage = Stage::Live { since: at },
            Event::Knockout { winner } if !self.is_untimed => {
                self.stage = Stage::Verdict { winner: *winner, since: at }
            }
            Event::MatchComplete(_) => {
                self.stage = Stage::Over;
                for slot in Slot::BOTH {
                    self.mat.bodies[slot].stamina.set_rate(0, at);
                }
            }
            _ => {}
        }
        self.mat.evolve(event, at);
        match &mut self.timing {
            Timing::Brawl(brawl) => brawl.evolve(event, self.mat.rules.cadence_ms, at),
            Timing::Combat(combat) => combat.evolve(&mut self.mat, event, at),
        }
    }

    fn take(&mut self, slot: Slot, order: &Order, at: Millis) {
        if !order.guesses.is_empty() {
            self.mat.bodies[slot].guesses = order.guesses.iter().copied().collect();
        }
        match &mut self.timing {
            Timing::Brawl(brawl) => brawl.take(slot, order),
            Timing::Combat(combat) => {
                combat.committed[slot] = Some(self.mat.pick(slot, &order.first, at));
            }
        }
    }

    /// Whether no move can matter any more.
    fn is_decided(&self) -> bool {
        match self.stage {
            Stage::Waiting | Stage::Rung => false,
            Stage::Live { .. } => self.mat.is_anyone_down(),
            Stage::Verdict { .. } | Stage::Over => true,
        }
    }

    fn brawl(&self) -> Option<&Brawl> {
        match &self.timing {
            Timing::Brawl(brawl) => Some(brawl),
            Timing::Combat(_) => None,
        }
    }

    fn combat(&self) -> Option<&Combat> {
        match &self.timing {
            Timing::Brawl(_) => None,
            Timing::Combat(combat) => Some(combat),
        }
    }
}
