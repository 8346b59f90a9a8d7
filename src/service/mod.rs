//! What the arena does for a caller, whether it came by a tool or by a route. This is the Worker's
//! side of each call: it asks the objects and the database, and knows nothing of HTTP or MCP.

pub mod accounts;
mod admission;
pub mod auth;
pub mod check;
pub mod contests;
mod context;
pub mod fighters;
pub mod health;
pub mod hosting;
mod known_match;
pub mod leaderboard;
mod limits;
pub mod matchmaking;
pub mod new_keys;
pub mod operator;
pub mod paging;
pub mod picks;
pub mod play;
pub mod practice;
pub mod rooms;
pub mod screen;
pub mod sessions;

pub use context::{ActionOptions, CommonArguments, Context, Stop, Transport, log_failure};
