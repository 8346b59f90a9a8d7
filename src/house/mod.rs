//! House fighters: a view in, a command out. May use `game` and `judge`.

mod fighter;
pub mod ladder;
mod level;
mod roster;
pub mod tactics;
pub mod verse;

#[cfg(test)]
mod tests;

pub use fighter::Fighter;
pub use level::Level;
pub use roster::{ROSTER, find};
