//! Stops a match's clocks for the time that the arena was away.

use crate::game::{Match, Millis};
use crate::objects::pulse::Pulse;

/// A deadline that is found this late shows an outage too, however short.
const OVERDUE: Millis = Millis::seconds(2);
/// After this many outages there is no contest, so that a match ends even in a failing arena.
const MAX_PAUSES: u32 = 100;

/// Each event is a sign of life, so a pulse is stored only when the match is quiet. Secrets do not
/// count: the length of a pause would then tell everyone when one was logged.
#[derive(Default)]
pub struct OutageWatch {
    pulsed_at: Millis,
    is_unstored: bool,
}

impl OutageWatch {
    pub fn restore(pulsed_at: Millis) -> Self {
        Self { pulsed_at, is_unstored: false }
    }

    /// Before anything is played. `next_move` is when the match next does something by itself.
    pub fn pause_if_away(&self, game: &mut Match, next_move: Option<Millis>, now: Millis) {
        if self.pulse(game).is_some_and(|pulse| pulse.was_missed(now))
            || next_move.is_some_and(|at| at + OVERDUE < now)
        {
            game.pause(self.alive_at(game), now);
            if game.pauses() > MAX_PAUSES {
                game.abort(now);
            }
        }
    }

    /// After everything is played.
    pub fn beat(&mut self, game: &Match, now: Millis) {
        if self.next_beat(game).is_some_and(|at| at <= now) {
            (self.pulsed_at, self.is_unstored) = (now, true);
        }
    }

    pub fn next_beat(&self, game: &Match) -> Option<Millis> {
        self.pulse(game).map(Pulse::next_at)
    }

    pub fn take_unstored(&mut self) -> Option<Millis> {
        std::mem::take(&mut self.is_unstored).then_some(self.pulsed_at)
    }

    fn alive_at(&self, game: &Match) -> Millis {
        self.pulsed_at.max(game.last_event_at())
    }

    fn pulse(&self, game: &Match) -> Option<Pulse> {
        Some(Pulse::new(self.alive_at(game), game.shortest_clock()?))
    }
}
