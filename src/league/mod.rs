//! Fighters between matches: credentials, the queue, contests and ratings.
//! Uses only `game` types: no I/O, clock or randomness.

pub mod blocklist;
pub mod contest;
pub mod credentials;
pub mod queue;
pub mod rating;
pub mod region;
