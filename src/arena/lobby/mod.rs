//! The one Lobby as a machine: who is queued, who is in which match, and the contests.

mod contests;
mod members;
mod message;
mod moderation;
mod notices;
mod pairing;
mod sweep;
mod tickets;

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

pub use message::{
    Census, Entrant, Errand, Fixture, Place, Queued, Refused, Reply, Report, Request, Standing,
    Wish,
};
pub use notices::Notice;

use super::bucket::Bucket;
use super::table::Table;
use super::{Effects, Machine, Rows, Settings, Sockets};
use crate::game::{AgentId, MatchId, Millis, Mode};
use crate::league::contest::ContestId;
use crate::league::credentials::{Hash, Session};
use crate::league::queue::Ticket;
use contests::Held;
use members::Member;
use pairing::Pairing;

pub struct Lobby {
    settings: Settings,
    rng: Rng,
    members: Table<AgentId, Member>,
    tickets: Table<AgentId, Ticket>,
    pairings: Table<MatchId, Pairing>,
    contests: Table<ContestId, Held>,
    /// Every match whose object may still exist, and when to check on it.
    watched: Table<MatchId, Millis>,
    exhibitions: Table<Mode, Bucket>,
    /// Finds a member from a credential. The member's keyring has the last word.
    holders: HashMap<Hash, AgentId>,
    /// When there is next work to do. Until then a read costs no scan.
    due: Option<Millis>,
    sweep_at: Millis,
    prune_at: Millis,
    route_claims: Vec<(AgentId, Session)>,
    notices: Vec<(AgentId, Notice)>,
    stirred: BTreeSet<AgentId>,
    effects: Effects<Errand>,
}

/// A request that has had its effect. Its reply may have to wait.
pub enum Pending {
    Done(Reply),
    /// Answered once the match's object has confirmed, so that its page is there to open.
    Exhibition(MatchId),
    /// Answered with the fighter's standing: at once, unless it is queued and `until` is ahead.
    Standing {
        agent_id: AgentId,
        until: Millis,
        ticket_lapsed: bool,
    },
}

impl Lobby {
    pub fn restore(
        rows: &Rows,
        settings: Settings,
        seed: u64,
        now: Millis,
    ) -> serde_json::Result<Self> {
        let mut lobby = Self {
            settings,
            rng: Rng::with_seed(seed),
            members: Table::load("member/", rows)?,
            tickets: Table::load("ticket/", rows)?,
            pairings: Table::load("pairing/", rows)?,
            contests: Table::load("contest/", rows)?,
            watched: Table::load("watched/", rows)?,
            exhibitions: Table::load("exhibitions/", rows)?,
            holders: HashMap::new(),
            due: Some(now),
            sweep_at: Millis::ZERO,
            prune_at: Millis::ZERO,
            route_claims: Vec::new(),
            notices: Vec::new(),
            stirred: BTreeSet::new(),
            effects: Effects::default(),
        };
        lobby.tickets.jot_all().for_each(|ticket| tickets::allow_for_unstored_calls(ticket, now));
        lobby.index_credentials();
        Ok(lobby)
    }

    pub fn receive(&mut self, request: Request, now: Millis) -> Pending {
        if !matches!(
            request,
            Request::Stand { .. } | Request::Census | Request::Contest(_) | Request::Route(..)
        ) {
            self.due = Some(now);
        }
        self.dispatch(request, now).unwrap_or_else(Pending::Done)
    }

