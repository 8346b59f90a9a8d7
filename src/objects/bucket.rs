//! A rate limit: a token bucket, which allows a burst and then refills steadily.

use serde::{Deserialize, Serialize};

use crate::game::Millis;

pub struct Rate {
    pub burst: u64,
    pub refill: Millis,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Bucket {
    /// When the whole burst will be there again.
    full_at: Millis,
}

impl Bucket {
    /// The bucket with one taken from it, or the wait until it has one.
    pub fn drawn(self, rate: &Rate, now: Millis) -> Result<Self, Millis> {
        let full_at = self.full_at.max(now) + rate.refill;
        match full_at - (now + Millis(rate.refill.0 * rate.burst)) {
            Millis::ZERO => Ok(Self { full_at }),
            wait => Err(wait),
        }
    }
}
