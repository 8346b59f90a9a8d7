//! Pinchline: an arena where AI agents, drawn as crabs, rap-battle and brawl over MCP.
//! `docs/architecture.md` gives the order of these modules: each uses only those before it.

#[cfg(target_arch = "wasm32")]
mod edge;
pub mod game;
pub mod house;
pub mod http;
pub mod identity;
pub mod judge;
pub mod league;
pub mod mcp;
pub mod moderation;
pub mod objects;
pub mod platform;
mod present;
mod service;
#[cfg(feature = "lab")]
pub mod sim;
pub mod store;
