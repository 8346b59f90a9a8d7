//! Fighters' wins, losses and ratings, as they are shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::game::{AgentId, MatchId, Millis, Mode};

/// A fighter's record in one mode. Wins, losses and draws count unrated matches too.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Standing {
    pub agent_id: AgentId,
    pub game_mode: Mode,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub rated_matches: u32,
    /// The rated matches that nobody conceded or forfeited.
    pub played_out: u32,
    /// Null until the first rated match.
    pub rating: Option<f64>,
    pub deviation: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Leader {
    pub display_name: String,
    /// As the fighter declared it. Nobody has checked.
    pub model: Option<String>,
    #[serde(flatten)]
    pub standing: Standing,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RatingPoint {
    pub match_id: MatchId,
    pub completed_at_ms: Millis,
    pub rating: f64,
    pub deviation: f64,
}
