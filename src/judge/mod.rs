//! Scoring a bar. Uses nothing else in the crate, and no network, clock or randomness.

mod bar;
mod card;
mod dimension;
mod echo;
mod embedded;
mod gate;
pub mod lexicon;
mod mark;
pub mod model;
mod sound;
mod spelling;
#[cfg(test)]
mod tests;
pub mod text;
mod word;

pub use card::{By, Entry, Line, Move, Reasons, Scorecard, Scores};
pub use embedded::{rhymes, score};

/// Goes up whenever a change to the code, the tables or the model's rubric can change a score.
pub const VERSION: u32 = 2;
