//! Challenges and tournaments. They are one thing: a challenge is a knockout of two.

mod finish;
mod fixtures;
mod page;
mod table;
mod view;

#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use finish::{Exit, Finish};
pub use page::ContestPage;
pub use view::{ContestView, Heading};

use super::lot::Lot;
use crate::game::{AgentId, MatchId, Millis, Mode, OutcomeReason, Pace};
use crate::identity::Hash;
use fixtures::{Fixture, Played, Side};

pub const MAX_ENTRANTS: usize = 64;
pub const MAX_BEST_OF: usize = 9;
pub const INVITE_LIFE: Millis = Millis::seconds(60 * 60);

/// The secret that lets a fighter in. Only its hash is kept.
pub struct Invite(String);

/// A contest's public name. It comes from the invite, and does not give the invite away.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct ContestId(String);

impl Invite {
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(format!("inv_{}", const_hex::encode(bytes.get(..14).unwrap_or_default())))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let invite = text.trim().to_ascii_lowercase();
        invite.starts_with("inv_").then_some(Self(invite))
    }

    pub fn contest_id(&self) -> ContestId {
        ContestId(
            "t_".chars().chain(Hash::of("invite", &self.0).as_str().chars().take(20)).collect(),
        )
    }

    pub fn reveal(self) -> String {
        self.0
    }
}

impl ContestId {
    /// Takes the id itself, or the invite.
    pub fn parse(text: &str) -> Option<Self> {
        let id = text.trim().to_ascii_lowercase();
        let is_id = id
            .strip_prefix("t_")
            .is_some_and(|rest| rest.len() == 20 && const_hex::decode(rest).is_ok());
        is_id.then_some(Self(id)).or_else(|| Invite::parse(text).map(|invite| invite.contest_id()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    #[default]
    Knockout,
    RoundRobin,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// Open to anyone with the invite, or to one fighter.
    Challenge {
        best_of: usize,
        opponent: Option<AgentId>,
    },
    Tournament {
        format: Format,
        size: usize,
    },
}

impl Kind {
    fn best_of(&self) -> usize {
        match self {
            Self::Challenge { best_of, .. } => *best_of,
            Self::Tournament { .. } => 1,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub id: ContestId,
    pub kind: Kind,
    pub mode: Mode,
    pub pace: Pace,
    /// For a challenge's first match, from its creator's side.
    #[serde(default)]
    pub lot: Lot,
    pub creator: AgentId,
    pub expires_at: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Open,
    Running,
    Complete,
    /// It closed with nobody to fight.
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    pub terms: Terms,
    status: Status,
    /// In order of entry, which is also the seeding.
    entrants: Vec<Entrant>,
    fixtures: Vec<Fixture>,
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
}

impl Contest {
    pub fn new(terms: Terms) -> Self {
        Self { terms, status: Status::Open, entrants: Vec::new(), fixtures: Vec::new() }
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

    pub fn admits(&self, agent_id: &AgentId) -> Result<(), Closed> {
        match &self.terms.kind {
            _ if self.is_in(agent_id) => Ok(()),
            _ if self.status != Status::Open => Err(Closed::Started),
            Kind::Challenge { opponent: Some(only), .. }
                if ![only, &self.terms.creator].contains(&agent_id) =>
            {
                Err(Closed::ForAnother)
            }
            _ => Ok(()),
        }
    }

    /// Entering twice is entering once. The last entrant starts the contest.
    pub fn enter(&mut self, agent_id: &AgentId, display_name: &str) {
        if self.status == Status::Open && self.seed_of(agent_id).is_none() {
            self.entrants.push(Entrant {
                agent_id: agent_id.clone(),
                display_name: display_name.into(),
                withdrawn: false,
            });
            if self.entrants.len() >= self.size() {
                self.close_entries();
            }
        }
    }

    pub fn rename(&mut self, agent_id: &AgentId, display_name: &str) {
        for entrant in self.entrants.iter_mut().filter(|entrant| &entrant.agent_id == agent_id) {
            entrant.display_name = display_name.into();
        }
    }

    /// Starts with whoever has entered.
    pub fn close_entries(&mut self) {
        self.status = if self.entrants.len() < 2 { Status::Cancelled } else { Status::Running };
        if self.status == Status::Running {
            self.fixtures = fixtures::fixtures(self.format(), self.entrants.len());
            self.settle();
        }
    }

    /// Before the start this frees the place. After it, the fighter's matches are walkovers.
    pub fn withdraw(&mut self, agent_id: &AgentId) {
        if self.status != Status::Open {
            self.mark_withdrawn(agent_id);
            return self.settle();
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

    /// The pairs whose next match is with each other and can start now, with their fixture.
    pub fn ready_pairs(&self) -> Vec<(usize, [AgentId; 2])> {
        let mut busy = [false; MAX_ENTRANTS];
        let mut claim =
            |seed: usize| busy.get_mut(seed).is_some_and(|busy| !std::mem::replace(busy, true));
        let undecided =
            self.fixtures.iter().enumerate().filter(|(_, fixture)| fixture.result.is_none());
        let ready = undecided.filter_map(|(place, fixture)| {
            let [a, b] = fixture.seeds()?;
            let both_free = claim(a) & claim(b);
            let agent =
                |seed: usize| self.entrants.get(seed).map(|entrant| entrant.agent_id.clone());
            (both_free && fixture.live.is_none()).then_some((place, [agent(a)?, agent(b)?]))
        });
        ready.collect()
    }

    /// For the fixture's next match, from the side of its first entrant: in a challenge, its creator.
    pub fn lot(&self, fixture: usize) -> Lot {
        let played = self.fixtures.get(fixture).into_iter().flat_map(|fixture| &fixture.played);
        played.fold(self.terms.lot, |lot, _| lot.next())
    }

    pub fn begin(&mut self, fixture: usize, match_id: MatchId) {
        if let Some(fixture) = self.fixtures.get_mut(fixture) {
            fixture.live = Some(match_id);
        }
    }

    /// Takes a match's result, once. Whoever never showed up is out of the contest.
    pub fn record(
        &mut self,
        match_id: &MatchId,
        winner: Option<&AgentId>,
        reason: OutcomeReason,
        absent: &[AgentId],
    ) {
        let winner = winner.and_then(|agent_id| self.seed_of(agent_id));
        let Some(fixture) =
            self.fixtures.iter_mut().find(|fixture| fixture.live.as_ref() == Some(match_id))
        else {
            return;
        };
        fixture.live = None;
        fixture.played.push(Played { match_id: match_id.clone(), winner, reason });
        absent.iter().for_each(|agent_id| self.mark_withdrawn(agent_id));
        self.settle();
    }

    /// Decides every fixture that can be decided. Winners only move to later fixtures: one pass does.
    fn settle(&mut self) {
        for place in 0..self.fixtures.len() {
            let undecided = self.fixtures.get(place).filter(|fixture| fixture.result.is_none());
            let Some(result) = undecided
                .and_then(|fixture| fixture.decide(&self.terms.kind, |s| self.is_withdrawn(s)))
            else {
                continue;
            };
            let mut next = None;
            if let Some(fixture) = self.fixtures.get_mut(place) {
                fixture.result = Some(result);
                next = fixture.feeds;
            }
            if let Some(side) =
                next.and_then(|(place, side)| self.fixtures.get_mut(place)?.sides.get_mut(side))
            {
                *side = result.winner.map_or(Side::Nobody, Side::Seed);
            }
        }
        if self.status == Status::Running
            && self.fixtures.iter().all(|fixture| fixture.result.is_some())
        {
            self.status = Status::Complete;
        }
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
