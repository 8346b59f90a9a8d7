//! What a match object is sent, and what it sends.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::arena::archive::{Archive, Listing, Summary};
use crate::arena::hiding::Hiding;
use crate::arena::{FORMAT, ModelJudge, Patience};
use crate::game::{
    AgentId, Command, Corner, Match, MatchId, Millis, Mode, Outcome, OutcomeReason, Pace, Pair,
    Setup, Slot, Unrated,
};
use crate::judge::{Entry, Scorecard};
use crate::league::credentials::{Caller, Hash, Keyring, Revocation, Session};
use crate::league::rating::RatingEffect;
use crate::league::region::Region;

/// All that a match is given at pairing, so that it need ask for nothing later.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charter {
    pub format: u32,
    pub setup: Setup,
    pub keyrings: Pair<Keyring>,
    /// The session that the Lobby last heard of each fighter using.
    pub routes: Pair<Option<Hash>>,
    /// The house's randomness.
    pub seed: u64,
    pub model_judge: Option<ModelJudge>,
    pub rate_limits: bool,
    /// Where the match should be held.
    pub region: Option<Region>,
    /// Applied to the stored log each time that it is read.
    pub hidden: Vec<Hiding>,
}

impl Charter {
    pub(super) fn archive(&self, game: &Match) -> Archive {
        Archive { hidden: self.hidden.clone(), ..Archive::of(game) }
    }

    pub(super) fn for_replay(archive: &Archive) -> Self {
        Self {
            format: FORMAT,
            setup: archive.setup.clone(),
            keyrings: Pair::default(),
            routes: Pair::default(),
            seed: 0,
            model_judge: None,
            rate_limits: false,
            region: None,
            hidden: archive.hidden.clone(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Order {
    Create(Box<Charter>),
    /// Only wakes the object, in case its alarm was lost.
    Poke,
    Revoke(AgentId, Revocation),
    Hide(Hiding),
    Abort,
}

/// A tool call, from a fighter or from anyone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call {
    pub caller: Option<Caller>,
    pub ask: Ask,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Ask {
    /// Not a check-in.
    Assignment,
    /// `route` is the session on which the caller would hear notifications.
    State {
        route: Option<Session>,
    },
    Wait {
        since_seq: Option<usize>,
        patience: Patience,
    },
    Act(Act),
    Result,
    /// The public state, and the log from here on if a cursor is given.
    Watch {
        since_seq: Option<usize>,
    },
    Export,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Act {
    pub command: Command,
    /// The caller's key, or one made for this call so that it can be retried on the way.
    pub idempotency_key: String,
    /// Whether the key was made for this call. Its caller then knows of no repeat.
    #[serde(default)]
    pub minted: bool,
    pub expected_version: Option<usize>,
    pub dry_run: bool,
    pub wait: Option<Patience>,
    /// The first event that the wait delivers, if the caller has not seen all before its action.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub since_seq: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Assignment {
    pub match_id: MatchId,
    pub game_mode: Mode,
    pub pace: Pace,
    pub your_slot: Slot,
    pub opponent: Opponent,
    /// The latest that the bell can ring; 0 once it has.
    pub starts_in_ms: Millis,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Opponent {
    pub agent_id: AgentId,
    pub display_name: String,
}

/// Tells the Lobby that a match is over and its fighters are free.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Release {
    pub match_id: MatchId,
    pub outcome: Outcome,
    pub showed_up: Pair<bool>,
}

pub enum Errand {
    Score { bar: usize, entry: Entry, judge: ModelJudge },
    Release(Release),
    Archive { summary: Box<Summary>, archive: Box<Archive>, unrated: Option<Unrated> },
    Route(AgentId, Session),
}

pub enum Report {
    /// With no card, the model judge failed.
    Scored {
        bar: usize,
        card: Option<Scorecard>,
    },
    Released,
    Archived(RatingEffect),
}

impl Assignment {
    pub fn new(listing: &Listing, slot: Slot, starts_in_ms: Millis) -> Self {
        Self {
            match_id: listing.match_id.clone(),
            game_mode: listing.game_mode,
            pace: listing.pace,
            your_slot: slot,
            opponent: Opponent::of(&listing.fighters[slot.other()]),
            starts_in_ms,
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

impl Release {
    /// For a match that the Lobby holds for live but whose object has nothing: nobody is to blame.
    pub fn of_lost(match_id: MatchId) -> Self {
        let outcome = Outcome { winner: None, outcome_reason: OutcomeReason::NoContest };
        Self { match_id, outcome, showed_up: Pair { a: true, b: true } }
    }

    pub fn of(game: &Match) -> Option<Self> {
        let outcome = game.outcome()?;
        // Only the no-show deadline makes a fighter absent: a concession may come sooner.
        let cut_short = game.was_aborted() || outcome.outcome_reason == OutcomeReason::Concede;
        Some(Self {
            outcome,
            match_id: game.setup().match_id.clone(),
            showed_up: Pair::from_fn(|slot| game.has_checked_in(slot) || cut_short),
        })
    }
}
