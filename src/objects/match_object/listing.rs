//! Tells the Lobby when a match may be listed. Until both its fighters are answerable for it, one
//! could look its opponent up, and stay away for free.

use super::Errand;
use crate::game::{Match, Millis};
use crate::league::rating;
use crate::objects::retry::Retry;

/// Nothing is stored. If a restart loses the message, the match is listed only once it is over.
pub struct Unlisted(Retry);

impl Unlisted {
    pub fn of(game: &Match) -> Option<Self> {
        rating::can_be_dodged(game).then(|| Self(Retry::default()))
    }

    pub fn run(&mut self, game: &Match, now: Millis, errands: &mut Vec<Errand>) {
        if !rating::can_be_dodged(game) && game.outcome().is_none() && self.0.take(now) {
            errands.push(Errand::List(game.setup().match_id.clone()));
        }
    }
}
