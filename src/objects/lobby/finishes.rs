//! Seeing entrants out of a contest, and remembering how it ended for each until it joins again.

use super::Lobby;
use super::members::Member;
use crate::game::{AgentId, Millis};
use crate::league::contest::{ContestId, Finish};
use crate::league::queue::Seeking;

impl Lobby {
    /// Removes the tickets of the entrants who have no match left to play.
    pub(super) fn dismiss_the_finished(&mut self, id: &ContestId, now: Millis) {
        let Some(contest) = self.contest(id) else { return };
        let is_over = contest.is_over();
        let mut finished = self.tickets.keys_where(|ticket| {
            let agent_id = &ticket.corner.agent_id;
            matches!(&ticket.seeking, Seeking::Contest(own) if own == id)
                && !contest.is_in(agent_id)
                && contest.seat_of(agent_id).is_none()
        });
        for agent_id in &finished {
            self.tickets.remove(agent_id);
            self.members.edit_or_default(agent_id).active_at = now;
        }
        // The contest is about to leave the Lobby, so those who went earlier get its last word too.
        if is_over {
            let was_in = |member: &Member| member.finish.as_ref().is_some_and(|it| it.is_of(id));
            finished.extend(self.members.keys_where(was_in));
        }
        self.note_finishes(id, &finished);
    }

    pub(super) fn note_finishes(&mut self, id: &ContestId, agents: &[AgentId]) {
        let Some(stored) = self.contests.get(id).filter(|_| !agents.is_empty()) else { return };
        let view = stored.contest.view();
        for agent_id in agents {
            self.members.edit_or_default(agent_id).finish = Some(view.finish_of(agent_id));
            self.woken.insert(agent_id.clone());
        }
    }

    pub(super) fn noted_finish(&self, agent_id: &AgentId) -> Option<&Finish> {
        self.members.get(agent_id)?.finish.as_ref()
    }

    /// As the contest stands now, if it is still here.
    pub(super) fn current_finish(&self, agent_id: &AgentId) -> Option<Finish> {
        let noted = self.noted_finish(agent_id)?;
        Some(match self.contests.get(&noted.heading.tournament_id) {
            Some(stored) => stored.contest.view().finish_of(agent_id),
            None => noted.clone(),
        })
    }
}
