//! The types in the Lobby's requests, replies and errands.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::archive::Listing;
use crate::game::{Corner, MatchId, Millis, Mode, Pace, Slot};
use crate::identity::{Denial, Hash, Pass, Session};
use crate::league::contest::hosting::{Denied, Entry, Preview};
use crate::league::contest::{ContestId, ContestView, Heading};
use crate::league::lot::Lot;
use crate::league::position::LobbyRefusal;
use crate::league::queue::Seeking;
use crate::league::region::Region;
use crate::objects::match_object::{Charter, Release};
use crate::objects::request::Reply;

/// A fighter who is joining, as the database has just described it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Joiner {
    pub corner: Corner,
    pub ratings: BTreeMap<Mode, f64>,
    pub key_hash: Hash,
    pub key_epoch: u32,
    /// What the call came with in place of the key, or the session that it has bound.
    pub pass: Option<(Hash, Pass)>,
    /// It is in no account, and has yet to play.
    pub is_newcomer: bool,
    /// A session that is bound to this fighter.
    pub session: Option<Session>,
    pub region: Option<Region>,
}

/// What a join asks for. Whatever is left out stays as it is on the ticket.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct JoinOptions {
    pub modes: Option<Vec<Mode>>,
    pub pace: Option<Pace>,
    pub other_paces: Option<Vec<Pace>>,
    pub seeking: Option<Seeking>,
    /// It goes with `seeking`.
    pub lot: Lot,
    pub life: Option<Millis>,
    /// The contest that is sought was named by its id.
    pub lacks_invite: bool,
    pub entry: Entry,
}

/// Why the Lobby did not take a fighter in.
#[derive(Debug, Serialize, Deserialize)]
pub enum Rejection {
    Denied(Denial),
    Refused(LobbyRefusal),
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

/// A place in the list of live matches: when one was paired, and its id.
pub type LivePosition = (Millis, MatchId);

pub type Obeyed = Result<Option<Preview>, Denied>;

pub enum Errand {
    Create(Box<Charter>),
    Told(MatchId, Slot),
    Poke(MatchId),
    Abort(MatchId),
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

impl From<Denial> for Rejection {
    fn from(denial: Denial) -> Self {
        Self::Denied(denial)
    }
}

impl From<LobbyRefusal> for Rejection {
    fn from(refused: LobbyRefusal) -> Self {
        Self::Refused(refused)
    }
}

impl Reply for Census {}
