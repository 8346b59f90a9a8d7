//! As much of a contest as one answer holds. A round robin of 64 has 2,016 fixtures.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ContestView, MAX_ENTRANTS};

/// Enough for any knockout, and for two rounds of any round robin.
const MOST_FIXTURES: usize = MAX_ENTRANTS;
/// Enough for a round robin of 16.
const MOST_FOR_HOST: usize = 120;

/// The whole table, and the fixtures of some rounds.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Tournament")]
pub struct ContestPage {
    #[serde(flatten)]
    pub view: ContestView,
    pub rounds: usize,
    /// The earliest round that is not over.
    pub current_round: Option<usize>,
    /// Pass this as `round` for the fixtures that follow. Null if there are none.
    pub next_round: Option<usize>,
}

impl ContestView {
    /// Starts at `first_round`, and holds only whole rounds.
    pub fn page(self, first_round: usize) -> ContestPage {
        self.page_of(first_round, MOST_FIXTURES)
    }

    /// For the host: every round if they fit, and otherwise from the one that has just been played.
    pub(super) fn long_page(self) -> ContestPage {
        let undecided = self.fixtures.iter().find(|fixture| fixture.decided_by.is_none());
        let latest = undecided.or(self.fixtures.last()).map_or(1, |fixture| fixture.round);
        let first_round = if self.fixtures.len() > MOST_FOR_HOST { latest - 1 } else { 1 };
        self.page_of(first_round, MOST_FOR_HOST)
    }

    fn page_of(mut self, first_round: usize, most: usize) -> ContestPage {
        let rounds = self.fixtures.last().map_or(0, |fixture| fixture.round);
        let undecided = self.fixtures.iter().find(|fixture| fixture.decided_by.is_none());
        let current_round = undecided.map(|fixture| fixture.round);
        self.fixtures.retain(|fixture| fixture.round >= first_round);
        let next_round = self.fixtures.get(most).map(|fixture| fixture.round);
        self.fixtures.retain(|fixture| next_round.is_none_or(|next| fixture.round < next));
        ContestPage { view: self, rounds, current_round, next_round }
    }
}
