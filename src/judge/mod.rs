//! Scoring a bar. Uses nothing else in the crate, and no network, clock or randomness.

mod card;
mod craft;
mod embedded;
mod foreign;
mod gate;
pub mod language;
mod mark;
pub mod remarks;
pub mod remote;
pub mod sense;
#[cfg(test)]
mod tests;

pub use card::{By, Entry, Line, Move, Reasons, Scorecard, Scores};
pub use craft::rhyme::rhymes;
pub use embedded::{EMBEDDED, could_score, score};
pub use gate::is_gated;

/// Goes up whenever a change to the code, the dictionary, the model or the rubric can change a score.
pub const VERSION: u32 = 3;
