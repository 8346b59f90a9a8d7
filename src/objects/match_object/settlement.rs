//! After the result: free the fighters, archive the match, and in the end wipe the object.

use serde::{Deserialize, Serialize};

use super::{Charter, Errand, Release};
use crate::game::archive::Summary;
use crate::game::{Match, Millis};
use crate::league::rating::{self, RatingEffect};
use crate::objects::retry::Retry;

/// How long a settled match goes on answering from its own object.
const LINGER: Millis = Millis::minutes(10);

/// Both errands are safe to repeat, so only the moment when both are done is stored.
#[derive(Default)]
pub struct Settlement {
    released: bool,
    rating: Option<RatingEffect>,
    release: Retry,
    archive: Retry,
    settled: Option<Settled>,
    unstored: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Settled {
    rating: RatingEffect,
    wipe_at: Millis,
}

impl Settlement {
    pub fn finished(rating: RatingEffect) -> Self {
        Self::restore(Settled { rating, wipe_at: Millis(u64::MAX) })
    }

    pub fn restore(settled: Settled) -> Self {
        Self {
            released: true,
            rating: Some(settled.rating),
            settled: Some(settled),
            ..Self::default()
        }
    }

    pub fn rating(&self) -> Option<RatingEffect> {
        self.rating
    }

    pub fn wipe_at(&self) -> Option<Millis> {
        self.settled.map(|settled| settled.wipe_at)
    }

    pub fn run(&mut self, game: &Match, charter: &Charter, now: Millis, errands: &mut Vec<Errand>) {
        if game.outcome().is_none() {
            return;
        }
        if !self.released && self.release.take(now) {
            errands.extend(Release::of(game).map(Errand::Release));
        }
        if charter.is_check {
            self.rating = rating::unrated(game).map(RatingEffect::Unrated);
        }
        if self.rating.is_none() && self.archive.take(now) {
            errands.extend(Summary::of(game).map(|summary| Errand::Archive {
                summary: Box::new(summary),
                archive: Box::new(charter.archive(game)),
                unrated: rating::unrated(game),
            }));
        }
    }

    pub fn deadline(&self, game: &Match) -> Option<Millis> {
        game.outcome()?;
        let owed = [
            (!self.released).then(|| self.release.at()),
            self.rating.is_none().then(|| self.archive.at()),
        ];
        owed.into_iter().flatten().min().or(self.wipe_at())
    }

    pub fn released(&mut self, now: Millis) {
        self.released = true;
        self.close(now);
    }

    pub fn archived(&mut self, rating: RatingEffect, now: Millis) {
        self.rating = Some(rating);
        self.close(now);
    }

    pub fn take_unstored(&mut self) -> Option<Settled> {
        self.settled.filter(|_| std::mem::take(&mut self.unstored))
    }

    fn close(&mut self, now: Millis) {
        if let (true, Some(rating), None) = (self.released, self.rating, self.settled) {
            self.settled = Some(Settled { rating, wipe_at: now + LINGER });
            self.unstored = true;
        }
    }
}
