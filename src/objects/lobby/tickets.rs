//! Joining, waiting and lapsing. A fighter has one ticket, and joining again keeps its place.

use super::{Census, JoinOptions, Joiner, Lobby, Notice, Rejection};
use crate::game::{AgentId, Corner, Millis, Mode};
use crate::identity::Session;
use crate::league::contest::Contest;
use crate::league::position::{LobbyRefusal, Queued};
use crate::league::queue::{Seeking, Ticket};

const MATCHES_IN_CENSUS: usize = 30;

/// A call is stored only when it falls in a new tenth of the ticket's life, so polling writes little.
fn stored_every(ticket: &Ticket) -> u64 {
    (ticket.life.0 / 10).max(1)
}

/// After a restart, assumes a call at the end of that tenth, so that no ticket lapses early.
pub fn allow_for_unstored_calls(ticket: &mut Ticket, now: Millis) {
    ticket.heard_at = now.min(Millis(ticket.heard_at.0.next_multiple_of(stored_every(ticket))));
}

impl Lobby {
    /// Says whether the fighter's last ticket had lapsed.
    pub(super) fn join(
        &mut self,
        joiner: &Joiner,
        options: JoinOptions,
        now: Millis,
    ) -> Result<bool, Rejection> {
        let agent_id = joiner.corner.agent_id.clone();
        let is_playing = self.members.get(&agent_id).is_some_and(|member| member.live.is_some());
        let wants_the_house = matches!(options.seeking, Some(Seeking::House(_)));
        // A guest may warm up against the house until its match is called.
        let may_warm_up = self.contest_of(&agent_id).is_some_and(Contest::is_hosted)
            && (wants_the_house && !self.is_called(&agent_id));
        let stays_entered = self.contest_of(&agent_id).is_some() && !may_warm_up;
        if wants_the_house && !is_playing && stays_entered {
            return Err(LobbyRefusal::InAContest.into());
        }
        let member = self.admit(joiner, now)?;
        let ticket_lapsed = member.ticket_lapsed;
        if let Some(Seeking::Contest(id)) = &options.seeking {
            if options.lacks_invite {
                self.check_was_invited(&agent_id, id)?;
            }
            self.enter_contest(joiner, id, &options, now)?;
        } else if stays_entered {
            self.hear_from(&agent_id, None, now);
        } else if !is_playing {
            self.check_room_for(&agent_id)?;
            self.write_ticket(joiner, options, now)?;
        }
        Ok(ticket_lapsed)
    }

    pub(super) fn check_room_for(&self, agent_id: &AgentId) -> Result<(), LobbyRefusal> {
        let has_room =
            self.tickets.contains_key(agent_id) || self.tickets.len() < self.settings.max_queue;
        has_room.then_some(()).ok_or(LobbyRefusal::QueueFull)
    }

    pub(super) fn write_ticket(
        &mut self,
        joiner: &Joiner,
        options: JoinOptions,
        now: Millis,
    ) -> Result<(), LobbyRefusal> {
        let old = self.tickets.get(&joiner.corner.agent_id);
        let ticket = Ticket {
            corner: joiner.corner.clone(),
            ratings: joiner.ratings.clone(),
            modes: options
                .modes
                .or(old.map(|old| old.modes.clone()))
                .unwrap_or(vec![Mode::default()]),
            pace: options.pace.or(old.map(|old| old.pace)).unwrap_or_default(),
            other_paces: (options.other_paces.or(old.map(|old| old.other_paces.clone())))
                .unwrap_or_default(),
            lot: old.filter(|_| options.seeking.is_none()).map_or(options.lot, |old| old.lot),
            seeking: options
                .seeking
                .or(old.map(|old| old.seeking.clone()))
                .unwrap_or(Seeking::Anyone),
            joined_at: old.map_or(now, |old| old.joined_at),
            heard_at: old.map_or(now, |old| old.heard_at.max(now)),
            life: options
                .life
                .or(old.map(|old| old.life))
                .unwrap_or(self.settings.rules.ticket_life_ms),
            house_offered: old.is_some_and(|old| old.house_offered),
        };
        ticket.games().next().ok_or(LobbyRefusal::BrawlIsRealTime)?;
        let member = self.members.edit_or_default(&joiner.corner.agent_id);
        (member.ticket_lapsed, member.finish) = (false, None);
        self.tickets.insert(ticket.corner.agent_id.clone(), ticket);
        Ok(())
    }

    /// Keeps the fighter's ticket alive. `until` is when the call ends, which for a wait is still ahead.
    pub(super) fn hear_from(&mut self, agent_id: &AgentId, route: Option<Session>, until: Millis) {
        self.route_claims.extend(route.map(|session| (agent_id.clone(), session)));
        let Some(ticket) = self.tickets.edit_unstored(agent_id) else { return };
        let (every, before) = (stored_every(ticket), ticket.heard_at);
        ticket.heard_at = before.max(until);
        if before.0.div_ceil(every) < until.0.div_ceil(every) {
            self.tickets.edit(agent_id);
        }
        if self.is_called(agent_id) {
            self.due = Some(Millis::ZERO);
        }
    }

