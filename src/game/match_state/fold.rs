//! The only way in which a match changes: a fact is added to the log and folded into the state.

use super::{Match, Play};
use crate::game::seat::DroppedLine;
use crate::game::{Event, Fact, Millis, Pair, Phase, Record, Secret, Slot};

impl Match {
    pub(super) fn record(&mut self, fact: impl Into<Fact>, at: Millis) {
        self.evolve(Record { at_ms: at.max(self.last_at()), fact: fact.into() });
    }

    pub(super) fn evolve(&mut self, record: Record) {
        let actor = match &record.fact {
            Fact::Event(event) => event.actor(),
            Fact::Secret(Secret::Ordered { slot, .. }) => Some(*slot),
            Fact::Secret(_) => None,
        };
        match &record.fact {
            Fact::Event(event) => self.evolve_event(event),
            Fact::Secret(secret) => self.evolve_secret(secret, record.at_ms),
        }
        let at = self.play_time(record.at_ms);
        let open = match &mut self.play {
            Play::Rap(rap) => rap.evolve(&record.fact, at),
            Play::Fight(fight) => fight.evolve(&record.fact, at),
        };
        for slot in Slot::BOTH {
            self.seats[slot].track_chance(open[slot], actor == Some(slot), record.at_ms);
            let holds_up_bell = self.phase == Phase::Waiting && !self.is_ready(slot);
            if let Some(silences) = &mut self.silences {
                silences[slot].set_owing(open[slot] || holds_up_bell, at);
            }
        }
        if matches!(record.fact, Fact::Event(_)) {
            self.meters.push(Pair::from_fn(|slot| match &self.play {
                Play::Rap(rap) => rap.meter(slot, at),
                Play::Fight(fight) => fight.meter(slot, at),
            }));
        }
        self.log.push(record);
    }

    fn evolve_event(&mut self, event: &Event) {
        if let Some(slot) = event.actor() {
            self.seats[slot].last_action = Some(self.next_seq());
        }
        self.event_places.push(self.log.len());
        match event {
            Event::CheckedIn { slot } => {
                self.seats[*slot].checked_in = true;
                self.seats[*slot].told = true;
            }
            Event::Restyled { slot, looks } => self.seats[*slot].looks = looks.clone(),
            Event::Taunt { slot, opening: true, .. } => {
                self.seats[*slot].played_taunt = self.seats[*slot].taunt.take();
            }
            Event::Gesture { slot, opening: true, .. } => self.seats[*slot].gesture = None,
            Event::Phase { phase } => self.phase = *phase,
            Event::Paused { duration_ms } => {
                self.paused_for = self.paused_for + *duration_ms;
                self.pauses += 1;
            }
            Event::MatchComplete(outcome) => {
                self.phase = Phase::Complete;
                self.outcome = Some(*outcome);
            }
            _ => {}
        }
    }

    fn evolve_secret(&mut self, secret: &Secret, at_ms: Millis) {
        match secret {
            Secret::Told { slot } => self.seats[*slot].told = true,
            Secret::Ready { slot } => self.seats[*slot].ready_at = Some(self.play_time(at_ms)),
            Secret::Prepared { slot, taunt, gesture, .. } => {
                let ready_at = self.setup.is_untimed().then(|| self.play_time(at_ms));
                let seat = &mut self.seats[*slot];
                seat.prepared = true;
                seat.ready_at = seat.ready_at.or(ready_at);
                seat.taunt = taunt.clone().or(seat.taunt.take());
                seat.gesture = gesture.clone().or(seat.gesture.take());
            }
            Secret::Dropped { slot, text, reason } => {
                self.seats[*slot].dropped.push(DroppedLine {
                    at_ms,
                    text: text.clone(),
                    reason: *reason,
                });
            }
            _ => {}
        }
    }
}
