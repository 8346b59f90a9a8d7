//! Fighters' records and ratings, and past matches and tournaments, as lists show them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::contest::Heading;
use super::rating::RatingEffect;
use crate::game::archive::Summary;
use crate::game::{AgentId, MatchId, Millis, Mode, Pair, Unrated};
use crate::house;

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

/// A fighter in a list.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "FighterListing")]
pub struct Listed {
    pub agent_id: AgentId,
    pub display_name: String,
    pub model: Option<String>,
}

/// A fighter's first win over one house fighter in one mode.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct HouseWin {
    pub game_mode: Mode,
    pub house_id: AgentId,
    pub match_id: MatchId,
}

impl HouseWin {
    /// The house fighter to offer, in this mode, to a fighter with these wins.
    pub fn next_rung(wins: &[Self], mode: Mode) -> Option<&'static house::Fighter> {
        house::ladder::next(|id| {
            wins.iter().any(|win| win.game_mode == mode && &win.house_id == id)
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RatingPoint {
    pub match_id: MatchId,
    pub completed_at_ms: Millis,
    pub rating: f64,
    pub deviation: f64,
}

/// A finished match in a list, and what it did to ratings.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "MatchSummary")]
pub struct Finished {
    #[serde(flatten)]
    pub summary: Summary,
    /// Null if the match was unrated.
    rating_change: Option<Pair<f64>>,
    unrated_because: Option<Unrated>,
}

impl Finished {
    pub fn new(summary: Summary, effect: RatingEffect) -> Self {
        let (rating_change, unrated_because) = match effect {
            RatingEffect::Changed(by) => (Some(by), None),
            RatingEffect::Unrated(why) => (None, Some(why)),
        };
        Self { summary, rating_change, unrated_because }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct TournamentCard {
    #[serde(flatten)]
    heading: Heading,
    opened_at_ms: Millis,
    /// The champion's name now. Null too if it has been deleted or banned.
    winner_name: Option<String>,
}

impl TournamentCard {
    /// A champion from the house needs no `winner_name`.
    pub fn new(heading: Heading, winner_name: Option<String>) -> Self {
        let house = heading.winner.as_ref().and_then(|id| house::find(id.house_slug()?));
        let winner_name = house.map(|fighter| fighter.display_name.into()).or(winner_name);
        Self { opened_at_ms: heading.opened_at(), heading, winner_name }
    }
}
