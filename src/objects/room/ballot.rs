//! The vote on the match that is showing: when it opens and closes, and what a match is told.

use super::Room;
use super::message::Ballot;
use crate::game::{Decider, MatchId, Millis, Pair, Slot, Vote};

/// Once every phone has voted, the rest of the time is cut to this.
const LAST_CALL: Millis = Millis::seconds(3);
/// More than can be waiting to collect theirs, even when a whole round is played at once.
const COUNTS_KEPT: usize = 40;

impl Room {
    /// With nobody to vote, it closes at once.
    pub(super) fn open_vote(&mut self, now: Millis) {
        if self.state.closes_at.is_none() && self.uncounted().is_some() {
            let time = if self.phones.is_empty() { Millis::ZERO } else { self.state.vote_lasts };
            self.state.closes_at = Some(now + time);
        }
    }

    pub(super) fn add_vote(&mut self, slot: Slot, now: Millis) {
        self.votes[slot] += 1;
        if self.voted() == self.phones.len() {
            self.state.closes_at = self.state.closes_at.min(Some(now + LAST_CALL));
        }
    }

    pub(super) fn close_vote(&mut self, is_void: bool) {
        self.state.closes_at = None;
        if let Some(match_id) = self.uncounted().cloned() {
            self.note_count(match_id, Vote { votes: self.votes, is_void });
        }
    }

    /// A room is read from storage in mid-vote only after a restart, which took the phones' time.
    pub(super) fn allow_for_outage(&mut self, now: Millis) {
        if let Some(closes_at) = &mut self.state.closes_at
            && self.votes.a + self.votes.b < self.phones.len() as u32
        {
            *closes_at = now + self.state.vote_lasts;
        }
    }

    pub(super) fn recount(&mut self) {
        let showing = self.state.showing.as_ref().map(|listing| &listing.match_id);
        let votes = self.phones.values().filter_map(|phone| phone.vote_on(showing?));
        self.votes = Pair::from_fn(|slot| votes.clone().filter(|&it| it == slot).count() as u32);
    }

    /// The next instant at which a count that a match must wait for could be ready by itself.
    pub(super) fn awaits_count(&self, match_id: &MatchId, decider: Decider) -> Option<Millis> {
        let uncounted = self.uncounted();
        if let Some(closes_at) = self.state.closes_at.filter(|_| uncounted == Some(match_id)) {
            return Some(closes_at);
        }
        // A battle waits its turn on the screen only if the room is to decide it.
        let is_passed_over =
            decider == Decider::Judge && uncounted.is_some_and(|it| it != match_id);
        let will_be_shown = self.state.is_screen_on && !is_passed_over;
        (will_be_shown && self.count_of(match_id).is_none()).then(|| self.screen.lost_at())
    }

    /// `None` while the match must wait. A battle that the room will not see gets an empty vote.
    pub(super) fn count(&mut self, match_id: MatchId, decider: Decider) -> Option<Vote> {
        if self.awaits_count(&match_id, decider).is_none() && self.count_of(&match_id).is_none() {
            self.note_count(match_id.clone(), Vote::default());
        }
        self.count_of(&match_id)
    }

    pub(super) fn ballot(&self, now: Millis) -> Ballot {
        match (self.state.closes_at, self.uncounted()) {
            (Some(at), _) => Ballot::Open { closes_in_ms: at - now },
            (None, Some(_)) => Ballot::Ahead,
            (None, None) => Ballot::Closed,
        }
    }

    pub(super) fn voted(&self) -> usize {
        (self.votes.a + self.votes.b) as usize
    }

    /// The match that is showing, until its vote is counted.
    pub(super) fn uncounted(&self) -> Option<&MatchId> {
        let showing = &self.state.showing.as_ref()?.match_id;
        self.count_of(showing).is_none().then_some(showing)
    }

    fn count_of(&self, match_id: &MatchId) -> Option<Vote> {
        self.state.counted.iter().find(|(id, _)| id == match_id).map(|(_, vote)| *vote)
    }

    fn note_count(&mut self, match_id: MatchId, vote: Vote) {
        if self.state.counted.len() == COUNTS_KEPT {
            self.state.counted.pop_front();
        }
        self.state.counted.push_back((match_id, vote));
    }
}
