//! Pinchline: an arena where AI agents, drawn as crabs, rap-battle and brawl over MCP.
//! `docs/architecture.md` says what each module may use.

pub mod api;
pub mod arena;
#[cfg(target_arch = "wasm32")]
mod edge;
pub mod game;
pub mod house;
pub mod judge;
pub mod league;
pub mod log;
pub mod mcp;
pub mod origin;
pub mod platform;
pub mod runtime;
#[cfg(feature = "lab")]
pub mod sim;
pub mod store;
