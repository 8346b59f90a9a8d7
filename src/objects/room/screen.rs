//! The event's screen, which alone is told the door code, and which says what the room is watching.

use super::{Cue, Room, ScreenView};
use crate::game::archive::Listing;
use crate::game::{Millis, Pair};
use crate::identity::Hash;
use crate::present::ApiError;

/// A browser may run a hidden tab's timers only once a minute.
const LOST_AFTER: Millis = Millis::seconds(75);
/// Of several screens the newest leads, until it has been silent for this long.
const LEADS_FOR: Millis = Millis::seconds(5);

/// The screen that leads.
pub struct Screen {
    opened_at: Millis,
    heard_at: Millis,
}

impl Screen {
    /// After a restart, a screen that was on has its full time to call again.
    pub fn new(now: Millis) -> Self {
        Self { opened_at: Millis::ZERO, heard_at: now }
    }

    pub fn lost_at(&self) -> Millis {
        self.heard_at + LOST_AFTER
    }
}

impl Room {
    pub(super) fn screen_key(&self) -> Hash {
        Hash::of("screen key", &self.state.secret)
    }

    /// `listing` is that of the cue's match. Without it, the room cannot turn to a new one.
    pub(super) fn follow(
        &mut self,
        cue: &Cue,
        listing: Option<Listing>,
        now: Millis,
    ) -> Result<ScreenView, ApiError> {
        let hash = |key| Hash::of("screen", key);
        if !hash(cue.screen_key.trim()).is_same_as(&hash(self.screen_key().as_str())) {
            return Err(wrong_screen_key());
        }
        if self.screen.opened_at <= cue.opened_at_ms || self.screen.heard_at + LEADS_FOR <= now {
            self.screen = Screen { opened_at: cue.opened_at_ms, heard_at: now };
            self.state.is_screen_on = true;
            self.keep(now);
            if !self.is_showing(cue) && self.state.closes_at.is_none() {
                (self.state.showing, self.cheers) = (listing, Pair::default());
                self.recount();
            }
            if self.is_showing(cue) && cue.is_shown {
                self.open_vote(now);
            }
        }
        Ok(self.screen_view(now))
    }

    fn is_showing(&self, cue: &Cue) -> bool {
        self.state.showing.as_ref().map(|listing| &listing.match_id) == cue.match_id.as_ref()
    }
}

pub fn wrong_screen_key() -> ApiError {
    ApiError::new(403, "wrong_screen_key", "`screen_key` is not the one that the host is given.")
}
