//! Who has come to a hosted tournament. Each guest has a personal invite, which holds its place
//! whichever fighter comes with it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::repairs::{Repair, RepairKind};
use crate::game::AgentId;
use crate::identity::{Hash, digest};
use crate::league::contest::{Closed, Contest, ContestId, Entrant, Invite, MAX_ENTRANTS, Status};

const MAX_GUESTS: usize = 2 * MAX_ENTRANTS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guest {
    invite: Invite,
    /// None for a guest whose fighter came by the shared invite.
    name: Option<String>,
    fighter: Option<Entrant>,
    /// The guest's own, if that fighter was made with it. It gets the fighter a new key.
    secret: Option<Hash>,
}

/// How a fighter comes to a hosted tournament.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entry {
    pub personal_invite: Option<Invite>,
    /// What the guest added to that invite, if this very call made the fighter.
    pub secret: Option<Hash>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Guest")]
pub struct GuestView {
    /// Whoever has this can take the guest's place.
    pub invite: Invite,
    pub name: String,
    /// Null until a fighter has come with the invite.
    pub agent_id: Option<AgentId>,
    /// It has no place, and can come in as a substitute.
    pub is_reserve: bool,
}

/// A guest's fighter, as it is told how things stand.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seat {
    pub tournament_id: ContestId,
    pub turn: Turn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    Reserve,
    Later,
    Called,
}

impl Guest {
    fn is_of(&self, agent_id: &AgentId) -> bool {
        self.fighter.as_ref().is_some_and(|fighter| &fighter.agent_id == agent_id)
    }
}

impl Contest {
    /// Adds a guest, once for each `token`, and gives its invite.
    pub fn invite_guest(&mut self, name: Option<String>, token: &str) -> Result<Invite, Closed> {
        let salt = self.hosting.secrets.as_ref().ok_or(Closed::Started)?.salt.as_str();
        let invite = Invite::personal(&self.terms.id, digest("guest", &format!("{salt}:{token}")));
        if self.guest(&invite).is_none() {
            self.check_room_for_guest()?;
            let guest = Guest { invite: invite.clone(), name, fighter: None, secret: None };
            self.hosting.guests.push(guest);
            self.seat_guests();
        }
        Ok(invite)
    }

    pub(in crate::league::contest) fn welcomes(
        &self,
        agent_id: &AgentId,
        entry: &Entry,
    ) -> Result<(), Closed> {
        let own = self.hosting.guests.iter().find(|guest| guest.is_of(agent_id));
        match (own, &entry.personal_invite) {
            (Some(own), Some(other)) if own.invite != *other => Err(Closed::HasPlace),
            (Some(_), _) => Ok(()),
            (None, Some(invite)) => match self.guest(invite).ok_or(Closed::Revoked)?.agent_id {
                Some(last) if self.is_playing(&last) => Err(Closed::InPlay),
                _ if self.is_final() => Err(Closed::Started),
                _ => Ok(()),
            },
            (None, None) => self.check_room_for_guest(),
        }
    }

    /// For a fighter that `admits` lets in. Coming twice is coming once. `lot` is new each time.
    pub fn welcome(&mut self, agent_id: &AgentId, display_name: &str, entry: &Entry, lot: u64) {
        if self.is_guest(agent_id) {
            return self.rename(agent_id, display_name);
        }
        let invite = entry.personal_invite.clone();
        let invite = invite.or_else(|| self.invite_guest(None, &lot.to_string()).ok());
        let Some(guest) =
            self.hosting.guests.iter_mut().find(|it| Some(&it.invite) == invite.as_ref())
        else {
            return;
        };
        let fighter = Entrant::new(agent_id, display_name);
        let replaced = guest.fighter.replace(fighter.clone()).map(|last| last.agent_id);
        guest.secret = entry.secret.clone();
        if let Some(seed) = replaced.as_ref().and_then(|last| self.seed_of(last)) {
            self.seat(seed, &fighter);
            if self.status != Status::Open {
                let repair = Repair::new(RepairKind::Substitute, Some(agent_id.clone()));
                self.note(Repair { replaced, ..repair });
            }
        }
        self.seat_guests();
    }

    fn check_room_for_guest(&self) -> Result<(), Closed> {
        let has_room = !self.is_over() && self.hosting.guests.len() < MAX_GUESTS;
        has_room.then_some(()).ok_or(Closed::Started)
    }

    pub fn guest(&self, invite: &Invite) -> Option<GuestView> {
        let (arrival, guest) =
            self.hosting.guests.iter().enumerate().find(|(_, guest)| &guest.invite == invite)?;
        Some(self.guest_view(arrival, guest))
    }

