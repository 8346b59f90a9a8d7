//! The faults that the platform is allowed, and how often each strikes.

use crate::game::Millis;

/// Each is the chance, from 0 to 1, at every point where it could happen. The default is calm.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chaos {
    pub lost_message: f64,
    pub lost_reply: f64,
    /// A message that arrives twice, the second time late.
    pub repeated_message: f64,
    /// A message or a query that is held up, so that others overtake it.
    pub delay: f64,
    /// An object loses its memory and every task that it was running.
    pub eviction: f64,
    pub late_alarm: f64,
    pub doubled_alarm: f64,
    pub lost_alarm: f64,
    pub failure_before_commit: f64,
    pub failure_after_commit: f64,
}

/// A fault that lasts, and strikes every object at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outage {
    Stopped,
    /// Objects run, but can store nothing.
    DiskFull,
}

impl Chaos {
    pub(super) const LONGEST_DELAY: Millis = Millis::seconds(4);

    /// Every fault, each with this chance.
    pub fn everywhere(chance: f64) -> Self {
        Self {
            lost_message: chance,
            lost_reply: chance,
            repeated_message: chance,
            delay: chance,
            eviction: chance,
            late_alarm: chance,
            doubled_alarm: chance,
            lost_alarm: chance,
            failure_before_commit: chance,
            failure_after_commit: chance,
        }
    }
}
