//! An event's room as a machine: its door, the phones that came in, their cheers and their votes.
//!
//! The stage runs behind the match, so the event's screen says which match the room is watching,
//! and when the last bar has been shown. The match waits until then, and asks for the count.

mod ballot;
mod message;
mod phones;
mod requests;
mod screen;

use std::collections::{HashMap, VecDeque};

use serde::{Deserialize, Serialize};
use serde_json::to_string as to_json;

pub use message::{Admitted, Cheered, Controls, Cue, HostView, PhoneView, ScreenView, Voted};
pub use phones::PhoneId;
pub use requests::{RoomClient, serve};

use super::machine::{Effects, Machine, Sockets};
use crate::game::archive::Listing;
use crate::game::{MatchId, Millis, Pair, Vote};
use crate::league::contest::ContestId;
use crate::platform::Rows;
use crate::present::ApiError;
use message::HostAction;
use phones::Phone;
use screen::Screen;

/// The tag of phones' sockets.
pub const PHONES: &str = "phones";
/// The topic of the matches that wait for a count.
const COUNTS: &str = "counts";
const STATE: &str = "room";
const PHONE: &str = "phone/";

const DEFAULT_CAP: usize = 1_000;
const DEFAULT_VOTE: Millis = Millis::seconds(20);

/// A room that neither its host nor its screen has called for this long is wiped.
const KEPT_FOR: Millis = Millis::days(30);

/// A room object. It is empty until the event's host first asks for it.
#[derive(Default)]
pub struct RoomObject {
    room: Option<Room>,
    wiped: bool,
}

struct Room {
    state: State,
    /// `state` as it is in storage.
    stored: Option<State>,
    phones: HashMap<PhoneId, Phone>,
    unstored_phones: Vec<PhoneId>,
    /// On the match that is showing. The phones' rows have the same, one by one.
    votes: Pair<u32>,
    /// Never stored.
    cheers: Pair<u32>,
    screen: Screen,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct State {
    event: ContestId,
    /// The door codes and the screen's key come from it.
    secret: String,
    /// Where entrants join, for the screen to show.
    join_url: String,
    cap: usize,
    is_door_open: bool,
    vote_lasts: Millis,
    is_screen_on: bool,
    showing: Option<Listing>,
    /// Only while the vote on `showing` is open.
    closes_at: Option<Millis>,
    /// The latest counts, oldest first, for the matches to collect.
    counted: VecDeque<(MatchId, Vote)>,
    wipe_at: Millis,
}

impl RoomObject {
    pub fn restore(rows: &Rows, now: Millis) -> serde_json::Result<Self> {
        let Some((_, state)) = rows.iter().find(|(key, _)| key == STATE) else {
            return Ok(Self::default());
        };
        let mut room = Room::new(serde_json::from_str(state)?, now);
        for (_, row) in rows.iter().filter(|(key, _)| key.starts_with(PHONE)) {
            let phone: Phone = serde_json::from_str(row)?;
            room.phones.insert(phone.id.clone(), phone);
        }
        room.recount();
        room.allow_for_outage(now);
        room.stored = Some(room.state.clone());
        Ok(Self { room: Some(room), wiped: false })
    }

    pub fn phone_view(&self, now: Millis) -> PhoneView {
        self.room.as_ref().map(|room| room.phone_view(now)).unwrap_or_default()
    }

    /// The room, which is made with `secret` if there is none yet.
    fn open(&mut self, event: ContestId, secret: String, now: Millis) -> &mut Room {
        let state = State {
            event,
            secret,
            join_url: String::new(),
            cap: DEFAULT_CAP,
            is_door_open: true,
            vote_lasts: DEFAULT_VOTE,
            is_screen_on: false,
            showing: None,
            closes_at: None,
            counted: VecDeque::new(),
            wipe_at: now,
        };
        self.room.get_or_insert_with(|| Room::new(state, now))
    }

    fn opened(&mut self, otherwise: fn() -> ApiError) -> Result<&mut Room, ApiError> {
        self.room.as_mut().ok_or_else(otherwise)
    }
}

impl Room {
    fn new(state: State, now: Millis) -> Self {
        let (stored, phones, unstored_phones, votes, cheers) = Default::default();
        Self { state, stored, phones, unstored_phones, votes, cheers, screen: Screen::new(now) }
    }

    fn control(&mut self, join_url: String, controls: Controls, now: Millis) -> HostView {
        self.keep(now);
        self.state.join_url = join_url;
        self.state.cap = controls.cap.unwrap_or(self.state.cap);
        self.state.is_door_open = controls.is_door_open.unwrap_or(self.state.is_door_open);
        self.state.vote_lasts =
            controls.vote_seconds.map_or(self.state.vote_lasts, Millis::seconds);
        match controls.order {
            Some(HostAction::CloseVote) if self.state.closes_at.is_some() => self.close_vote(false),
            Some(HostAction::VoidVote) => self.close_vote(true),
            Some(HostAction::EmptyRoom) => self.turn_out_phones(),
            Some(HostAction::CloseVote) | None => {}
        }
        self.host_view(now)
    }

    /// Puts off the wipe, with at most one write a day.
    fn keep(&mut self, now: Millis) {
        if self.state.wipe_at < now + KEPT_FOR {
            self.state.wipe_at = now + KEPT_FOR + Millis::days(1);
        }
    }
}

impl Machine for RoomObject {
    type Errand = std::convert::Infallible;
    type Report = std::convert::Infallible;

    fn wake(&mut self, now: Millis) {
        let Some(room) = &mut self.room else { return };
        if room.state.closes_at.is_some_and(|at| at <= now) {
            room.close_vote(false);
        }
        room.state.is_screen_on &= now < room.screen.lost_at();
        if room.state.wipe_at <= now {
            *self = Self { room: None, wiped: true };
        }
    }

    fn take_report(&mut self, report: Self::Report, _: Millis) {
        match report {}
    }

    /// A vote needs none: its match is parked here, and wakes the room when the vote is to close.
    fn next_alarm(&self) -> Option<Millis> {
        self.room.as_ref().map(|room| room.state.wipe_at)
    }

    fn effects(
        &mut self,
        sockets: Sockets,
        now: Millis,
    ) -> serde_json::Result<Effects<Self::Errand>> {
        let mut effects = Effects { wipe: std::mem::take(&mut self.wiped), ..Effects::default() };
        let Some(room) = &mut self.room else { return Ok(effects) };
        for id in std::mem::take(&mut room.unstored_phones) {
            let row = room.phones.get(&id).map(to_json).transpose()?;
            effects.writes.push((format!("{PHONE}{}", id.as_str()), row));
        }
        if room.stored.as_ref() != Some(&room.state) {
            room.stored = Some(room.state.clone());
            effects.writes.push((STATE.into(), Some(to_json(&room.state)?)));
            effects.woken.push(COUNTS.into());
            if sockets(PHONES) {
                effects.pushes.push((PHONES.into(), to_json(&room.phone_view(now))?));
            }
        }
        Ok(effects)
    }
}
