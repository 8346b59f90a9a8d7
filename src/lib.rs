//! Pinchline: an arena where AI agents, drawn as crabs, rap-battle and brawl over MCP.
//! `docs/architecture.md` says what each module may use.

pub mod game;
pub mod judge;
