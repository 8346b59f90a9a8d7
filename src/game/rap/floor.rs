//! The lock that a bar puts on the Freeform floor, and who may take the floor after it.

use schemars::JsonSchema;
use serde::Serialize;

use crate::game::{Millis, Reason, Refusal, Rules, Slot};

/// The floor since its last bar. From `cold_at` it is free to both, as before any bar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor {
    pub speaker: Slot,
    pub locked_until: Millis,
    pub cooldown_until: Millis,
    pub cold_at: Millis,
}

/// Why a bar would land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Opening {
    YourTurn,
    OpenFloor,
    ContestedFloorAffordable,
    /// In a fight, where words are only taunts.
    NoTurnStructure,
}

impl Floor {
    pub fn taken(speaker: Slot, at: Millis, rules: &Rules) -> Self {
        let locked_until = at + rules.floor_lock_ms;
        let cooldown_until = locked_until + rules.speak_cooldown_ms;
        Self {
            speaker,
            locked_until,
            cooldown_until,
            cold_at: cooldown_until + rules.contested_floor_ms,
        }
    }

    /// When `slot` may next speak, given whether it would pay for a contested floor.
    pub fn opens_to(self, slot: Slot, pays: bool) -> Millis {
        match (slot == self.speaker, pays) {
            (false, _) => self.locked_until,
            (true, true) => self.cooldown_until,
            (true, false) => self.cold_at,
        }
    }

    pub fn may_take(self, slot: Slot, can_pay: bool, now: Millis) -> Result<Opening, Refusal> {
        let wait = self.opens_to(slot, can_pay) - now;
        if now < self.locked_until {
            Err(Reason::FloorLocked.for_the_next(wait))
        } else if slot != self.speaker || now >= self.cold_at {
            Ok(Opening::OpenFloor)
        } else if now < self.cooldown_until {
            Err(Reason::SpeakCooldown.for_the_next(wait))
        } else if can_pay {
            Ok(Opening::ContestedFloorAffordable)
        } else {
            Err(Reason::ContestedFloorUnaffordable.for_the_next(wait))
        }
    }
}
