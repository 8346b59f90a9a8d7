//! A hosted tournament as everyone may see it, and as its host does.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::repairs::Repair;
use super::{Attendance, GuestView, Turn};
use crate::game::{AgentId, Decider, MatchId, Millis};
use crate::league::contest::{Contest, ContestPage, Heading, Invite};

const UP_NEXT: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Hosted")]
pub struct HostedView {
    /// For the battles that start from now on.
    pub decided_by: Decider,
    pub at_once: bool,
    /// Between matches. Null if each waits for the host to call it.
    pub pause_seconds: Option<u64>,
    pub next_call_at_ms: Option<Millis>,
    /// Each of these starts when both its fighters are ready.
    pub called: Vec<Meeting>,
    /// The next few that can be called.
    pub up_next: Vec<Meeting>,
    /// Those who are calling now, and the house's fighters.
    pub present: Vec<AgentId>,
    /// Oldest first.
    pub repairs: Vec<Repair>,
    /// Whether the result can no longer be repaired.
    pub is_closed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Meeting {
    /// Its number.
    pub fixture: usize,
    pub round: usize,
    pub fighters: [AgentId; 2],
    pub ready: [bool; 2],
}

/// All that the host's page shows.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Desk {
    pub tournament: ContestPage,
    /// Shared by all who enter.
    pub invite: Invite,
    /// In order of arrival.
    pub guests: Vec<GuestView>,
    /// Those who can be reinstated.
    pub absentees: Vec<AgentId>,
}

/// All that the join page shows.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Visit {
    pub tournament: Heading,
    /// Only for a personal invite, as are the rest.
    pub guest: Option<GuestView>,
    /// Null until a fighter has come, and when it has no match left.
    pub turn: Option<Turn>,
    pub is_up_next: bool,
    /// The invite ends in the guest's own secret, and made the fighter. With it and no key,
    /// `join_match` gives that fighter a new key, unless an account has claimed it.
    pub made_fighter: bool,
    pub live_match_id: Option<MatchId>,
}

impl Contest {
    /// None for a personal invite that holds no place.
    pub fn visit(&self, invite: &Invite) -> Option<Visit> {
        let (invite, secret) = invite.split_secret();
        let guest = if invite.is_personal() { Some(self.guest(&invite)?) } else { None };
        let agent_id = guest.as_ref().and_then(|guest| guest.agent_id.as_ref());
        let next = self.uncalled().into_iter().next();
        Some(Visit {
            tournament: self.heading(),
            turn: agent_id.and_then(|it| self.seat_of(it)).map(|seat| seat.turn),
            is_up_next: next.zip(agent_id).is_some_and(|((_, pair), it)| pair.contains(it)),
            made_fighter: secret.is_some_and(|secret| self.was_made_with(&invite, &secret)),
            live_match_id: agent_id.and_then(|it| self.live_match_of(it)).cloned(),
            guest: guest.clone(),
        })
    }

    pub fn desk(&self, attendance: &Attendance) -> Option<Desk> {
        let view = self.view_with(attendance);
        let absent = (0..self.entrants.len()).filter(|&seed| self.is_absentee(seed));
        Some(Desk {
            invite: self.hosting.secrets.as_ref()?.invite.clone(),
            tournament: view.long_page(),
            guests: self.guest_views(),
            absentees: absent.filter_map(|seed| self.agent(Some(seed))).collect(),
        })
    }

    pub(in crate::league::contest) fn hosted_view(&self, attendance: &Attendance) -> HostedView {
        let meeting = |(place, fighters): (usize, [AgentId; 2])| {
            let since = self.called_at(place).unwrap_or_default();
            Meeting {
                fixture: place + 1,
                round: self.fixtures.get(place).map_or(0, |fixture| fixture.round),
                ready: fighters.each_ref().map(|it| attendance.has_answered(it, since)),
                fighters,
            }
        };
        let called = self.ready_pairs().into_iter().filter(|it| self.called_at(it.0).is_some());
        let house = self.entrants().filter(|agent_id| agent_id.house_slug().is_some());
        let present = attendance.heard_at.keys().chain(house);
        HostedView {
            decided_by: self.hosting.decided_by,
            at_once: self.hosting.at_once,
            pause_seconds: self.hosting.pause.map(|pause| pause.0 / 1_000),
            next_call_at_ms: self.hosting.next_call_at,
            called: called.map(meeting).collect(),
            up_next: self.uncalled().into_iter().take(UP_NEXT).map(meeting).collect(),
            present: present
                .filter(|it| attendance.has_answered(it, Millis::ZERO))
                .cloned()
                .collect(),
            repairs: self.hosting.repairs.iter().cloned().collect(),
            is_closed: self.hosting.is_closed,
        }
    }
}
