//! The fighters that the Lobby knows: those who are queued or playing, or lately were.

use serde::{Deserialize, Serialize};

use super::{Joiner, Lobby, Rejection};
use crate::game::{AgentId, MatchId, Millis};
use crate::identity::{Denial, Hash, Keyring, Keyrings, Principal, Revocation, Session};
use crate::league::contest::Finish;
use crate::league::position::{LobbyRefusal, Missed, Place, Position, REPEATS_FOLLOWED_FOR};
use crate::league::region::Region;
use crate::objects::bucket::{Bucket, Rate};

/// An idle member is forgotten after this long. By then its matches are in the database.
const REMEMBERED_FOR: Millis = Millis::hours(1);
const RECENT_MATCHES: usize = 16;
/// Each join writes rows, and may start a match.
const JOINS: Rate = Rate { burst: 100, refill: Millis::seconds(1) };

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Member {
    pub keyring: Keyring,
    pub live: Option<MatchId>,
    /// Newest first.
    pub recent: Vec<MatchId>,
    /// When each of `recent` ended.
    #[serde(default)]
    ended_at: Vec<Millis>,
    #[serde(default)]
    pub missed: Option<Missed>,
    pub ticket_lapsed: bool,
    /// Of the contest that its last ticket was for.
    pub finish: Option<Finish>,
    /// The session that is told of this fighter's matches.
    pub route: Option<Session>,
    /// A session that would be the route, had its stream been open when it called.
    pub next_route: Option<Session>,
    pub active_at: Millis,
    /// Where it last joined from.
    pub region: Option<Region>,
    /// It is in no account, and has yet to play.
    #[serde(default)]
    pub is_newcomer: bool,
    joins: Bucket,
}

impl Member {
    /// Newest first.
    pub fn matches(&self) -> Vec<MatchId> {
        self.live.iter().chain(&self.recent).cloned().collect()
    }

    pub fn finish(&mut self, match_id: &MatchId, now: Millis) {
        self.live.take_if(|live| live == match_id);
        self.is_newcomer = false;
        self.recent.insert(0, match_id.clone());
        self.recent.truncate(RECENT_MATCHES);
        self.ended_at.insert(0, now);
        self.ended_at.truncate(RECENT_MATCHES);
        self.active_at = now;
    }

    fn just_ended(&self, now: Millis) -> Vec<MatchId> {
        let ended = self.recent.iter().zip(&self.ended_at);
        ended
            .filter(|&(_, &at)| now <= at + REPEATS_FOLLOWED_FOR)
            .map(|(id, _)| id.clone())
            .collect()
    }
}

impl Lobby {
    pub(super) fn index_credentials(&mut self) {
        self.holders.clear();
        for (agent_id, member) in self.members.iter() {
            let known = member.keyring.known();
            self.holders.extend(known.map(|credential| (credential.clone(), agent_id.clone())));
        }
    }

    /// Makes a member of a fighter who is joining, unless its key was replaced on the way here.
    pub(super) fn admit(&mut self, joiner: &Joiner, now: Millis) -> Result<&mut Member, Rejection> {
        let agent_id = &joiner.corner.agent_id;
        let mut joins = self.members.get(agent_id).map(|member| member.joins).unwrap_or_default();
        if self.settings.rate_limits {
            joins = joins.drawn(&JOINS, now).map_err(LobbyRefusal::TooOften)?;
        }
        let member = self.members.edit_or_default(agent_id);
        member.joins = joins;
        member.is_newcomer = joiner.is_newcomer && member.recent.is_empty();
        let pass = joiner.pass.as_ref().map(|(hash, pass)| (hash, Some(*pass)));
        for (credential, pass) in pass.into_iter().chain([(&joiner.key_hash, None)]) {
            if !member.keyring.learn(credential, joiner.key_epoch, pass, now) {
                return Err(Denial::UnknownCredential.into());
            }
            self.holders.insert(credential.clone(), agent_id.clone());
        }
        self.route_claims.extend(joiner.session.clone().map(|session| (agent_id.clone(), session)));
        (member.active_at, member.region) = (now, joiner.region);
        Ok(member)
    }

