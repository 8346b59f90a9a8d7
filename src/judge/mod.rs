//! Scoring a bar. Uses nothing else in the crate, and no network, clock or randomness.

mod card;

pub use card::{By, Entry, Line, Move, Reasons, Scorecard, Scores};
