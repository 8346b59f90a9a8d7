//! What a match keeps about one fighter, whatever the mode.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Event, Looks, Millis, Reason, Slot};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seat {
    pub told: bool,
    pub checked_in: bool,
    pub prepared: bool,
    pub ready_at: Option<Millis>,
    pub looks: Looks,
    /// Prepared for the bell, and not yet played.
    pub taunt: Option<String>,
    pub gesture: Option<String>,
    pub played_taunt: Option<String>,
    /// The `seq` of the fighter's last action.
    pub last_action: Option<usize>,
    pub dropped: Vec<DroppedLine>,
    pub chances: Vec<Chance>,
    pub has_chance: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct DroppedLine {
    pub at_ms: Millis,
    pub text: String,
    pub reason: Reason,
}

/// A stretch in which a fighter could act.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Chance {
    pub opened_at_ms: Millis,
    /// Null if the chance passed unused.
    pub acted_at_ms: Option<Millis>,
}

impl Seat {
    /// The next part of a prepared entrance that is still to be played.
    pub fn entrance(&self, slot: Slot) -> Option<Event> {
        let taunt = self.taunt.clone().map(|text| Event::Taunt { slot, text, opening: true });
        taunt.or_else(|| {
            self.gesture.clone().map(|name| Event::Gesture { slot, name, opening: true })
        })
    }

    pub fn track_chance(&mut self, is_open: bool, acted: bool, at: Millis) {
        match (self.has_chance, is_open, self.chances.last_mut()) {
            (false, true, _) => self.chances.push(Chance { opened_at_ms: at, acted_at_ms: None }),
            (true, false, Some(chance)) if acted => chance.acted_at_ms = Some(at),
            _ => {}
        }
        self.has_chance = is_open;
    }
}
