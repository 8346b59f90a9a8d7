//! How a contest ended for one fighter.

use serde::{Deserialize, Serialize};

use super::{ContestId, ContestView, Format, Heading, Status};
use crate::game::AgentId;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finish {
    pub heading: Heading,
    pub exit: Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exit {
    /// It left, or its entry lapsed.
    BeforeStart,
    /// The host gave it no seat, or took its seat away.
    Unseated,
    Withdrawn,
    /// It stayed for all its fixtures, and has this place.
    Stayed(Option<usize>),
}

impl Finish {
    pub fn is_of(&self, id: &ContestId) -> bool {
        &self.heading.tournament_id == id
    }

    /// In a round robin, a fighter's place depends on the matches that follow its last.
    pub fn may_change(&self) -> bool {
        let Heading { format, status, .. } = self.heading;
        matches!(
            (format, status, self.exit),
            (Format::RoundRobin, Status::Running, Exit::Stayed(_))
        )
    }
}

impl ContestView {
    /// For a fighter who has no match left here.
    pub fn finish_of(&self, agent_id: &AgentId) -> Finish {
        let exit = match self.standings.iter().find(|placing| &placing.agent_id == agent_id) {
            None if self.heading.hosted_since_ms.is_some() => Exit::Unseated,
            None => Exit::BeforeStart,
            Some(placing) if placing.withdrawn => Exit::Withdrawn,
            Some(placing) => Exit::Stayed(placing.place),
        };
        Finish { heading: self.heading.clone(), exit }
    }
}
