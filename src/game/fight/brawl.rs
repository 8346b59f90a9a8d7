//! The brawl's timing: a cadence between strikes, and plans that the alarm plays.

use std::collections::VecDeque;

use super::mat::Mat;
use super::{Choice, Move, Order};
use crate::game::command::Decision;
use crate::game::time::{AT_ONCE, soonest};
use crate::game::{Accepted, Event, Fact, Millis, Pair, Reason, Refusal, Secret, Slot};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Brawl {
    pub plans: Pair<VecDeque<Choice>>,
    /// Each fighter's last strike or step, and when.
    pub last: Pair<Option<(Millis, Move)>>,
    /// When the wait between strikes ends. It stays set until its end has been logged.
    cooling_until: Pair<Option<Millis>>,
}

#[derive(Clone, Copy)]
pub enum Due {
    FreeMove(Slot),
    Exchange,
    StrikeReady(Slot),
}

impl Brawl {
    pub fn cadence_remaining(&self, slot: Slot, now: Millis) -> Millis {
        self.cooling_until[slot].map_or(Millis::ZERO, |until| until - now)
    }

    /// `gate` says whether a strike would resolve now.
    pub fn decide(
        &self,
        mat: &Mat,
        slot: Slot,
        order: &Order,
        gate: Result<(), Refusal>,
        now: Millis,
    ) -> Result<Decision, Refusal> {
        let ordered = || Secret::Ordered { slot, order: order.clone() };
        if let (Err(refusal), false) = (gate, order.first.is_free()) {
            let queued = order.then.as_ref().map(|_| Decision::new(ordered(), Accepted::Queued));
            return queued.ok_or(refusal);
        }
        let played = mat.pick(slot, &order.first, now);
        if order.then.is_none() && matches!(order.first, Choice::Just(asked) if asked != played) {
            return Err(Reason::OutOfRange.into());
        }
        let ends_plan = !played.is_free() && !self.plans[slot].is_empty();
        let secret = (ends_plan || !order.is_bare()).then(ordered).map(Fact::from);
        Ok(Decision {
            facts: secret.into_iter().chain([mat.play(slot, played, now).into()]).collect(),
            accepted: Accepted::Played { played, damage: mat.project(slot, played, now).damage },
        })
    }

    /// Strikes and steps wait until the fight `is_live`; the rest of a plan does not.
    pub fn next_due(&self, is_live: bool) -> Option<(Millis, Due)> {
        let free = |slot: Slot| {
            let is_next = self.plans[slot].front().is_some_and(Choice::is_free);
            is_next.then_some((AT_ONCE, Due::FreeMove(slot)))
        };
        let planned = |slot: Slot| {
            (is_live && !self.plans[slot].is_empty())
                .then(|| (self.cooling_until[slot].unwrap_or(AT_ONCE), Due::Exchange))
        };
        let ready = |slot| self.cooling_until[slot].map(|until| (until, Due::StrikeReady(slot)));
        let [a, b] = Slot::BOTH;
        soonest([free(a), free(b), planned(a), planned(b), ready(a), ready(b)])
    }

    pub fn fire(&self, mat: &Mat, due: Due, at: Millis) -> Vec<Event> {
        let next = |slot| self.plans[slot].front().map(|choice| mat.pick(slot, choice, at));
        match due {
            Due::FreeMove(slot) => {
                Vec::from_iter(next(slot).map(|played| mat.play(slot, played, at)))
            }
            Due::Exchange => {
                let is_ready = |slot| self.cadence_remaining(slot, at) == Millis::ZERO;
                mat.exchange(Pair::from_fn(|slot| next(slot).filter(|_| is_ready(slot))), at)
            }
            Due::StrikeReady(slot) => vec![Event::StrikeReady { slot, stamina: mat.stamina(at) }],
        }
    }

    pub fn take(&mut self, slot: Slot, order: &Order) {
        if order.then.is_some() || !order.first.is_free() {
            let rest = order.then.iter().flatten();
            self.plans[slot] = [&order.first].into_iter().chain(rest).cloned().collect();
        }
    }

    pub fn evolve(&mut self, event: &Event, cadence: Millis, at: Millis) {
        if let Event::StrikeReady { slot, .. } = event {
            self.cooling_until[*slot] = None;
        }
        let Some((slot, played)) = event.played() else { return };
        // A stance or a taunt sent while the plan waits to strike is no part of the plan.
        if self.plans[slot].front().is_some_and(|next| next.is_free() == played.is_free()) {
            self.plans[slot].pop_front();
        }
        if !played.is_free() {
            self.last[slot] = Some((at, played));
            self.cooling_until[slot] = (cadence > Millis::ZERO).then(|| at + cadence);
        }
    }
}
