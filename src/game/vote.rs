//! A room's vote on a rap battle, and whose verdict stands.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Whose verdict stands in a battle that a room votes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Decider {
    #[default]
    Judge,
    Room,
}
