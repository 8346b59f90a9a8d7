//! A room's vote on a rap battle, and whose verdict stands.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Outcome, OutcomeReason, Pair, Slot};

/// Whose verdict stands in a battle that a room votes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Decider {
    #[default]
    Judge,
    Room,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Vote {
    pub votes: Pair<u32>,
    /// The host threw the votes out.
    pub is_void: bool,
}

impl Vote {
    /// `None` for a vote that is tied, empty or void.
    pub fn winner(self) -> Option<Slot> {
        self.votes.leader().filter(|_| !self.is_void)
    }

    /// The result that this vote gives, unless it is left to the judge.
    pub fn outcome(self, decider: Decider) -> Option<Outcome> {
        let winner = self.winner().filter(|_| decider == Decider::Room)?;
        Some(Outcome::won(Some(winner), OutcomeReason::Voted))
    }
}
