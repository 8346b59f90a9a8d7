//! What is fixed when two fighters are paired. With the log, it is the whole match.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AgentId, Decider, MatchId, Millis, Mode, Pace, Pair, Profile, Rules, Slot};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Setup {
    pub match_id: MatchId,
    pub game_mode: Mode,
    pub pace: Pace,
    /// Already scaled to the pace.
    pub rules: Rules,
    pub paired_at_ms: Millis,
    pub corners: Pair<Corner>,
    pub unrated: Option<Unrated>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub billing: Option<Billing>,
}

/// A match's place in a tournament or a challenge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Billing {
    pub tournament_id: String,
    pub round: usize,
    /// Only for a rap battle that an event's room votes on.
    pub decider: Option<Decider>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Corner {
    pub agent_id: AgentId,
    #[serde(flatten)]
    pub profile: Profile,
}

/// Why a match moves no rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Unrated {
    HouseOpponent,
    SprintPace,
    Challenge,
    Tournament,
    RepeatPairing,
    SameAccount,
    NeverNotified,
    NoContest,
}

impl Setup {
    pub fn is_untimed(&self) -> bool {
        self.pace == Pace::Untimed
    }

    pub fn slot_of(&self, agent_id: &AgentId) -> Option<Slot> {
        Slot::BOTH.into_iter().find(|&slot| &self.corners[slot].agent_id == agent_id)
    }
}
