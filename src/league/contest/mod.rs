//! Challenges and tournaments. They are one thing: a challenge is a knockout of two.

mod finish;
mod fixtures;
pub mod hosting;
mod invite;
mod page;
mod table;
mod view;

#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use finish::{Exit, Finish};
pub use invite::{ContestId, Invite};
pub use page::ContestPage;
pub use view::{ContestView, Heading};

use super::lot::Lot;
use crate::game::{AgentId, Billing, MatchId, Millis, Mode, OutcomeReason, Pace};
use crate::house;
use crate::identity::{AccountId, Hash};
use fixtures::{Decided, Fixture, Played, Side};
use hosting::{Entry, Hosting};

pub const MAX_ENTRANTS: usize = 64;
pub const MAX_BEST_OF: usize = 9;
pub const INVITE_LIFE: Millis = Millis::seconds(60 * 60);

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
    Challenge { best_of: usize, opponent: Option<AgentId> },
    Tournament {
        format: Format,
        size: usize,
        #[serde(default = "one")]
        best_of: usize,
    },
}

fn one() -> usize {
    1
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Creator {
    Fighter(AgentId),
    Person { account_id: AccountId },
}

impl Kind {
    fn best_of(&self) -> usize {
        let (Self::Challenge { best_of, .. } | Self::Tournament { best_of, .. }) = self;
        *best_of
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
    pub creator: Creator,
    /// The address that it was made from, unless limits are lifted.
    #[serde(default)]
    pub network: Option<Hash>,
    #[serde(default)]
    pub name: Option<String>,
    pub expires_at: Millis,
}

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

    /// The pairs whose next match is with each other and could start now, with their fixture.
    fn ready_pairs(&self) -> Vec<(usize, [AgentId; 2])> {
        if self.status != Status::Running {
            return Vec::new();
        }
        let mut busy = [false; MAX_ENTRANTS];
        let mut claim =
            |seed: usize| busy.get_mut(seed).is_some_and(|busy| !std::mem::replace(busy, true));
        // After a repair, a fighter's live fixture may not be its earliest.
        let live = self.fixtures.iter().filter(|fixture| fixture.live.is_some());
        live.filter_map(Fixture::seeds).flatten().for_each(|seed| _ = claim(seed));
        let undecided =
            self.fixtures.iter().enumerate().filter(|(_, fixture)| fixture.result.is_none());
        let ready = undecided.filter_map(|(place, fixture)| {
            let [a, b] = fixture.seeds()?;
            let both_free = claim(a) & claim(b);
            both_free.then(|| Some((place, [self.agent(Some(a))?, self.agent(Some(b))?])))?
        });
        ready.collect()
    }

    /// For the fixture's next match, from the side of its first entrant: in a challenge, its creator.
    pub fn lot(&self, fixture: usize) -> Lot {
        let played = self.fixtures.get(fixture).into_iter().flat_map(|fixture| &fixture.played);
        played.fold(self.terms.lot, |lot, _| lot.next())
    }

    pub fn billing(&self, fixture: usize) -> Billing {
        Billing {
            tournament_id: self.terms.id.as_str().into(),
            round: self.fixtures.get(fixture).map_or(1, |fixture| fixture.round),
            decider: self.decider(),
        }
    }

    pub fn begin(&mut self, fixture: usize, match_id: MatchId) {
        if let Some(fixture) = self.fixtures.get_mut(fixture) {
            fixture.live = Some(match_id);
        }
        self.drop_stale_calls();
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
        let absent_seeds = absent.iter().filter_map(|agent_id| self.seed_of(agent_id)).collect();
        let Some(fixture) =
            self.fixtures.iter_mut().find(|fixture| fixture.live.as_ref() == Some(match_id))
        else {
            return;
        };
        fixture.live = None;
        fixture.played.push(Played {
            match_id: match_id.clone(),
            winner,
            reason,
            absent: absent_seeds,
        });
        absent.iter().for_each(|agent_id| self.mark_withdrawn(agent_id));
        self.settle();
    }

    /// Decides every fixture that can be decided. Winners only move to later fixtures: one pass does.
    fn settle(&mut self) {
        if self.status == Status::Cancelled {
            return;
        }
        for place in 0..self.fixtures.len() {
            let undecided = self.fixtures.get(place).filter(|fixture| fixture.result.is_none());
            let is_withdrawn = |seed| self.is_withdrawn(seed);
            if let Some(result) = undecided.and_then(|it| it.decide(&self.terms.kind, is_withdrawn))
            {
                self.decide(place, result);
            }
        }
        if self.status == Status::Running
            && self.fixtures.iter().all(|fixture| fixture.result.is_some())
        {
            self.status = Status::Complete;
        }
        self.drop_stale_calls();
    }

    fn decide(&mut self, place: usize, result: Decided) {
        let Some(fixture) = self.fixtures.get_mut(place) else { return };
        fixture.result = Some(result);
        if let Some(next) = fixture.feeds {
            self.fill(next, result.winner.map_or(Side::Nobody, Side::Seed));
        }
    }

    fn fill(&mut self, (place, side): (usize, usize), with: Side) {
        if let Some(side) = self.fixtures.get_mut(place).and_then(|it| it.sides.get_mut(side)) {
            *side = with;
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
