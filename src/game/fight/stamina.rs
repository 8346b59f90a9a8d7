//! A pool that refills with time. Nothing ticks, and fractions are kept, so calling often gains nothing.

use crate::game::view::Meter;
use crate::game::{Millis, Rules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamina {
    /// In parts of a point, of which `rate` arrive each millisecond.
    banked: u64,
    parts_per_point: u64,
    full: u64,
    rate: u32,
    since: Millis,
}

impl Stamina {
    pub fn full(rules: &Rules) -> Self {
        let parts_per_point = rules.stamina_regen_ms.0.max(1);
        let full = parts_per_point.saturating_mul(rules.stamina_start.into());
        Self { banked: full, parts_per_point, full, rate: rules.stamina_regen, since: Millis::ZERO }
    }

    pub fn at(self, now: Millis) -> u32 {
        u32::try_from(self.settled(now).banked / self.parts_per_point).unwrap_or(u32::MAX)
    }

    pub fn meter(self, now: Millis) -> Meter {
        let points = |parts: f64| parts / self.parts_per_point as f64;
        Meter {
            level: points(self.settled(now).banked as f64),
            per_second: points(1_000. * f64::from(self.rate)),
        }
    }

    /// Spending more than there is empties the pool.
    pub fn spend(&mut self, points: u32, now: Millis) {
        *self = self.settled(now);
        self.banked = self.banked.saturating_sub(self.parts(points));
    }

    pub fn gain(&mut self, points: u32) {
        self.banked = self.banked.saturating_add(self.parts(points)).min(self.full);
    }

    pub fn set_rate(&mut self, rate: u32, now: Millis) {
        *self = Self { rate, ..self.settled(now) };
    }

    fn parts(self, points: u32) -> u64 {
        self.parts_per_point.saturating_mul(points.into())
    }

    fn settled(self, now: Millis) -> Self {
        let earned = (now - self.since).0.saturating_mul(self.rate.into());
        Self { banked: self.banked.saturating_add(earned).min(self.full), since: now, ..self }
    }
}
