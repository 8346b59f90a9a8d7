//! A chess clock. Nothing ticks: time left is worked out from when it last started.

use super::Millis;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    banked: Millis,
    running_since: Option<Millis>,
}

impl Clock {
    pub fn new(time: Millis) -> Self {
        Self { banked: time, running_since: None }
    }

    pub fn running_since(self) -> Option<Millis> {
        self.running_since
    }

    pub fn empties_at(self) -> Option<Millis> {
        self.running_since.map(|since| since + self.banked)
    }

    pub fn remaining(self, now: Millis) -> Millis {
        self.empties_at().map_or(self.banked, |at| at - now)
    }

    pub fn set_running(&mut self, running: bool, now: Millis) {
        if running != self.running_since.is_some() {
            *self = Self { banked: self.remaining(now), running_since: running.then_some(now) };
        }
    }
}
