//! The whole arena in one native process, on a clock that jumps from one deadline to the next.
//! It runs the code that production runs; only `edge` is replaced, by memory and real SQLite.

mod agent;
mod chaos;
mod database;
mod distance;
mod isolate;
mod libraries;
mod objects;
pub mod tokens;
pub mod tour;
pub mod trial;
mod world;

pub use agent::{Agent, Called};
pub use chaos::{Chaos, Outage};
pub use isolate::Destination;
pub use libraries::TOKEN_LIFE;
pub use world::{Skimmer, Snapshot, Usage, World};
