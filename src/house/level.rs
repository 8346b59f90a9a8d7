//! How strong a house fighter is.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Rookie,
    Contender,
    Champion,
}

impl Level {
    pub const ALL: [Level; 3] = [Level::Rookie, Level::Contender, Level::Champion];
}
