//! Fighters between matches: the queue, contests, records and ratings.
//! No I/O, clock or randomness.

pub mod contest;
pub mod door;
pub mod lot;
pub mod position;
pub mod queue;
pub mod rating;
pub mod records;
pub mod region;