    pub(super) fn refresh(&mut self, corner: Corner) {
        if let Some(ticket) = self.tickets.edit(&corner.agent_id) {
            ticket.corner = corner;
        }
    }

    /// A match that is already made cannot be left, so unless another may follow it nothing changes.
    pub(super) fn leave(&mut self, agent_id: &AgentId) {
        let is_playing = self.members.get(agent_id).is_some_and(|member| member.live.is_some());
        if !is_playing || self.contest_of(agent_id).is_some_and(|it| it.has_more_for(agent_id)) {
            self.drop_ticket(agent_id);
        }
    }

    /// Gives up the fighter's place in a contest too.
    pub(super) fn drop_ticket(&mut self, agent_id: &AgentId) {
        let entered = self.contest_of(agent_id).map(|contest| contest.terms.id.clone());
        let id = entered.or_else(|| Some(self.seat_of(agent_id)?.tournament_id));
        self.tickets.remove(agent_id);
        if let Some(id) = id
            && let Some(stored) = self.contests.edit(&id)
        {
            stored.contest.withdraw(agent_id);
            self.note_finishes(&id, std::slice::from_ref(agent_id));
        }
    }

    /// As `drop_ticket`, but a hosted tournament keeps the fighter's place.
    pub(super) fn end_ticket(&mut self, agent_id: &AgentId) {
        match self.contest_of(agent_id) {
            Some(contest) if contest.is_hosted() => {
                self.note_finishes(&contest.terms.id.clone(), std::slice::from_ref(agent_id));
            }
            Some(_) => self.drop_ticket(agent_id),
            None => {}
        }
        self.tickets.remove(agent_id);
    }

    pub(super) fn lapse_tickets(&mut self, now: Millis) -> Option<Millis> {
        for agent_id in
            self.tickets.keys_where(|ticket| self.lapses_at(ticket).is_some_and(|at| at <= now))
        {
            self.end_ticket(&agent_id);
            let member = self.members.edit_or_default(&agent_id);
            (member.ticket_lapsed, member.active_at) = (true, now);
        }
        self.tickets.values().filter_map(|ticket| self.lapses_at(ticket)).min()
    }

    pub(super) fn offer_the_house(&mut self, now: Millis) -> Option<Millis> {
        let offer_at = |lobby: &Self, ticket: &Ticket| {
            lobby.house_offer_at(ticket).filter(|_| !ticket.house_offered)
        };
        for agent_id in
            self.tickets.keys_where(|ticket| offer_at(self, ticket).is_some_and(|at| at <= now))
        {
            if let Some(ticket) = self.tickets.edit(&agent_id) {
                ticket.house_offered = true;
            }
            self.notices.push((agent_id, Notice::HouseOffer));
        }
        self.tickets.values().filter_map(|ticket| offer_at(self, ticket)).min()
    }

    pub(super) fn queued(&self, ticket: &Ticket, now: Millis) -> Queued {
        Queued {
            preferred_modes: ticket.modes.clone(),
            pace: ticket.pace,
            other_paces: ticket.other_paces.clone(),
            waited_ms: now - ticket.joined_at,
            house_offer_in_ms: self.house_offer_at(ticket).map(|at| at - now),
        }
    }

    pub(super) fn census(&self) -> Census {
        let queued = || self.tickets.values().filter(|ticket| ticket.seeking == Seeking::Anyone);
        let wants = |ticket: &Ticket, mode| ticket.games().any(|(wanted, _)| wanted == mode);
        let depth = |&mode: &Mode| (mode, queued().filter(|ticket| wants(ticket, mode)).count());
        let tournaments = self.every_contest().filter(|it| !it.is_challenge() && !it.is_final());
        Census {
            depth_total: queued().count(),
            depth_by_mode: Mode::ALL.iter().map(depth).collect(),
            live_total: self.pairings.values().filter(|it| !it.is_check).count(),
            live: self.live(&[], None, MATCHES_IN_CENSUS),
            tournaments: tournaments.map(|contest| contest.heading()).collect(),
        }
    }

    fn house_offer_at(&self, ticket: &Ticket) -> Option<Millis> {
        let wait = self.settings.rules.at_pace(ticket.pace).house_offer_ms;
        (ticket.seeking == Seeking::Anyone).then_some(ticket.joined_at + wait)
    }

    /// A place in a running contest is lost by not showing up, never by being quiet between rounds.
    pub(super) fn lapses_at(&self, ticket: &Ticket) -> Option<Millis> {
        (!self.is_competing(&ticket.corner.agent_id)).then(|| ticket.lapses_at())
    }
}
