//! The notification route: the one session whose stream hears of a fighter's matches.

use serde::{Deserialize, Serialize};
use serde_json::to_string as to_json;

use super::members::Member;
use super::{Errand, Lobby};
use crate::game::{AgentId, MatchId, Millis, Outcome, Slot};
use crate::identity::{Hash, Session};
use crate::league::position::Assignment;
use crate::objects::machine::Sockets;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice {
    MatchAssigned(Assignment),
    HouseOffer,
    MatchComplete {
        match_id: MatchId,
        your_slot: Slot,
        #[serde(flatten)]
        outcome: Outcome,
    },
}

impl Member {
    /// The session that this fighter last called on, counting the call that is being handled.
    pub(super) fn latest_session(
        &self,
        claims: &[(AgentId, Session)],
        agent_id: &AgentId,
    ) -> Option<Hash> {
        let claimed =
            claims.iter().find(|(claimant, _)| claimant == agent_id).map(|(_, session)| session);
        claimed
            .or(self.next_route.as_ref())
            .or(self.route.as_ref())
            .map(|session| session.hash.clone())
    }

    /// A session takes the route if its stream is open, unless a newer one's is too.
    fn yields_to(&self, session: &Session, sockets: Sockets) -> bool {
        let holds =
            |route: &Session| route.opened_at > session.opened_at && sockets(route.hash.as_str());
        sockets(session.hash.as_str()) && !self.route.as_ref().is_some_and(holds)
    }
}

impl Lobby {
    /// A stream that opens, or opens again after a restart, hears of a match that it may have missed.
    pub fn greet(&mut self, tag: &str, now: Millis) {
        let is_ours = |route: &Option<Session>| {
            route.as_ref().is_some_and(|session| session.hash.as_str() == tag)
        };
        for agent_id in
            self.members.keys_where(|member| is_ours(&member.route) || is_ours(&member.next_route))
        {
            self.announce_assignment(agent_id, now);
        }
    }

    pub(super) fn settle_routes(&mut self, sockets: Sockets) {
        for (agent_id, session) in std::mem::take(&mut self.route_claims) {
            self.promote_next_route(&agent_id, sockets);
            if let Some(member) = self
                .members
                .edit_unstored(&agent_id)
                .filter(|member| member.route.as_ref() != Some(&session))
            {
                member.next_route = Some(session);
                self.promote_next_route(&agent_id, sockets);
            }
        }
    }

    pub(super) fn push_notices(&mut self, sockets: Sockets) -> serde_json::Result<()> {
        for (agent_id, notice) in std::mem::take(&mut self.notices) {
            self.promote_next_route(&agent_id, sockets);
            let route = self.members.get(&agent_id).and_then(|member| member.route.as_ref());
            let Some(tag) = route.map(|route| route.hash.as_str()) else { continue };
            // The notice names the opponent, so whoever gets it is answerable for the match.
            if let (Notice::MatchAssigned(assignment), true) = (&notice, sockets(tag)) {
                let told = Errand::Told(assignment.match_id.clone(), assignment.your_slot);
                self.effects.errands.push(told);
            }
            self.effects.pushes.push((tag.to_owned(), to_json(&(agent_id, notice))?));
        }
        Ok(())
    }

    /// Clients open their stream while they make their first calls, so a claim may have to wait.
    fn promote_next_route(&mut self, agent_id: &AgentId, sockets: Sockets) {
        let is_due = |member: &Member| {
            member.next_route.as_ref().is_some_and(|next| member.yields_to(next, sockets))
        };
        if self.members.get(agent_id).is_some_and(is_due)
            && let Some(member) = self.members.edit(agent_id)
        {
            member.route = member.next_route.take();
        }
    }
}
