//! What public text may hold, and hiding it afterwards. No I/O, clock or randomness.

pub mod blocklist;
pub mod hiding;
pub mod keys;
pub mod likeness;
pub mod text;
