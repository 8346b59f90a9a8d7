//! "May I?" in a rap battle. The view and the action ask the same functions.

use super::{Bar, Crowd, Opening, Rap, Stage, Via};
use crate::game::command::Decision;
use crate::game::{
    Accepted, Command, Delivery, Event, Millis, Phase, Reason, Refusal, Secret, Slot, Verse,
};
use crate::judge::Scorecard;

impl Rap {
    pub fn may_speak(&self, slot: Slot, now: Millis) -> Result<Opening, Refusal> {
        match &self.stage {
            Stage::Waiting
            | Stage::Judging { .. }
            | Stage::Voting { .. }
            | Stage::Counted(_)
            | Stage::Over => Err(Reason::WrongPhase.into()),
            _ if self.rappers[slot].out_of_time => Err(Reason::ClockExpired.into()),
            Stage::Turns { .. } if self.turn() == Some(slot) => Ok(Opening::YourTurn),
            Stage::Turns { .. } => Err(Reason::NotYourTurn.into()),
            Stage::Freeform { floor: None, .. } => Ok(Opening::OpenFloor),
            Stage::Freeform { floor: Some(floor), ends, .. } => {
                // The advised wait never runs past the start of Closers.
                floor.may_take(slot, self.can_contest(slot), now).map_err(|refusal| Refusal {
                    retry_after: refusal.retry_after.min(Some(*ends - now)),
                    ..refusal
                })
            }
        }
    }

    pub fn may_interrupt(&self, slot: Slot, now: Millis) -> Result<(), Reason> {
        let Stage::Freeform { floor, .. } = &self.stage else { return Err(Reason::WrongPhase) };
        let rapper = &self.rappers[slot];
        if rapper.out_of_time {
            Err(Reason::ClockExpired)
        } else if !floor.is_some_and(|floor| floor.speaker != slot && now < floor.locked_until) {
            Err(Reason::NothingToInterrupt)
        } else if rapper.karma < self.rules.karma_interrupt_cost {
            Err(Reason::InsufficientKarma)
        } else {
            Ok(())
        }
    }

    pub fn may_pledge(&self) -> bool {
        matches!(self.stage, Stage::Judging { .. })
    }

    pub(in crate::game) fn decide(
        &self,
        slot: Slot,
        command: &Command,
        now: Millis,
    ) -> Result<Decision, Refusal> {
        match command {
            Command::Speak(verse, delivery) => self.speak(slot, verse, *delivery, now),
            Command::Interrupt(verse) => {
                self.may_interrupt(slot, now)?;
                Ok(spoken(self.bar(slot, verse, Via::Interrupt, self.rules.karma_interrupt_cost)))
            }
            Command::Gesture { name, .. } => {
                Ok(Decision::done(Event::Gesture { slot, name: name.clone(), opening: false }))
            }
            Command::Fight(order) => {
                self.decide(slot, &Command::Gesture { name: order.first.to_string() }, now)
            }
            Command::PledgeVerdict(verdict) if self.may_pledge() => {
                Ok(Decision::done(Secret::Pledged { slot, verdict: *verdict }))
            }
            _ => Err(Reason::WrongPhase.into()),
        }
    }

    /// The event that publishes a score, unless that bar has one: a score never changes.
    pub(in crate::game) fn scored(&self, bar: usize, card: Scorecard) -> Option<Event> {
        let landed = self.transcript.get(bar).filter(|landed| landed.card.is_none())?;
        let total = card.scores.total();
        Some(Event::BarScored {
            slot: landed.bar.slot,
            bar,
            total,
            crowd: Crowd::at(total, &self.rules),
            card,
        })
    }

    pub(super) fn can_contest(&self, slot: Slot) -> bool {
        self.rappers[slot].karma >= self.rules.karma_contested_speak_cost
    }

    pub(super) fn bar(&self, slot: Slot, verse: &Verse, via: Via, karma_spent: u32) -> Bar {
        let declared = verse
            .uses_move
            .as_ref()
            .and_then(|name| self.rappers[slot].profile.signature_move(name));
        let (phase, lock_ms) = match self.stage {
            Stage::Turns { phase, .. } => (phase, Millis::ZERO),
            _ => (Phase::Freeform, self.rules.floor_lock_ms),
        };
        let uses_move = declared.map(|known| known.name.clone());
        Bar { slot, text: verse.text.clone(), phase, via, uses_move, karma_spent, lock_ms }
    }

    fn speak(
        &self,
        slot: Slot,
        verse: &Verse,
        delivery: Delivery,
        now: Millis,
    ) -> Result<Decision, Refusal> {
        let price = self.may_speak(slot, now).map(|opening| match opening {
            Opening::ContestedFloorAffordable => self.rules.karma_contested_speak_cost,
            _ => 0,
        });
        let has_bars_ahead = !self.rappers[slot].out_of_time && !self.stage.is_after_bars();
        if delivery == Delivery::WhenFree && price != Ok(0) && has_bars_ahead {
            return Ok(Decision::new(Secret::Held { slot, verse: verse.clone() }, Accepted::Held));
        }
        Ok(spoken(self.bar(slot, verse, Via::Speak, price?)))
    }
}

fn spoken(bar: Bar) -> Decision {
    let lock = bar.lock_ms;
    Decision::new(Event::Bar(bar), Accepted::Spoken { lock })
}
