//! Challenges and tournaments. They are one thing: a challenge is a knockout of two.

mod finish;
mod fixtures;
pub mod hosting;
mod invite;
mod page;
mod progress;
mod table;
mod terms;
mod view;

#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use finish::{Exit, Finish};
pub use invite::{ContestId, Invite};
pub use page::ContestPage;
pub use terms::{Creator, Format, Kind, Terms};
pub use view::{ContestView, Heading};

use crate::game::{AgentId, MatchId, Millis};
use crate::house;
use fixtures::{Fixture, Side};
use hosting::{Entry, Hosting};

pub const MAX_ENTRANTS: usize = 64;
pub const MAX_BEST_OF: usize = 9;
pub const INVITE_LIFE: Millis = Millis::hours(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Open,
    Running,
    Complete,
    /// It closed with nobody to fight, or its host called it off.
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    pub terms: Terms,
    status: Status,
    /// By seed, which is the order of entry unless a host changes it.
    entrants: Vec<Entrant>,
    fixtures: Vec<Fixture>,
    #[serde(default)]
    hosting: Hosting,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Entrant {
    agent_id: AgentId,
    display_name: String,
    withdrawn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Closed {
    Started,
    ForAnother,
    /// The host has taken this personal invite back.
    Revoked,
    /// The personal invite is not that of the place which the fighter has.
    HasPlace,
    /// The personal invite's last fighter is in a match.
    InPlay,
}

impl Entrant {
    fn new(agent_id: &AgentId, display_name: &str) -> Self {
        Self { agent_id: agent_id.clone(), display_name: display_name.into(), withdrawn: false }
    }

    fn of_house(fighter: &house::Fighter) -> Self {
        Self::new(&AgentId::of_house(fighter.slug), fighter.display_name)
    }

    fn is_house(&self) -> bool {
        self.agent_id.house_slug().is_some()
    }
}

impl Contest {
    pub fn new(terms: Terms) -> Self {
        let (entrants, fixtures, hosting) = Default::default();
        Self { terms, status: Status::Open, entrants, fixtures, hosting }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn is_over(&self) -> bool {
        matches!(self.status, Status::Complete | Status::Cancelled)
    }

    pub fn is_challenge(&self) -> bool {
        matches!(self.terms.kind, Kind::Challenge { .. })
    }

    pub fn size(&self) -> usize {
        match self.terms.kind {
            Kind::Challenge { .. } => 2,
            Kind::Tournament { size, .. } => size,
        }
    }

    pub fn entrants(&self) -> impl Iterator<Item = &AgentId> {
        self.entrants.iter().map(|entrant| &entrant.agent_id)
    }

    pub fn admits(&self, agent_id: &AgentId, entry: &Entry) -> Result<(), Closed> {
        match &self.terms.kind {
            _ if self.is_hosted() => self.welcomes(agent_id, entry),
            // Anyone can make one up from a public id.
            _ if entry.personal_invite.is_some() => Err(Closed::Revoked),
            _ if self.is_in(agent_id) => Ok(()),
            _ if self.status != Status::Open => Err(Closed::Started),
            Kind::Challenge { opponent: Some(only), .. }
                if only != agent_id && self.terms.creator != Creator::Fighter(agent_id.clone()) =>
            {
                Err(Closed::ForAnother)
            }
            _ => Ok(()),
        }
    }

    /// Entering twice is entering once. The last entrant starts the contest.
    pub fn enter(&mut self, agent_id: &AgentId, display_name: &str) {
        if self.status == Status::Open && self.seed_of(agent_id).is_none() {
            self.entrants.push(Entrant::new(agent_id, display_name));
            if self.entrants.len() >= self.size() {
                self.close_entries();
            }
        }
    }

    pub fn rename(&mut self, agent_id: &AgentId, display_name: &str) {
        for entrant in self.entrants.iter_mut().filter(|entrant| &entrant.agent_id == agent_id) {
            entrant.display_name = display_name.into();
        }
        self.rename_guest(agent_id, display_name);
    }

    /// When `terms.expires_at` comes, unless that no longer matters.
    pub fn deadline(&self) -> Option<Millis> {
        let matters = self.status == Status::Open || (self.is_hosted() && !self.is_final());
        matters.then_some(self.terms.expires_at)
    }

    pub fn expire(&mut self) {
        if self.is_hosted() { self.close() } else { self.close_entries() }
    }

    /// Starts with whoever has entered.
    fn close_entries(&mut self) {
        self.status = if self.entrants.len() < 2 { Status::Cancelled } else { Status::Running };
        if self.status == Status::Running {
            self.fixtures = fixtures::fixtures(self.format(), self.entrants.len());
            self.settle();
        }
    }

    /// Before the start this frees the place. After it, the fighter's matches are walkovers.
    pub fn withdraw(&mut self, agent_id: &AgentId) {
        if self.status != Status::Open && self.seed_of(agent_id).is_some() {
            self.mark_withdrawn(agent_id);
            return self.settle();
        }
        if self.is_hosted() {
            return self.see_out(agent_id);
        }
        self.entrants.retain(|entrant| &entrant.agent_id != agent_id);
        if self.is_challenge() && self.entrants.is_empty() {
            self.status = Status::Cancelled;
        }
    }

    /// Whether the fighter may still have a match to play here.
    pub fn is_in(&self, agent_id: &AgentId) -> bool {
        self.seed_of(agent_id).is_some_and(|seed| match self.status {
            Status::Open => true,
            Status::Cancelled => false,
            _ => !self.is_withdrawn(seed) && self.ahead_of(seed).next().is_some(),
        })
    }

    /// Whether another match may follow the fighter's live one, other than a replay of it.
    pub fn has_more_for(&self, agent_id: &AgentId) -> bool {
        let leads_on = |fixture: &Fixture| {
            fixture.live.is_none()
                || fixture.feeds.is_some()
                || fixture.played.len() + 1 < self.terms.kind.best_of()
        };
        self.seed_of(agent_id).is_some_and(|seed| self.ahead_of(seed).any(leads_on))
    }

    pub fn is_playing(&self, agent_id: &AgentId) -> bool {
        self.live_match_of(agent_id).is_some()
    }

    fn live_match_of(&self, agent_id: &AgentId) -> Option<&MatchId> {
        self.ahead_of(self.seed_of(agent_id)?).find_map(|fixture| fixture.live.as_ref())
    }

    pub fn live_matches(&self) -> impl Iterator<Item = &MatchId> {
        self.fixtures.iter().filter_map(|fixture| fixture.live.as_ref())
    }

    fn format(&self) -> Format {
        match self.terms.kind {
            Kind::Challenge { .. } => Format::Knockout,
            Kind::Tournament { format, .. } => format,
        }
    }

    fn ahead_of(&self, seed: usize) -> impl Iterator<Item = &Fixture> {
        self.fixtures.iter().filter(move |fixture| {
            fixture.result.is_none() && fixture.sides.contains(&Side::Seed(seed))
        })
    }

    fn seed_of(&self, agent_id: &AgentId) -> Option<usize> {
        self.entrants().position(|entrant| entrant == agent_id)
    }

    fn agent(&self, seed: Option<usize>) -> Option<AgentId> {
        self.entrants.get(seed?).map(|entrant| entrant.agent_id.clone())
    }

    fn is_withdrawn(&self, seed: usize) -> bool {
        self.entrants.get(seed).is_none_or(|entrant| entrant.withdrawn)
    }

    fn mark_withdrawn(&mut self, agent_id: &AgentId) {
        self.entrants
            .iter_mut()
            .filter(|entrant| &entrant.agent_id == agent_id)
            .for_each(|e| e.withdrawn = true);
    }
}