    fn dispatch(&mut self, request: Request, now: Millis) -> Result<Pending, Reply> {
        let reply = match request {
            Request::Join(entrant, wish) => return self.join(*entrant, wish, now),
            Request::Stand { caller, route, until } => {
                let agent_id = self.identify(&caller)?;
                self.hear_from(&agent_id, route, until.max(now));
                let ticket_lapsed =
                    self.members.get(&agent_id).is_some_and(|member| member.ticket_lapsed);
                return Ok(Pending::Standing { agent_id, until, ticket_lapsed });
            }
            Request::Leave(caller) => {
                let agent_id = self.identify(&caller)?;
                self.drop_ticket(&agent_id);
                return Ok(Pending::Standing { agent_id, until: now, ticket_lapsed: false });
            }
            Request::Open(entrant, terms) => return self.open_contest(*entrant, terms, now),
            Request::Refresh(corner) => {
                self.tickets
                    .edit(&corner.agent_id)
                    .into_iter()
                    .for_each(|ticket| ticket.corner = corner.clone());
                Reply::Done
            }
            Request::Route(agent_id, session) => {
                self.route_claims.push((agent_id, session));
                Reply::Done
            }
            Request::Release(release) => {
                self.release(&release, now);
                Reply::Done
            }
            Request::Revoke(agent_id, revocation) => {
                Reply::Matches(self.revoke(&agent_id, &revocation, now))
            }
            Request::Hide(agent_id) => Reply::Matches(self.hide(&agent_id)),
            Request::Exhibit(mode) => return self.exhibit(mode, now).map(Pending::Exhibition),
            Request::Census => Reply::Census(self.census()),
            Request::Contest(id) => {
                Reply::Contest(self.contests.get(&id).map(|held| Box::new(held.contest.view())))
            }
        };
        Ok(Pending::Done(reply))
    }

    /// Until when `pending` should stay parked, if it should.
    pub fn parks_until(&self, pending: &Pending) -> Option<Millis> {
        let (agent_id, until) = match pending {
            Pending::Done(_) => return None,
            Pending::Exhibition(match_id) => return self.pairings.get(match_id)?.awaited_until(),
            Pending::Standing { agent_id, until, .. } => (agent_id, until),
        };
        match self.members.get(agent_id).and_then(|member| self.pairings.get(member.live.as_ref()?))
        {
            Some(pairing) => pairing.awaited_until().map(|at| at.max(*until)),
            None => self.tickets.contains_key(agent_id).then_some(*until),
        }
    }

    pub fn reply(&self, pending: Pending, now: Millis) -> Reply {
        match pending {
            Pending::Done(reply) => reply,
            Pending::Exhibition(match_id) => Reply::Matches(vec![match_id]),
            Pending::Standing { agent_id, ticket_lapsed, .. } => {
                Reply::Standing(Box::new(self.standing(agent_id, ticket_lapsed, now)))
            }
        }
    }
}

impl Pending {
    pub fn topic(&self) -> &str {
        match self {
            Self::Standing { agent_id, .. } => agent_id.as_str(),
            Self::Exhibition(match_id) => match_id.as_str(),
            Self::Done(_) => "",
        }
    }
}

impl Machine for Lobby {
    type Errand = Errand;
    type Report = Report;

    fn wake(&mut self, now: Millis) {
        if self.due.is_none_or(|due| now < due) {
            return;
        }
        // Each of these does what is due, and says when it next has work.
        let deadlines = [
            self.lapse_tickets(now),
            self.run_contests(now),
            self.pair_tickets(now),
            self.offer_the_house(now),
            self.create_matches(now),
            self.sweep(now),
            self.prune(now),
        ];
        self.due = deadlines.into_iter().flatten().min();
    }

    fn hear(&mut self, report: Report, now: Millis) {
        self.due = Some(now);
        match report {
            Report::Created(match_id) => self.confirm(&match_id, now),
            Report::Over(release) => self.release(&release, now),
            Report::Gone(match_id) => self.forget_match(&match_id, now),
            Report::ContestArchived(id) => drop(self.contests.remove(&id)),
            Report::Pruned(count) => self.pruned(count, now),
        }
    }

    fn next_alarm(&self) -> Option<Millis> {
        self.due
    }

    fn effects(&mut self, sockets: Sockets, _now: Millis) -> Effects<Errand> {
        self.settle_routes(sockets);
        let mut effects = std::mem::take(&mut self.effects);
        effects.pushes = self.take_pushes(sockets);
        self.stirred
            .extend(self.tickets.changed().filter(|id| !self.tickets.contains_key(id)).cloned());
        effects
            .stirred
            .extend(std::mem::take(&mut self.stirred).iter().map(|id| id.to_string().into()));
        effects.writes = (self.members.take_writes())
            .chain(self.tickets.take_writes())
            .chain(self.pairings.take_writes())
            .chain(self.contests.take_writes())
            .chain(self.exhibitions.take_writes())
            .chain(self.watched.take_writes())
            .collect();
        effects
    }
}
