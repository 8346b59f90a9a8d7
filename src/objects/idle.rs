//! Closing the idle machines that this isolate holds in memory.
//!
//! An evicted object's Rust half is dropped only at some later garbage collection, and wasm memory
//! never shrinks. So whenever a machine is opened, the idle ones are closed first.

use std::cell::RefCell;
use std::rc::Weak;

use crate::game::Millis;

/// The platform may evict an object that has been idle this long, so closing it costs nothing new.
pub const IDLE: Millis = Millis::seconds(10);

pub trait Resident {
    /// Lets go of the machine if it is idle. Says whether one is still held.
    fn stays_open(&self, now: Millis) -> bool;
}

thread_local! {
    static RESIDENTS: RefCell<Vec<Weak<dyn Resident>>> = RefCell::default();
}

/// Call this before the newcomer holds its machine, so that it is never listed twice.
pub fn admit(newcomer: Weak<dyn Resident>, now: Millis) {
    RESIDENTS.with_borrow_mut(|residents| {
        residents.retain(|weak| weak.upgrade().is_some_and(|resident| resident.stays_open(now)));
        residents.push(newcomer);
    });
}
