//! What a room is asked, and what its host, its screen and its phones each see of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Room;
use crate::game::archive::Listing;
use crate::game::{MatchId, Millis, Pair, Slot};
use crate::league::contest::ContestId;
use crate::league::door::DoorCode;
use crate::objects::request::Reply;

/// What is left out stays as it is.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Controls {
    /// The most phones that the door lets in. Those who are in stay.
    #[schemars(range(min = 1, max = 2_000))]
    pub cap: Option<usize>,
    pub is_door_open: Option<bool>,
    /// How long a vote stays open, unless every phone has voted sooner.
    #[schemars(range(min = 5, max = 600))]
    pub vote_seconds: Option<u64>,
    pub order: Option<HostAction>,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub enum HostAction {
    CloseVote,
    VoidVote,
    EmptyRoom,
}

/// Where the screen's show has got to.
#[derive(Serialize, Deserialize)]
pub struct Cue {
    pub screen_key: String,
    pub opened_at_ms: Millis,
    pub match_id: Option<MatchId>,
    /// The room has seen the last bar.
    pub is_shown: bool,
}

/// The vote on the match that is showing.
#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Ballot {
    Ahead,
    Open {
        closes_in_ms: Millis,
    },
    #[default]
    Closed,
}

/// All that is public.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct PhoneView {
    /// The match that is on the screen.
    pub showing: Option<Listing>,
    ballot: Ballot,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct ScreenView {
    #[serde(flatten)]
    pub room: PhoneView,
    /// Null while the door is closed or the room is full.
    door_code: Option<DoorCode>,
    join_url: String,
    phones: usize,
    /// How many have voted, but not how: that would sway the rest.
    voted: usize,
    /// For the match that is showing, since it began or the arena restarted.
    cheers: Pair<u32>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct HostView {
    #[serde(flatten)]
    room: PhoneView,
    /// Makes `/tv/{tournament_id}#{screen_key}` the event's own screen.
    screen_key: String,
    is_screen_on: bool,
    join_url: String,
    phones: usize,
    cap: usize,
    is_door_open: bool,
    vote_seconds: u64,
    votes: Pair<u32>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Admitted {
    pub tournament_id: ContestId,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Voted {
    /// The phone's first vote on this match, which is the one that counts.
    pub slot: Slot,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Cheered {
    /// A cheer that comes sooner is not heard.
    pub next_in_ms: Millis,
}

impl Reply for PhoneView {}
impl Reply for HostView {}

impl Room {
    pub(super) fn phone_view(&self, now: Millis) -> PhoneView {
        PhoneView { showing: self.state.showing.clone(), ballot: self.ballot(now) }
    }

    pub(super) fn screen_view(&self, now: Millis) -> ScreenView {
        let admits = self.state.is_door_open && self.phones.len() < self.state.cap;
        ScreenView {
            room: self.phone_view(now),
            door_code: admits.then(|| DoorCode::at(&self.state.event, &self.state.secret, now)),
            join_url: self.state.join_url.clone(),
            phones: self.phones.len(),
            voted: self.voted(),
            cheers: self.cheers,
        }
    }

    pub(super) fn host_view(&self, now: Millis) -> HostView {
        HostView {
            room: self.phone_view(now),
            screen_key: self.screen_key().as_str().into(),
            is_screen_on: self.state.is_screen_on,
            join_url: self.state.join_url.clone(),
            phones: self.phones.len(),
            cap: self.state.cap,
            is_door_open: self.state.is_door_open,
            vote_seconds: self.state.vote_lasts.0 / 1_000,
            votes: self.votes,
        }
    }
}
