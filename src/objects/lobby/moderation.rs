//! What the Lobby does for the operator: hiding a fighter's profile, and deleting old matches.

use super::{Errand, Lobby};
use crate::game::text::HIDDEN;
use crate::game::{AgentId, MatchId, Millis, Profile};
use crate::league::contest::{Contest, ContestId};
use crate::platform::LogEvent;

const PRUNE_EVERY: Millis = Millis::hours(1);
/// Between two batches, so that a long backlog leaves the database free for play.
const PRUNE_PAUSE: Millis = Millis::seconds(2);

impl Lobby {
    pub(super) fn hide(&mut self, agent_id: &AgentId) -> Vec<MatchId> {
        if let Some(ticket) = self.tickets.edit(agent_id) {
            ticket.corner.profile = Profile::hidden();
        }
        let is_in = |it: &Contest| it.entrants().chain(it.guests()).any(|id| id == agent_id);
        for id in self.contests.keys_where(|stored| is_in(&stored.contest)) {
            if let Some(stored) = self.contests.edit(&id) {
                stored.contest.rename(agent_id, HIDDEN);
            }
        }
        let Some(member) = self.members.get(agent_id) else { return Vec::new() };
        if let Some(pairing) = member.live.as_ref().and_then(|live| self.pairings.edit(live)) {
            pairing.hide(agent_id);
        }
        member.matches()
    }

    pub(super) fn hide_contest(&mut self, id: &ContestId) {
        let Some(stored) = self.contests.edit(id) else { return };
        stored.contest.terms.name = None;
        if stored.contest.is_hosted() {
            stored.contest.close();
        }
    }

    pub(super) fn prune(&mut self, now: Millis) -> Option<Millis> {
        let keep = self.settings.keep_matches?;
        if self.prune_at <= now {
            self.effects.errands.push(Errand::Prune { before: now - keep });
            self.prune_at = now.next_multiple_after(PRUNE_EVERY);
        }
        Some(self.prune_at)
    }

    pub(super) fn pruned(&mut self, count: usize, now: Millis) {
        self.effects.log.push(LogEvent::MatchesPruned { count });
        self.prune_at = now + PRUNE_PAUSE;
    }
}
