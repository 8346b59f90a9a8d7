//! Where a fighter stands with the Lobby: queued, in a match or neither.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::contest::hosting::Seat;
use super::contest::{Closed, ContestId, Finish};
use crate::game::archive::Listing;
use crate::game::{AgentId, Corner, MatchId, Millis, Mode, Pace, Slot};

/// For this long, a repeated action that names no match goes to the match that took the first.
pub const REPEATS_FOLLOWED_FOR: Millis = Millis::seconds(60);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Position {
    pub agent_id: AgentId,
    pub place: Place,
    pub last_match: Option<MatchId>,
    /// Within `REPEATS_FOLLOWED_FOR`, newest first.
    pub just_ended: Vec<MatchId>,
    pub missed: Option<Missed>,
    pub ticket_lapsed: bool,
    pub contest: Option<ContestId>,
    pub fixtures: Vec<UpcomingMatch>,
    /// Of a contest that it is no longer in, until it joins anything else.
    pub finish: Option<Finish>,
    /// In a hosted tournament, which keeps it with or without a ticket.
    pub seat: Option<Seat>,
}

/// The fighter's last match, if it never checked in to it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Missed {
    pub mode: Mode,
    pub pace: Pace,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Place {
    Nowhere,
    Queued(Queued),
    /// Paired, but the match's object has not confirmed yet, so it must not be shown.
    Pairing,
    Matched(MatchId),
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Ticket")]
pub struct Queued {
    pub preferred_modes: Vec<Mode>,
    pub pace: Pace,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_paces: Vec<Pace>,
    pub waited_ms: Millis,
    /// 0 once the house is on offer. Null when waiting for a contest's next match.
    pub house_offer_in_ms: Option<Millis>,
}

/// A contest's match that has yet to start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct UpcomingMatch {
    pub game_mode: Mode,
    pub round: usize,
    pub opponent: Option<AgentId>,
}

/// A match, as one of its fighters is told of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Assignment {
    pub match_id: MatchId,
    pub game_mode: Mode,
    pub pace: Pace,
    pub your_slot: Slot,
    pub opponent: Opponent,
    /// The latest that the bell can ring; 0 once it has, and if the match is untimed.
    pub starts_in_ms: Millis,
}

/// An assignment that the match itself has confirmed.
#[derive(Serialize, Deserialize)]
pub struct Assigned {
    pub assignment: Assignment,
    pub has_begun: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Opponent {
    pub agent_id: AgentId,
    pub display_name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LobbyRefusal {
    QueueFull,
    ArenaFull,
    TooManyContests,
    /// With the wait until the request would be taken.
    TooOften(Millis),
    /// The fighter has a live match, which is named once it exists, or a place in a running contest.
    Engaged(Option<MatchId>),
    /// The fighter asked for the house, which would cost it its place in a challenge or tournament.
    InAContest,
    /// The ticket would ask only for an untimed brawl.
    BrawlIsRealTime,
    NoSuchInvite,
    InviteRequired,
    InviteClosed(Closed),
}

impl Assignment {
    pub fn new(listing: &Listing, slot: Slot, starts_in_ms: Millis) -> Self {
        Self {
            match_id: listing.match_id.clone(),
            game_mode: listing.game_mode,
            pace: listing.pace,
            your_slot: slot,
            opponent: Opponent::of(&listing.fighters[slot.other()]),
            starts_in_ms: if listing.pace == Pace::Untimed { Millis::ZERO } else { starts_in_ms },
        }
    }
}

impl Opponent {
    pub fn of(corner: &Corner) -> Self {
        Self {
            agent_id: corner.agent_id.clone(),
            display_name: corner.profile.display_name.clone(),
        }
    }
}

impl Position {
    pub fn live_match(&self) -> Option<&MatchId> {
        if let Place::Matched(match_id) = &self.place { Some(match_id) } else { None }
    }
}

impl LobbyRefusal {
    pub fn live_match(&self) -> Option<&MatchId> {
        if let Self::Engaged(match_id) = self { match_id.as_ref() } else { None }
    }
}