    /// Whether this guest's fighter was made with this secret.
    pub(super) fn was_made_with(&self, invite: &Invite, secret: &Hash) -> bool {
        let guest = self.hosting.guests.iter().find(|guest| &guest.invite == invite);
        guest.and_then(|guest| guest.secret.as_ref()).is_some_and(|own| own.is_same_as(secret))
    }

    /// The guests' fighters, reserves too.
    pub fn guests(&self) -> impl Iterator<Item = &AgentId> {
        self.hosting.guests.iter().filter_map(|guest| Some(&guest.fighter.as_ref()?.agent_id))
    }

    pub fn is_guest(&self, agent_id: &AgentId) -> bool {
        self.guests().any(|guest| guest == agent_id)
    }

    /// If the fighter is a guest who may yet be called.
    pub fn seat_of(&self, agent_id: &AgentId) -> Option<Seat> {
        let turn = match self.seed_of(agent_id) {
            _ if self.is_over() || !self.is_guest(agent_id) => return None,
            None => Turn::Reserve,
            Some(seed) if self.is_called(seed) => Turn::Called,
            Some(_) => self.is_in(agent_id).then_some(Turn::Later)?,
        };
        Some(Seat { tournament_id: self.terms.id.clone(), turn })
    }

    pub(super) fn guest_views(&self) -> Vec<GuestView> {
        let guests = self.hosting.guests.iter().enumerate();
        guests.map(|(arrival, guest)| self.guest_view(arrival, guest)).collect()
    }

    pub(super) fn reserve(&self, agent_id: &AgentId) -> Option<Entrant> {
        let guest = self.hosting.guests.iter().find(|guest| guest.is_of(agent_id))?;
        guest.fighter.clone().filter(|_| self.seed_of(agent_id).is_none())
    }

    /// A seat keeps its seed and its results, and stays withdrawn if it was.
    pub(super) fn seat(&mut self, seed: usize, fighter: &Entrant) {
        if let Some(entrant) = self.entrants.get_mut(seed) {
            *entrant = Entrant { withdrawn: entrant.withdrawn, ..fighter.clone() };
        }
    }

    pub(in crate::league::contest) fn rename_guest(&mut self, agent_id: &AgentId, name: &str) {
        let fighters = self.hosting.guests.iter_mut().filter_map(|guest| guest.fighter.as_mut());
        for fighter in fighters.filter(|fighter| &fighter.agent_id == agent_id) {
            fighter.display_name = name.into();
        }
    }

    /// For a fighter with no seat in a bracket. Its personal invite ends with it.
    pub(in crate::league::contest) fn see_out(&mut self, agent_id: &AgentId) {
        self.hosting.guests.retain(|guest| !guest.is_of(agent_id));
        self.entrants.retain(|entrant| &entrant.agent_id != agent_id);
        self.seat_guests();
    }

    pub(super) fn revoke(&mut self, invite: &Invite) {
        self.hosting.guests.retain(|guest| &guest.invite != invite);
        self.seat_guests();
    }

    /// At the start, a guest whose fighter has not come gives way to one whose has.
    pub(super) fn seat_those_who_came(&mut self) {
        self.hosting.guests.sort_by_key(|guest| guest.fighter.is_none());
        self.seat_guests();
    }

    /// The places that neither a guest nor a house fighter holds.
    pub(super) fn free_places(&self) -> usize {
        let house = self.entrants.iter().filter(|entrant| entrant.is_house()).count();
        self.size().saturating_sub(self.hosting.guests.len() + house)
    }

    /// Before the start, the earliest guests have the places, and house fighters give way to them.
    pub(super) fn seat_guests(&mut self) {
        if self.status != Status::Open {
            return;
        }
        let (size, guests) = (self.size(), &self.hosting.guests);
        let placed = Vec::from_iter(guests.iter().take(size).filter_map(|it| it.fighter.as_ref()));
        let mut for_house = size.saturating_sub(guests.len());
        self.entrants.retain(|entrant| match entrant.is_house() {
            true => for_house.checked_sub(1).map(|left| for_house = left).is_some(),
            false => placed.iter().any(|fighter| fighter.agent_id == entrant.agent_id),
        });
        for fighter in placed {
            if !self.entrants.iter().any(|entrant| entrant.agent_id == fighter.agent_id) {
                self.entrants.push(fighter.clone());
            }
        }
    }

    fn guest_view(&self, arrival: usize, guest: &Guest) -> GuestView {
        let fighter = guest.fighter.as_ref();
        let name = guest.name.as_ref().or(fighter.map(|fighter| &fighter.display_name));
        GuestView {
            invite: guest.invite.clone(),
            name: name.cloned().unwrap_or_default(),
            agent_id: fighter.map(|fighter| fighter.agent_id.clone()),
            is_reserve: match self.status {
                Status::Open => arrival >= self.size(),
                _ => fighter.is_none_or(|fighter| self.seed_of(&fighter.agent_id).is_none()),
            },
        }
    }
}
