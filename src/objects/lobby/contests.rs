//! Running challenges and tournaments. Entry is a fighter's one ticket, so between rounds it is
//! simply queued, and its matches arrive as ordinary assignments.

use serde::{Deserialize, Serialize};

use super::pairing::Booking;
use super::{Errand, JoinOptions, Joiner, Lobby, Rejection};
use crate::game::{AgentId, Millis, Unrated};
use crate::house;
use crate::league::contest::{Contest, ContestId, Heading, Status, Terms};
use crate::league::position::{LobbyRefusal, UpcomingMatch};
use crate::league::queue::Seeking;
use crate::objects::retry::Retry;

const SCHEDULE_LENGTH: usize = 5;

/// A contest stays here until the database has its result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredContest {
    pub contest: Contest,
    #[serde(skip)]
    archive: Retry,
}

pub fn fixtures(contest: &Contest, agent_id: &AgentId) -> Vec<UpcomingMatch> {
    let fixture =
        |(round, opponent)| UpcomingMatch { game_mode: contest.terms.mode, round, opponent };
    contest.schedule(agent_id).take(SCHEDULE_LENGTH).map(fixture).collect()
}

impl Lobby {
    pub(super) fn contest(&self, id: &ContestId) -> Option<&Contest> {
        self.contests.get(id).map(|stored| &stored.contest)
    }

    pub(super) fn every_contest(&self) -> impl Iterator<Item = &Contest> + Clone {
        self.contests.values().map(|stored| &stored.contest)
    }

    pub(super) fn keep_contest(&mut self, contest: Contest) {
        let id = contest.terms.id.clone();
        self.contests.insert(id, StoredContest { contest, archive: Retry::default() });
    }

    /// The one that the fighter's ticket is for.
    pub(super) fn contest_of(&self, agent_id: &AgentId) -> Option<&Contest> {
        let Seeking::Contest(id) = &self.tickets.get(agent_id)?.seeking else { return None };
        self.contest(id)
    }

    pub(super) fn is_ticket_for(&self, agent_id: &AgentId, id: &ContestId) -> bool {
        self.contest_of(agent_id).is_some_and(|contest| contest.terms.id == *id)
    }

    pub(super) fn is_competing(&self, agent_id: &AgentId) -> bool {
        self.contest_of(agent_id).is_some_and(|contest| contest.status() == Status::Running)
    }

    /// Whoever makes a challenge enters it. Whoever makes a tournament need not.
    pub(super) fn open_contest(
        &mut self,
        creator: Joiner,
        terms: Terms,
        now: Millis,
    ) -> Result<Heading, Rejection> {
        let (id, contest) = (terms.id.clone(), Contest::new(terms));
        self.admit(&creator, now)?;
        if !self.contests.contains_key(&id) {
            self.check_is_new(&contest.terms, now)?;
            let is_challenge = contest.is_challenge();
            if is_challenge {
                self.check_free_for(&creator.corner.agent_id)?;
            } else {
                self.check_room_for_tournament(&contest)?;
            }
            self.keep_contest(contest);
            if is_challenge {
                self.enter_contest(&creator, &id, &JoinOptions::default(), now)?;
            }
        }
        Ok(self.contests.get(&id).ok_or(LobbyRefusal::NoSuchInvite)?.contest.heading())
    }

    pub(super) fn enter_contest(
        &mut self,
        joiner: &Joiner,
        id: &ContestId,
        asked: &JoinOptions,
        now: Millis,
    ) -> Result<(), LobbyRefusal> {
        let agent_id = &joiner.corner.agent_id;
        let contest = self.contest(id).ok_or(LobbyRefusal::NoSuchInvite)?;
        contest.admits(agent_id, &asked.entry).map_err(LobbyRefusal::InviteClosed)?;
        let options = JoinOptions {
            modes: Some(vec![contest.terms.mode]),
            pace: Some(contest.terms.pace),
            other_paces: Some(Vec::new()),
            seeking: Some(Seeking::Contest(id.clone())),
            life: asked.life,
            ..JoinOptions::default()
        };
        let is_playing_here = contest.is_hosted() && contest.is_playing(agent_id);
        if !self.is_ticket_for(agent_id, id) && !is_playing_here {
            self.check_free_for(agent_id)?;
            self.end_ticket(agent_id);
        }
        self.write_ticket(joiner, options, now)?;
        if let Some(stored) = self.contests.edit(id) {
            let (contest, name) = (&mut stored.contest, &joiner.corner.profile.display_name);
            match contest.is_hosted() {
                true => contest.welcome(agent_id, name, &asked.entry, self.rng.u64(..)),
                false => contest.enter(agent_id, name),
            }
        }
        Ok(())
    }

