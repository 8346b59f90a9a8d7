//! What the Lobby is sent, and what it sends.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::arena::archive::Listing;
use crate::arena::ring::{Charter, Release};
use crate::game::{AgentId, Corner, MatchId, Millis, Mode, Pace};
use crate::league::contest::{Closed, ContestId, ContestView, Heading, Terms};
use crate::league::credentials::{Caller, Denial, Hash, Revocation, Session};
use crate::league::queue::Seeking;
use crate::league::region::Region;

/// Each of these is safe to repeat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    Join(Box<Entrant>, Wish),
    /// Where the caller stands, once it is paired or `until` has come.
    Stand {
        caller: Caller,
        route: Option<Session>,
        until: Millis,
    },
    Leave(Caller),
    Open(Box<Entrant>, Terms),
    /// A fighter's profile has changed.
    Refresh(Corner),
    Route(AgentId, Session),
    Release(Release),
    /// Answered with the matches that may hold the fighter's credentials too.
    Revoke(AgentId, Revocation),
    /// Hides a fighter's profile. Answered with the matches that may hold a copy too.
    Hide(AgentId),
    /// Answered with a live match between two house fighters.
    Exhibit(Mode),
    Census,
    Contest(ContestId),
}

/// A fighter as the database has just described it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    pub corner: Corner,
    pub ratings: BTreeMap<Mode, f64>,
    pub key_hash: Hash,
    pub key_epoch: u32,
    /// A session that is bound to this fighter.
    pub session: Option<Session>,
    pub region: Option<Region>,
}

/// What a join asks for. Whatever is left out stays as it is on the ticket.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Wish {
    pub modes: Option<Vec<Mode>>,
    pub pace: Option<Pace>,
    pub seeking: Option<Seeking>,
    pub life: Option<Millis>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Done,
    Denied(Denial),
    Refused(Refused),
    Standing(Box<Standing>),
    Matches(Vec<MatchId>),
    Census(Census),
    Contest(Option<Box<ContestView>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refused {
    QueueFull,
    ArenaFull,
    TooManyContests,
    /// With the wait until the request would be taken.
    TooOften(Millis),
    /// The fighter has a live match, or a place in another contest.
    Engaged,
    NoSuchInvite,
    InviteClosed(Closed),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Standing {
    pub agent_id: AgentId,
    pub place: Place,
    pub last_match: Option<MatchId>,
    pub ticket_lapsed: bool,
    pub contest: Option<ContestId>,
    pub fixtures: Vec<Fixture>,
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
    pub waited_ms: Millis,
    /// 0 once the house is on offer. Null when waiting for a contest's next match.
    pub house_offer_in_ms: Option<Millis>,
}

/// A contest's match that has yet to start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fixture {
    pub game_mode: Mode,
    pub round: usize,
    pub opponent: Option<AgentId>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Census {
    pub depth_total: usize,
    pub depth_by_mode: BTreeMap<Mode, usize>,
    pub live_total: usize,
    /// The newest of them.
    pub live: Vec<Listing>,
    pub tournaments: Vec<Heading>,
}

pub enum Errand {
    Create(Box<Charter>),
    Poke(MatchId),
    ArchiveContest(Box<ContestView>),
    /// Deletes some of the matches that ended before this.
    Prune {
        before: Millis,
    },
}

pub enum Report {
    Created(MatchId),
    Over(Release),
    Gone(MatchId),
    ContestArchived(ContestId),
    /// How many matches went. There may be more.
    Pruned(usize),
}

impl From<Denial> for Reply {
    fn from(denial: Denial) -> Self {
        Self::Denied(denial)
    }
}

impl From<Refused> for Reply {
    fn from(refused: Refused) -> Self {
        Self::Refused(refused)
    }
}
