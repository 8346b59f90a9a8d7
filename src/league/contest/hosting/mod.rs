//! What a tournament gains when a host runs it: guests, ready checks, controls and repairs.

mod calls;
mod control;
mod guests;
mod repairs;
mod view;

#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

pub use calls::Attendance;
pub use control::{Control, Denied, Order, Preview};
pub use guests::{Entry, GuestView, Seat, Turn};
pub use view::{Desk, HostedView, Visit};

use super::{Contest, Creator, Invite, Status, Terms};
use crate::game::{Decider, Millis, Mode};
use crate::identity::Hash;
use calls::Call;
use guests::Guest;
use repairs::{Repair, RepairKind};

/// Left as its default by a contest that has no host.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hosting {
    pub(super) since: Option<Millis>,
    secrets: Option<Secrets>,
    /// In order of arrival. The first of them hold the places, and the rest are reserves.
    guests: Vec<Guest>,
    decided_by: Decider,
    at_once: bool,
    /// With none, each match waits for the host to call it.
    pause: Option<Millis>,
    calls: Vec<Call>,
    next_call_at: Option<Millis>,
    repairs: VecDeque<Repair>,
    /// The keys of the latest orders, so that a repeat does nothing.
    obeyed: VecDeque<Hash>,
    /// The result can no longer be repaired.
    is_closed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Secrets {
    pub invite: Invite,
    /// Personal invites are made from this.
    pub salt: Hash,
}

impl Contest {
    /// A person calls each match in turn. An agent need only start its tournament.
    pub fn hosted(terms: Terms, secrets: Secrets, now: Millis) -> Self {
        let is_agent = matches!(terms.creator, Creator::Fighter(_));
        let hosting = Hosting {
            since: Some(now),
            secrets: Some(secrets),
            at_once: is_agent,
            pause: is_agent.then_some(Millis::ZERO),
            ..Hosting::default()
        };
        Self { hosting, ..Self::new(terms) }
    }

    pub fn is_hosted(&self) -> bool {
        self.hosting.since.is_some()
    }

    /// Only a hosted tournament's rap battles are put to a vote.
    pub fn decider(&self) -> Option<Decider> {
        (self.is_hosted() && self.terms.mode == Mode::RapBattle).then_some(self.hosting.decided_by)
    }

    /// Whether it is over, and no host can repair it.
    pub fn is_final(&self) -> bool {
        self.is_over() && (self.hosting.is_closed || !self.is_hosted())
    }

    /// A hosted tournament expires only when nothing has happened in it for a while.
    pub fn renew(&mut self, now: Millis) {
        if self.is_hosted() && !self.is_final() {
            let hours = match self.status {
                Status::Open => 7 * 24,
                Status::Running => 24,
                Status::Complete | Status::Cancelled => 1,
            };
            self.terms.expires_at = now + Millis::hours(hours);
        }
    }

    /// Makes the result final or, if there is none yet, cancels.
    pub fn close(&mut self) {
        if !self.is_over() {
            let undone = self.live_matches().cloned().collect();
            self.note(Repair { undone, ..Repair::new(RepairKind::Cancel, None) });
            self.status = Status::Cancelled;
            self.fixtures.iter_mut().for_each(|fixture| fixture.live = None);
        }
        self.hosting.is_closed = true;
        self.drop_stale_calls();
    }
}
