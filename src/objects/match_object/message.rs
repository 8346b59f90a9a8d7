//! The types in a match object's requests, replies and errands.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::game::archive::{Archive, FORMAT, Hiding, Summary};
use crate::game::{
    AgentId, Command, Decider, Match, MatchId, Millis, Outcome, OutcomeReason, Pair, Setup, Slot,
    Unrated, Vote,
};
use crate::identity::{Caller, Denial, Hash, Keyring, Keyrings, Principal, Session};
use crate::judge::{Entry, Scorecard};
use crate::league::contest::ContestId;
use crate::league::rating::RatingEffect;
use crate::league::region::Region;
use crate::objects::request::Reply;
use crate::platform::ModelJudge;
use crate::present::{ApiError, Rendered};

/// Everything that a match is given at pairing, so that it need ask for nothing later.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charter {
    pub format: u32,
    pub setup: Setup,
    pub keyrings: Pair<Keyring>,
    /// The session that the Lobby last heard of each fighter using.
    pub routes: Pair<Option<Hash>>,
    /// The house's randomness.
    pub seed: u64,
    /// Whether a fighter chose `seed`, so that the match can be played again exactly.
    #[serde(default)]
    pub is_seeded: bool,
    /// Who is to be told, with the result, that a fighter can be claimed.
    #[serde(default)]
    pub newcomers: Pair<bool>,
    pub model_judge: Option<ModelJudge>,
    pub rate_limits: bool,
    /// Where the match should be held.
    pub region: Option<Region>,
    /// Applied to the stored log each time that it is read.
    pub hidden: Vec<Hiding>,
    /// A match of `pinchline check` is never archived.
    #[serde(default)]
    pub is_check: bool,
}

impl Charter {
    pub(super) fn archive(&self, game: &Match) -> Archive {
        Archive { hidden: self.hidden.clone(), ..Archive::of(game) }
    }

    /// What `next_call`'s moves are drawn from in a seeded match, in place of the caller's own seed.
    pub(super) fn advice_seed(&self, slot: Slot) -> Option<u32> {
        self.is_seeded.then(|| Rng::with_seed(self.seed.wrapping_mul(2) + slot as u64).u32(..))
    }

    pub(super) fn for_replay(archive: &Archive) -> Self {
        Self {
            format: FORMAT,
            setup: archive.setup.clone(),
            keyrings: Pair::default(),
            routes: Pair::default(),
            seed: 0,
            is_seeded: false,
            newcomers: Pair::default(),
            model_judge: None,
            rate_limits: false,
            region: None,
            hidden: archive.hidden.clone(),
            is_check: false,
        }
    }
}

/// A tool call, from a fighter or from anyone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call {
    pub caller: Option<Caller>,
    pub ask: Ask,
    /// For a call that named no match. It gets `NotHere` unless it is this fighter's, in a live match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub only_if_playing: Option<AgentId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Ask {
    /// `route` is the session on which the caller would hear notifications.
    State {
        route: Option<Session>,
    },
    Wait {
        since_seq: Option<usize>,
        limit: WaitLimit,
    },
    Act(Act),
    Result,
    /// The public state.
    Watch,
    /// The public log from this event on.
    Events {
        since_seq: usize,
    },
    Export,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Act {
    pub command: Command,
    /// The caller's key, or one made for this call so that it can be retried on the way.
    pub idempotency_key: String,
    /// Whether the Worker made the key. If so, the caller is never told that the call was a repeat.
    pub minted: bool,
    pub expected_version: Option<usize>,
    pub dry_run: bool,
    pub wait: Option<WaitLimit>,
    /// The first event that the wait delivers, if the caller has not seen all before its action.
    pub since_seq: Option<usize>,
}

/// How long a call will wait. Its end is fixed when the call reaches the Worker, so a call that is
/// sent again after an object's reset waits only for the time that is left.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct WaitLimit {
    pub timeout: Millis,
    pub until: Millis,
}

#[derive(Serialize, Deserialize)]
pub enum CallReply {
    NotHere,
    Denied(Denial),
    Failed(ApiError),
    Answered(Rendered),
}

#[derive(Serialize, Deserialize)]
pub enum Progress {
    NotHere,
    Live,
    Over(Release),
}

/// Tells the Lobby that a match is over and its fighters are free.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Release {
    pub match_id: MatchId,
    pub outcome: Outcome,
    pub showed_up: Pair<bool>,
}

pub enum Errand {
    /// With no `judge`, the embedded one scores it.
    Score {
        bar: usize,
        entry: Box<Entry>,
        judge: Option<ModelJudge>,
    },
    /// Asks the event's room for its vote, and waits for that no later than `until`.
    Count {
        event: ContestId,
        match_id: MatchId,
        decider: Decider,
        until: Millis,
    },
    List(MatchId),
    Release(Release),
    Archive {
        summary: Box<Summary>,
        archive: Box<Archive>,
        unrated: Option<Unrated>,
    },
    Route(AgentId, Session),
}

pub enum Report {
    Scored {
        bar: usize,
        card: Scorecard,
    },
    ModelFailed {
        bar: usize,
    },
    EmbeddedFailed,
    /// `None` if the room has yet to vote.
    Counted(Option<Vote>),
    Listed,
    Released,
    Archived(RatingEffect),
}

impl Ask {
    /// The action, if its caller gave it a key and so may have sent it before.
    pub fn repeatable_act(&self) -> Option<&Act> {
        match self {
            Self::Act(act) if !act.minted && !act.dry_run => Some(act),
            _ => None,
        }
    }
}

impl Progress {
    pub fn of(game: &Match) -> Self {
        Release::of(game).map_or(Self::Live, Self::Over)
    }
}

impl Reply for Progress {}

impl Reply for CallReply {
    fn body(&mut self) -> Option<&mut String> {
        if let Self::Answered(result) = self { Some(&mut result.body) } else { None }
    }
}

impl Keyrings for Charter {
    fn holder_of(&self, credential: &Hash, now: Millis) -> Option<&AgentId> {
        let holds = |&slot: &Slot| self.keyrings[slot].holds(credential, now);
        Slot::BOTH.into_iter().find(holds).map(|slot| &self.setup.corners[slot].agent_id)
    }

    fn learn(&mut self, credential: &Hash, principal: &Principal, now: Millis) -> bool {
        let Principal { agent_id, key_epoch, pass } = principal;
        let slot = self.setup.slot_of(agent_id);
        slot.is_none_or(|slot| self.keyrings[slot].learn(credential, *key_epoch, *pass, now))
    }
}

impl Release {
    /// For a match that the Lobby thinks is live, but whose object is empty. Neither fighter is at fault.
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
