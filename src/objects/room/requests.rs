//! Every request that a room takes.

use std::rc::Rc;

use super::phones::not_admitted;
use super::screen::wrong_screen_key;
use super::{
    Admitted, COUNTS, Cheered, Controls, Cue, HostView, PhoneId, PhoneView, RoomObject, ScreenView,
    Voted,
};
use crate::game::archive::Listing;
use crate::game::{Decider, MatchId, Millis, Pair, Slot, Vote};
use crate::league::contest::ContestId;
use crate::league::door::DoorCode;
use crate::objects::Host;
use crate::objects::request::{self, requests};
use crate::platform::{Address, Fault, ObjectPlatform, Platform};
use crate::present::ApiError;

requests! { RoomClient => host: RoomObject;
    /// The caller has checked that this comes from the event's host.
    fn control(event: ContestId, join_url: String, controls: Controls) -> HostView {
        let secret = const_hex::encode(host.object().platform().random()?);
        let control = |object: &mut RoomObject, now| {
            object.open(event, secret, now).control(join_url, controls, now)
        };
        host.step(control).await
    }

    fn follow(cue: Cue, listing: Option<Listing>) -> Result<ScreenView, ApiError> {
        host.step(|object, now| object.opened(wrong_screen_key)?.follow(&cue, listing, now)).await
    }

    fn view() -> PhoneView {
        host.step(|object, now| object.phone_view(now)).await
    }

    /// `None` if the code is not this room's.
    fn admit(code: DoorCode, phone: PhoneId) -> Result<Option<Admitted>, ApiError> {
        let admit = |object: &mut RoomObject, now| {
            object.room.as_mut().map_or(Ok(None), |room| room.admit(&code, phone, now))
        };
        host.step(admit).await
    }

    fn vote(phone: PhoneId, match_id: MatchId, slot: Slot) -> Result<Voted, ApiError> {
        host.step(|object, now| object.opened(not_admitted)?.vote(phone, match_id, slot, now)).await
    }

    fn cheer(phone: PhoneId, taps: Pair<u32>) -> Result<Cheered, ApiError> {
        host.step(|object, now| object.opened(not_admitted)?.cheer(&phone, taps, now)).await
    }

    /// A battle's vote, or `None` if it has not been counted by `until`.
    fn count(match_id: MatchId, decider: Decider, until: Millis) -> Option<Vote> {
        let next_look = |object: &RoomObject, _| {
            Some(object.room.as_ref()?.awaits_count(&match_id, decider)?.min(until))
        };
        host.step(|_, _| ()).await?;
        host.park(COUNTS, next_look).await?;
        let count = |object: &mut RoomObject, _| {
            object.room.as_mut().map_or(Some(Vote::default()), |room| room.count(match_id, decider))
        };
        host.step(count).await
    }
}

impl<'a, P> RoomClient<'a, P> {
    pub fn new(platform: &'a P, event: &'a ContestId) -> Self {
        Self(platform, Address::Room(event))
    }
}
