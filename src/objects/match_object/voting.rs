//! Gets the room's vote for a battle that waits on one.

use super::Errand;
use crate::game::{Match, Millis, Vote};
use crate::league::contest::ContestId;

/// How long the room may hold one question.
const PARKED_FOR: Millis = Millis::seconds(20);
const ANSWER_OVERDUE: Millis = Millis::seconds(5);
/// Long enough for a whole round to take its turns on the screen. The vote then counts as empty.
const GIVE_UP_AFTER: Millis = Millis::hours(2);

/// Nothing is stored. After a restart the room is simply asked again.
#[derive(Default)]
pub struct Voting {
    ask_at: Millis,
}

impl Voting {
    pub fn run(&mut self, game: &mut Match, now: Millis, errands: &mut Vec<Errand>) {
        let Some(since) = game.awaits_vote_since().filter(|_| self.ask_at <= now) else { return };
        let room = (game.setup().billing.as_ref())
            .and_then(|billing| ContestId::parse(&billing.tournament_id).zip(billing.decider));
        let Some((event, decider)) = room.filter(|_| now < since + GIVE_UP_AFTER) else {
            return game.take_vote(Vote::default(), now);
        };
        let (match_id, until) = (game.setup().match_id.clone(), now + PARKED_FOR);
        errands.push(Errand::Count { event, match_id, decider, until });
        self.ask_at = until + ANSWER_OVERDUE;
    }

    pub fn deadline(&self, game: &Match) -> Option<Millis> {
        game.awaits_vote_since().map(|_| self.ask_at)
    }
}
