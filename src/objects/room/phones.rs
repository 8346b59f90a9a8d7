//! A phone in the room: coming in, voting once on each battle, and cheering.

use serde::{Deserialize, Serialize};

use super::{Admitted, Cheered, Room, Voted};
use crate::game::{MatchId, Millis, Pair, Slot};
use crate::identity::Hash;
use crate::league::door::DoorCode;
use crate::present::ApiError;

/// Phones are told to space their cheers so that the whole room sends about one in this time.
const BETWEEN_CHEERS: Millis = Millis(60);
const LEAST_BETWEEN_OWN_CHEERS: Millis = Millis::seconds(1);

/// The hash of a secret that the phone made up. Addresses say nothing, as a whole room has one.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PhoneId(Hash);

/// One row, which each vote replaces.
#[derive(Serialize, Deserialize)]
pub struct Phone {
    pub id: PhoneId,
    last_vote: Option<(MatchId, Slot)>,
    #[serde(skip)]
    quiet_until: Millis,
}

impl PhoneId {
    pub fn parse(secret: &str) -> Result<Self, ApiError> {
        let secret = secret.trim().to_ascii_lowercase();
        let is_secret =
            (32..=64).contains(&secret.len()) && secret.bytes().all(|c| c.is_ascii_hexdigit());
        let wrong = || ApiError::argument("phone", "must be 32 to 64 random hex digits");
        is_secret.then(|| Self(Hash::of("phone", &secret))).ok_or_else(wrong)
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl Phone {
    pub fn vote_on(&self, match_id: &MatchId) -> Option<Slot> {
        self.last_vote.as_ref().filter(|(id, _)| id == match_id).map(|(_, slot)| *slot)
    }
}

impl Room {
    /// `None` if the code is not this room's.
    pub(super) fn admit(
        &mut self,
        code: &DoorCode,
        id: PhoneId,
        now: Millis,
    ) -> Result<Option<Admitted>, ApiError> {
        if !code.opens(&self.state.event, &self.state.secret, now) {
            return Ok(None);
        }
        if !self.phones.contains_key(&id) {
            if !self.state.is_door_open {
                return Err(ApiError::new(403, "door_closed", "The host has closed the door."));
            }
            if self.phones.len() >= self.state.cap {
                return Err(ApiError::new(403, "room_full", "The room is at its host's cap."));
            }
            self.unstored_phones.push(id.clone());
            self.phones.insert(id.clone(), Phone { id, last_vote: None, quiet_until: now });
        }
        Ok(Some(Admitted { tournament_id: self.state.event.clone() }))
    }

    /// The first vote stands, and a repeat is told which that was.
    pub(super) fn vote(
        &mut self,
        id: PhoneId,
        match_id: MatchId,
        slot: Slot,
        now: Millis,
    ) -> Result<Voted, ApiError> {
        let is_open = self.state.closes_at.is_some() && self.uncounted() == Some(&match_id);
        let phone = self.phones.get_mut(&id).ok_or_else(not_admitted)?;
        if let Some(slot) = phone.vote_on(&match_id) {
            return Ok(Voted { slot });
        }
        if !is_open {
            return Err(ApiError::new(409, "vote_not_open", "No vote on that match is open."));
        }
        phone.last_vote = Some((match_id, slot));
        self.unstored_phones.push(id);
        self.add_vote(slot, now);
        Ok(Voted { slot })
    }

    /// A cheer that comes too soon after the phone's last is not heard.
    pub(super) fn cheer(
        &mut self,
        id: &PhoneId,
        taps: Pair<u32>,
        now: Millis,
    ) -> Result<Cheered, ApiError> {
        let pause =
            Millis(BETWEEN_CHEERS.0 * self.phones.len() as u64).max(LEAST_BETWEEN_OWN_CHEERS);
        let phone = self.phones.get_mut(id).ok_or_else(not_admitted)?;
        if phone.quiet_until <= now {
            phone.quiet_until = now + pause;
            self.cheers = Pair::from_fn(|slot| self.cheers[slot].saturating_add(taps[slot]));
        }
        Ok(Cheered { next_in_ms: phone.quiet_until - now })
    }

    /// Their votes in an open ballot go with them.
    pub(super) fn turn_out_phones(&mut self) {
        self.unstored_phones.extend(self.phones.drain().map(|(id, _)| id));
        self.recount();
    }
}

pub fn not_admitted() -> ApiError {
    ApiError::new(403, "not_admitted", "This phone is not in the room. Enter with the door code.")
}