    /// A contest's id is public, so it lets in only a fighter who has entered by the invite before.
    pub(super) fn check_was_invited(
        &self,
        agent_id: &AgentId,
        id: &ContestId,
    ) -> Result<(), LobbyRefusal> {
        let was_invited = match self.hosted(id) {
            Some(contest) => contest.is_guest(agent_id),
            None => {
                self.is_ticket_for(agent_id, id)
                    || self.noted_finish(agent_id).is_some_and(|finish| finish.is_of(id))
            }
        };
        was_invited.then_some(()).ok_or(LobbyRefusal::InviteRequired)
    }

    pub(super) fn run_contests(&mut self, now: Millis) -> Option<Millis> {
        let is_expired = |it: &StoredContest| it.contest.deadline().is_some_and(|at| at <= now);
        for id in self.contests.keys_where(is_expired) {
            if let Some(stored) = self.contests.edit(&id) {
                stored.contest.expire();
            }
        }
        for id in self.contests.changed().cloned().collect::<Vec<_>>() {
            if let Some(stored) = self.contests.edit(&id) {
                stored.contest.renew(now);
            }
            self.void_dropped_matches(&id);
            self.dismiss_the_finished(&id, now);
        }
        for id in self.contests.keys_where(|stored| stored.contest.has_calling_to_do(now)) {
            if let Some(stored) = self.contests.edit(&id) {
                stored.contest.call_if_due(now);
            }
        }
        for id in self.contests.keys_where(|stored| stored.contest.status() == Status::Running) {
            self.start_fixtures(&id, now);
        }
        let deadlines =
            self.contests.edit_all_unstored().filter_map(|StoredContest { contest, archive }| {
                if contest.is_final() && archive.take(now) {
                    self.effects.errands.push(Errand::ArchiveContest(Box::new(contest.view())));
                }
                let archive_at = contest.is_final().then(|| archive.at());
                [contest.deadline(), contest.next_call_at(), archive_at].into_iter().flatten().min()
            });
        deadlines.min()
    }

    fn start_fixtures(&mut self, id: &ContestId, now: Millis) {
        let Some(StoredContest { contest, .. }) = self.contests.get(id) else { return };
        let (mode, pace) = (contest.terms.mode, contest.terms.pace);
        let why_unrated =
            if contest.is_challenge() { Unrated::Challenge } else { Unrated::Tournament };
        let billed =
            |(fixture, agents)| (fixture, agents, contest.lot(fixture), contest.billing(fixture));
        for (fixture, agents, lot, billing) in Vec::from_iter(
            contest.starting_pairs(&self.attendance(contest, now)).into_iter().map(billed),
        ) {
            let corners = agents.map(|agent_id| match agent_id.house_slug() {
                Some(slug) => house::find(slug).map(house::Fighter::corner),
                None => self.tickets.get(&agent_id).map(|ticket| ticket.corner.clone()),
            });
            let ([Some(first), Some(second)], true) = (corners, self.has_room_for_a_match()) else {
                continue;
            };
            let booking = Booking {
                corners: [first, second],
                mode,
                pace,
                lot,
                contest: Some((id.clone(), why_unrated, billing)),
            };
            let match_id = self.book(booking, now);
            if let Some(stored) = self.contests.edit(id) {
                stored.contest.begin(fixture, match_id.clone());
            }
        }
    }

    /// A place in the queue, or in a contest that has not begun, is no obstacle: it is given up.
    fn check_free_for(&self, agent_id: &AgentId) -> Result<(), LobbyRefusal> {
        let live = self.members.get(agent_id).and_then(|member| member.live.as_ref());
        if live.is_some() || self.is_competing(agent_id) {
            return Err(LobbyRefusal::Engaged(
                live.filter(|live| self.is_confirmed(live)).cloned(),
            ));
        }
        self.check_room_for(agent_id)
    }
}
