//! Runs `arena`'s machines on a `Platform`: stores what they write, parks waits and runs errands.
//! It carries out effects and decides nothing.

mod errands;
mod host;
mod residents;
pub mod wire;

pub use host::{Host, Hosted};
