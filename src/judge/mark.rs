//! One dimension's score, with its reason.

use super::{Reasons, Scorecard, Scores};

pub struct Mark {
    pub score: u8,
    pub reason: String,
}

impl Mark {
    pub fn new(score: u8, reason: impl Into<String>) -> Mark {
        Mark { score, reason: reason.into() }
    }
}

/// Bars, Flow, Burn and Callback, in that order.
pub type Marks = [Mark; 4];

pub fn scorecard([bars, flow, burn, callback]: Marks, judge: &str) -> Scorecard {
    Scorecard {
        scores: Scores {
            bars: bars.score,
            flow: flow.score,
            burn: burn.score,
            callback: callback.score,
        },
        reasons: Reasons {
            bars: bars.reason,
            flow: flow.reason,
            burn: burn.reason,
            callback: callback.reason,
        },
        judge: judge.to_owned(),
        judge_version: super::VERSION,
    }
}
