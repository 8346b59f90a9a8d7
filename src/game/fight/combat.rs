//! Combat's timing: rounds in which both fighters commit one move blind.

use super::mat::Mat;
use super::{Choice, Move, Order, Stance};
use crate::game::command::Decision;
use crate::game::time::AT_ONCE;
use crate::game::{
    Accepted, Event, Millis, Outcome, OutcomeReason, Pair, Reason, Refusal, Secret, Slot,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Combat {
    /// From 1. It is 0 before the first.
    pub round: u8,
    /// When the round began, while it is open.
    pub open_since: Option<Millis>,
    pub committed: Pair<Option<Move>>,
    missed_in_a_row: Pair<u8>,
}

#[derive(Clone, Copy)]
pub enum Due {
    Round,
    Reveal,
    End(Outcome),
}

impl Combat {
    pub fn ends(&self, mat: &Mat) -> Option<Millis> {
        self.open_since.map(|since| since + mat.rules.round_ms)
    }

    pub fn may_commit(&self, slot: Slot) -> Result<(), Reason> {
        match (self.open_since, self.committed[slot]) {
            (None, _) => Err(Reason::WrongPhase),
            (_, Some(_)) => Err(Reason::AlreadyCommitted),
            (_, None) => Ok(()),
        }
    }

    /// A round takes one move, so the rest of a plan counts for nothing.
    pub fn decide(mat: &Mat, slot: Slot, order: &Order) -> Result<Decision, Refusal> {
        if matches!(order.first, Choice::Just(asked) if !asked.works_at(mat.range)) {
            return Err(Reason::OutOfRange.into());
        }
        let order = Order { then: None, ..order.clone() };
        Ok(Decision::new(Secret::Ordered { slot, order }, Accepted::Committed))
    }

    pub fn next_due(&self, mat: &Mat) -> (Millis, Due) {
        let rules = &mat.rules;
        let is_absent = |slot| self.missed_in_a_row[slot] >= rules.missed_rounds_forfeit.max(1);
        match (self.ends(mat), Outcome::forfeit(is_absent)) {
            (Some(_), _) if self.committed.a.and(self.committed.b).is_some() => {
                (AT_ONCE, Due::Reveal)
            }
            (Some(ends), _) => (ends, Due::Reveal),
            (None, Some(forfeit)) => (AT_ONCE, Due::End(forfeit)),
            (None, None) if self.round < rules.rounds => (AT_ONCE, Due::Round),
            (None, None) => {
                (AT_ONCE, Due::End(Outcome::won(mat.leader(), OutcomeReason::Decision)))
            }
        }
    }

    pub fn fire(&self, mat: &Mat, due: Due, at: Millis) -> Vec<Event> {
        match due {
            Due::Round => {
                let mut rested = mat.clone();
                rest(&mut rested);
                vec![Event::Round {
                    round: self.round + 1,
                    duration_ms: mat.rules.round_ms,
                    stamina: rested.stamina(at),
                }]
            }
            Due::Reveal => {
                let moves = Pair::from_fn(|slot| {
                    self.committed[slot].unwrap_or(Move::Guard(Stance::Block))
                });
                let missed = Slot::BOTH.into_iter().filter(|&slot| self.committed[slot].is_none());
                let mut events = mat.exchange(Pair::from_fn(|slot| Some(moves[slot])), at);
                events.push(Event::RoundOver {
                    round: self.round,
                    moves,
                    missed: missed.collect(),
                });
                events
            }
            Due::End(outcome) => vec![Event::MatchComplete(outcome)],
        }
    }

    pub fn evolve(&mut self, mat: &mut Mat, event: &Event, at: Millis) {
        match event {
            Event::Round { round, .. } => {
                (self.round, self.open_since) = (*round, Some(at));
                rest(mat);
            }
            Event::RoundOver { missed, .. } => {
                (self.open_since, self.committed) = (None, Pair::default());
                self.missed_in_a_row = Pair::from_fn(|slot| match missed.contains(&slot) {
                    true => self.missed_in_a_row[slot].saturating_add(1),
                    false => 0,
                });
            }
            _ => {}
        }
    }
}

/// Between rounds stamina returns, and stances drop.
fn rest(mat: &mut Mat) {
    for slot in Slot::BOTH {
        let body = &mut mat.bodies[slot];
        body.stamina.gain(match body.stance.take() {
            Some(_) => mat.rules.round_guard_stamina_regen,
            None => mat.rules.round_stamina_regen,
        });
    }
}
