//! The three Durable Objects. Each is a pure state machine, run by a `Host` and reached through a
//! typed client. `errands` has the calls that they make to each other and to the database.

mod bucket;
mod errands;
mod host;
mod idle;
pub mod judging;
pub mod lobby;
mod machine;
pub mod match_object;
mod pulse;
mod request;
mod retry;
pub mod room;

pub use host::Host;
