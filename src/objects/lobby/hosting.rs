//! Hosted tournaments. A guest's place belongs to the tournament, and its ticket shows only that
//! it is here, so a ticket can lapse or be put to other use at no cost.

use super::{Lobby, Obeyed};
use crate::game::{AgentId, Millis};
use crate::league::contest::hosting::{Attendance, Denied, Desk, Order, Seat, Secrets, Turn};
use crate::league::contest::{
    Closed, Contest, ContestId, ContestPage, Creator, Heading, Invite, Terms,
};
use crate::league::position::LobbyRefusal;

impl Lobby {
    pub(super) fn open_hosted(
        &mut self,
        terms: Terms,
        secrets: Secrets,
        now: Millis,
    ) -> Result<Heading, LobbyRefusal> {
        if let Some(made) = self.contest(&terms.id) {
            return Ok(made.heading());
        }
        self.check_is_new(&terms, now)?;
        let mut contest = Contest::hosted(terms, secrets, now);
        contest.renew(now);
        self.check_room_for_tournament(&contest)?;
        let heading = contest.heading();
        self.keep_contest(contest);
        Ok(heading)
    }

    pub(super) fn hosted(&self, id: &ContestId) -> Option<&Contest> {
        self.contest(id).filter(|contest| contest.is_hosted())
    }

    pub(super) fn hosted_by(&self, hosts: &[Creator]) -> Vec<Heading> {
        let is_theirs = |it: &&Contest| it.is_hosted() && hosts.contains(&it.terms.creator);
        self.every_contest().filter(is_theirs).map(Contest::heading).collect()
    }

    pub(super) fn obey(&mut self, id: &ContestId, order: &Order, now: Millis) -> Obeyed {
        self.contests.edit(id).ok_or(Denied::Closed)?.contest.obey(order, now)
    }

    pub(super) fn page(
        &self,
        id: &ContestId,
        first_round: usize,
        now: Millis,
    ) -> Option<ContestPage> {
        self.contest(id).map(|it| it.view_with(&self.attendance(it, now)).page(first_round))
    }

    pub(super) fn desk(&self, id: &ContestId, now: Millis) -> Option<Desk> {
        self.hosted(id).and_then(|contest| contest.desk(&self.attendance(contest, now)))
    }

    /// Gives the personal invite that a person gets for the shared one.
    pub(super) fn sign_up(
        &mut self,
        shared: &Invite,
        name: String,
        token: &str,
    ) -> Result<Invite, Closed> {
        let stored = self.contests.edit(&shared.contest_id()).filter(|_| !shared.is_personal());
        stored.ok_or(Closed::Started)?.contest.invite_guest(Some(name), token)
    }

    /// In the tournament that the fighter's ticket is for or, with no ticket, in any.
    pub(super) fn seat_of(&self, agent_id: &AgentId) -> Option<Seat> {
        if self.tickets.contains_key(agent_id) {
            return self.contest_of(agent_id)?.seat_of(agent_id);
        }
        self.every_contest().filter_map(|it| it.seat_of(agent_id)).max_by_key(|seat| seat.turn)
    }

    pub(super) fn is_called(&self, agent_id: &AgentId) -> bool {
        let seat = self.contest_of(agent_id).and_then(|contest| contest.seat_of(agent_id));
        seat.is_some_and(|seat| seat.turn == Turn::Called)
    }

    pub(super) fn attendance(&self, contest: &Contest, now: Millis) -> Attendance {
        let heard_at = |agent_id: &AgentId| {
            let is_here = self.is_ticket_for(agent_id, &contest.terms.id);
            let is_free = self.members.get(agent_id)?.live.is_none();
            (is_here && is_free).then_some((agent_id.clone(), self.tickets.get(agent_id)?.heard_at))
        };
        Attendance { heard_at: contest.guests().filter_map(heard_at).collect(), now }
    }
}
