//! The one Lobby as a machine: who is queued, who is in which match, and the contests.

mod contests;
mod finishes;
mod hosting;
mod house_matches;
mod members;
mod message;
mod moderation;
mod new_contests;
mod notices;
mod outage;
mod pairing;
mod requests;
mod sweep;
mod table;
mod tickets;

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

pub use message::{Census, Errand, JoinOptions, Joiner, LivePosition, Obeyed, Rejection, Report};
pub use notices::Notice;
pub use requests::{LobbyClient, serve};

use super::bucket::Bucket;
use super::lobby::table::Table;
use super::machine::{Effects, Machine, Sockets};
use super::pulse::Pulse;
use crate::game::{AgentId, MatchId, Millis, Mode};
use crate::identity::{Hash, Session};
use crate::league::contest::ContestId;
use crate::league::queue::Ticket;
use crate::platform::{Rows, Settings};
use contests::StoredContest;
use members::Member;
use pairing::Pairing;

pub struct Lobby {
    settings: Settings,
    rng: Rng,
    members: Table<AgentId, Member>,
    tickets: Table<AgentId, Ticket>,
    pairings: Table<MatchId, Pairing>,
    contests: Table<ContestId, StoredContest>,
    /// The contests that have lately gone to the database, and until when each id is kept.
    archived: Table<ContestId, Millis>,
    /// Every match whose object may still exist, and when to check on it.
    watched: Table<MatchId, Millis>,
    exhibitions: Table<Mode, Bucket>,
    checks: Table<Mode, Bucket>,
    /// One row, while any ticket or invite can run out.
    pulse: Table<(), Pulse>,
    /// Finds a member from a credential. It may be stale, so the member's keyring is checked too.
    holders: HashMap<Hash, AgentId>,
    /// When there is next work to do. Until then a read costs no scan.
    due: Option<Millis>,
    sweep_at: Millis,
    prune_at: Millis,
    route_claims: Vec<(AgentId, Session)>,
    notices: Vec<(AgentId, Notice)>,
    woken: BTreeSet<AgentId>,
    effects: Effects<Errand>,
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
            archived: Table::load("archived/", rows)?,
            watched: Table::load("watched/", rows)?,
            exhibitions: Table::load("exhibitions/", rows)?,
            checks: Table::load("checks/", rows)?,
            pulse: Table::load("pulse/", rows)?,
            holders: HashMap::new(),
            due: Some(now),
            sweep_at: Millis::ZERO,
            prune_at: Millis::ZERO,
            route_claims: Vec::new(),
            notices: Vec::new(),
            woken: BTreeSet::new(),
            effects: Effects::default(),
        };
        lobby
            .tickets
            .edit_all_unstored()
            .for_each(|ticket| tickets::allow_for_unstored_calls(ticket, now));
        lobby.index_credentials();
        Ok(lobby)
    }
}

impl Machine for Lobby {
    type Errand = Errand;
    type Report = Report;

    fn wake(&mut self, now: Millis) {
        if self.due.is_none_or(|due| now < due) {
            return;
        }
        self.pause_if_away(now);
        // Each of these does what is due, and says when it next has work.
        let deadlines = [
            self.lapse_tickets(now),
            self.run_contests(now),
            self.pair_tickets(now),
            self.offer_the_house(now),
            self.create_matches(now),
            self.stop_void_matches(now),
            self.sweep(now),
            self.prune(now),
            self.beat(now),
        ];
        self.due = deadlines.into_iter().flatten().min();
    }

    fn take_report(&mut self, report: Report, now: Millis) {
        self.due = Some(now);
        match report {
            Report::Created(match_id) => self.confirm(&match_id, now),
            Report::Over(release) => self.release(&release, now),
            Report::Gone(match_id) => self.forget_match(&match_id, now),
            Report::ContestArchived(id) => self.let_go_of_contest(id, now),
            Report::Pruned(count) => self.pruned(count, now),
        }
    }

    fn next_alarm(&self) -> Option<Millis> {
        self.due
    }

    fn effects(&mut self, sockets: Sockets, _now: Millis) -> serde_json::Result<Effects<Errand>> {
        self.settle_routes(sockets);
        self.push_notices(sockets)?;
        let mut effects = std::mem::take(&mut self.effects);
        self.woken
            .extend(self.tickets.changed().filter(|id| !self.tickets.contains_key(id)).cloned());
        effects
            .woken
            .extend(std::mem::take(&mut self.woken).iter().map(|id| id.to_string().into()));
        effects.writes = (self.members.take_writes())
            .chain(self.tickets.take_writes())
            .chain(self.pairings.take_writes())
            .chain(self.contests.take_writes())
            .chain(self.archived.take_writes())
            .chain(self.exhibitions.take_writes())
            .chain(self.checks.take_writes())
            .chain(self.watched.take_writes())
            .chain(self.pulse.take_writes())
            .collect::<Result<_, _>>()?;
        Ok(effects)
    }
}
