//! Stops the Lobby's time while the arena is away, so that no ticket or invite runs out in an outage.

use super::Lobby;
use crate::game::Millis;
use crate::league::contest::{Contest, INVITE_LIFE, Status};
use crate::objects::pulse::Pulse;

/// A hosted tournament may be open for days, against which an outage does not count.
fn is_filling(contest: &Contest) -> bool {
    contest.status() == Status::Open && !contest.is_hosted()
}

impl Lobby {
    /// Before any deadline is applied.
    pub(super) fn pause_if_away(&mut self, now: Millis) {
        let Some(pulse) = self.pulse.get(&()).filter(|pulse| pulse.was_missed(now)) else { return };
        let away = now - pulse.at;
        for agent_id in self.tickets.keys_where(|_| true) {
            if let Some(ticket) = self.tickets.edit(&agent_id) {
                ticket.joined_at = now.min(ticket.joined_at + away);
                ticket.heard_at = now.min(ticket.heard_at + away).max(ticket.heard_at);
            }
        }
        for id in self.contests.keys_where(|stored| is_filling(&stored.contest)) {
            if let Some(stored) = self.contests.edit(&id) {
                stored.contest.terms.expires_at = stored.contest.terms.expires_at + away;
            }
        }
        self.pulse.remove(&());
    }

    /// After every deadline is applied. Gives the time of the next pulse.
    pub(super) fn beat(&mut self, now: Millis) -> Option<Millis> {
        let tickets = self.tickets.values().filter(|ticket| self.lapses_at(ticket).is_some());
        let is_open = self.every_contest().any(is_filling);
        let clocks = tickets.map(|ticket| ticket.life).chain(is_open.then_some(INVITE_LIFE));
        let Some(fresh) = clocks.min().map(|clock| Pulse::new(now, clock)) else {
            self.pulse.remove(&());
            return None;
        };
        let will_do = |last: &Pulse| now < last.next_at() && last.tolerance <= fresh.tolerance;
        if !self.pulse.get(&()).is_some_and(will_do) {
            self.pulse.insert((), fresh);
        }
        self.pulse.get(&()).map(|pulse| pulse.next_at())
    }
}