    pub(super) fn revoke(
        &mut self,
        agent_id: &AgentId,
        revocation: &Revocation,
        now: Millis,
    ) -> Vec<MatchId> {
        if matches!(revocation, Revocation::Expelled(_)) {
            self.drop_ticket(agent_id);
        }
        // Even a non-member gets a row, so that a join that has just read the old credential
        // cannot teach it to the Lobby.
        let member = self.members.edit_or_default(agent_id);
        member.keyring.revoke(revocation);
        member.active_at = now;
        for route in [&mut member.route, &mut member.next_route] {
            route.take_if(|route| match revocation {
                Revocation::PassesBefore { session, .. } => session.as_ref() == Some(&route.hash),
                Revocation::KeysBefore(_) | Revocation::Expelled(_) => true,
            });
        }
        if let Some(pairing) = member.live.as_ref().and_then(|live| self.pairings.edit(live)) {
            pairing.revoke(agent_id, revocation);
        }
        member.matches()
    }

    pub(super) fn has_lapsed(&self, agent_id: &AgentId) -> bool {
        self.members.get(agent_id).is_some_and(|member| member.ticket_lapsed)
    }

    /// A call is held until `until` if the fighter is queued or awaits its place in a contest,
    /// and while its new match is being created.
    pub(super) fn parks_until(&self, agent_id: &AgentId, until: Millis) -> Option<Millis> {
        match self.members.get(agent_id).and_then(|member| self.pairings.get(member.live.as_ref()?))
        {
            Some(pairing) => pairing.awaited_until().map(|at| at.max(until)),
            None => {
                let awaits_place = self.noted_finish(agent_id).is_some_and(Finish::may_change)
                    && self.seat_of(agent_id).is_none();
                (self.tickets.contains_key(agent_id) || awaits_place).then_some(until)
            }
        }
    }

    pub(super) fn position(&self, agent_id: AgentId, ticket_lapsed: bool, now: Millis) -> Position {
        let (member, ticket) = (self.members.get(&agent_id), self.tickets.get(&agent_id));
        let place = match (member.and_then(|member| member.live.as_ref()), ticket) {
            (Some(live), _) if self.is_confirmed(live) => Place::Matched(live.clone()),
            (Some(_), _) => Place::Pairing,
            (None, Some(ticket)) => Place::Queued(self.queued(ticket, now)),
            (None, None) => Place::Nowhere,
        };
        let (contest, seat) = (self.contest_of(&agent_id), self.seat_of(&agent_id));
        Position {
            place,
            last_match: member.and_then(|member| member.recent.first().cloned()),
            just_ended: member.map_or(Vec::new(), |member| member.just_ended(now)),
            missed: member.and_then(|member| member.missed),
            ticket_lapsed: ticket_lapsed || self.has_lapsed(&agent_id),
            contest: contest.map(|contest| contest.terms.id.clone()),
            fixtures: contest
                .map_or(Vec::new(), |contest| super::contests::fixtures(contest, &agent_id)),
            finish: self.current_finish(&agent_id).filter(|_| seat.is_none()),
            seat,
            agent_id,
        }
    }

    pub(super) fn forget_idle_members(&mut self, now: Millis) {
        let is_idle = |it: &Member| it.live.is_none() && it.active_at + REMEMBERED_FOR < now;
        for agent_id in self.members.keys_where(is_idle) {
            if !self.tickets.contains_key(&agent_id) {
                self.members.remove(&agent_id);
            }
        }
        self.index_credentials();
    }
}

impl Keyrings for Lobby {
    fn holder_of(&self, credential: &Hash, now: Millis) -> Option<&AgentId> {
        let holds = |member: &Member| member.keyring.holds(credential, now);
        self.holders.get(credential).filter(|id| self.members.get(id).is_some_and(holds))
    }

    fn learn(&mut self, credential: &Hash, principal: &Principal, now: Millis) -> bool {
        let Some(member) = self.members.edit_unstored(&principal.agent_id) else { return true };
        self.holders.insert(credential.clone(), principal.agent_id.clone());
        member.keyring.learn(credential, principal.key_epoch, principal.pass, now)
    }
}
