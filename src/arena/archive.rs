//! A finished match: as the database keeps it, as lists show it and as anyone may export it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::FORMAT;
use super::hiding::Hiding;
use crate::game::rap::Via;
use crate::game::{
    AgentId, Corner, Event, Fact, Match, MatchId, Millis, Mode, Outcome, OutcomeReason, Pace, Pair,
    Profile, Record, Secret, Setup, Slot, Unrated,
};

/// The whole of a match. Folding `log` over `setup` gives every state that it had.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "MatchExport")]
pub struct Archive {
    pub format: u32,
    pub setup: Setup,
    pub log: Vec<Record>,
    /// What the arena's operator has hidden. The judge saw it, so the bars cannot be scored again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hidden: Vec<Hiding>,
}

/// A match in a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "MatchListing")]
pub struct Listing {
    pub match_id: MatchId,
    pub game_mode: Mode,
    pub pace: Pace,
    pub paired_at_ms: Millis,
    /// Without their signature moves.
    pub fighters: Pair<Corner>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "MatchSummary")]
pub struct Summary {
    #[serde(flatten)]
    pub listing: Listing,
    pub completed_at_ms: Millis,
    #[serde(flatten)]
    pub outcome: Outcome,
    pub totals: Pair<u32>,
}

impl Listing {
    /// The slot of a fighter who is known to be in the match.
    pub fn slot_of(&self, agent_id: &AgentId) -> Slot {
        if &self.fighters.a.agent_id == agent_id { Slot::A } else { Slot::B }
    }

    pub fn of(setup: &Setup) -> Self {
        let brief = |slot: Slot| {
            let Corner { agent_id, profile } = setup.corners[slot].clone();
            Corner { agent_id, profile: Profile { signature_moves: Vec::new(), ..profile } }
        };
        Self {
            match_id: setup.match_id.clone(),
            game_mode: setup.game_mode,
            pace: setup.pace,
            paired_at_ms: setup.paired_at_ms,
            fighters: Pair::from_fn(brief),
        }
    }
}

impl Summary {
    pub fn of(game: &Match) -> Option<Self> {
        let outcome = game.outcome()?;
        Some(Self {
            listing: Listing::of(game.setup()),
            completed_at_ms: game.last_at(),
            outcome,
            totals: game.totals(),
        })
    }
}

/// Why a match will move no rating, as far as the match alone can tell.
pub fn unrated(game: &Match) -> Option<Unrated> {
    let outcome = game.outcome();
    let loser = outcome.and_then(|outcome| outcome.winner).map(Slot::other);
    game.setup().unrated.or(match outcome.map(|outcome| outcome.outcome_reason) {
        Some(OutcomeReason::NoContest) => Some(Unrated::NoContest),
        _ if loser.is_some_and(|slot| !game.was_told(slot)) => Some(Unrated::NeverNotified),
        _ => None,
    })
}

impl Archive {
    pub fn of(game: &Match) -> Self {
        Self::new(game.setup().clone(), game.log().to_vec())
    }

    pub fn new(setup: Setup, log: Vec<Record>) -> Self {
        Self { format: FORMAT, setup, log, hidden: Vec::new() }
    }

    pub fn into_match(self) -> Match {
        Match::restore(self.setup, self.log)
    }

    /// Without the words that were never spoken, which stay their writers' own.
    /// No rule depends on them, so what is left still replays to the same result.
    pub fn published(mut self) -> Self {
        // Walking backwards, these say whether the latest such bar went on to land.
        let (mut held_landed, mut fallback_landed) =
            (Pair::<bool>::default(), Pair::<bool>::default());
        self.log.reverse();
        self.log.retain_mut(|record| match &mut record.fact {
            Fact::Event(Event::Bar(bar)) => {
                held_landed[bar.slot] |= bar.via == Via::Held;
                fallback_landed[bar.slot] |= bar.via == Via::Fallback;
                true
            }
            Fact::Secret(Secret::Held { slot, .. }) => std::mem::take(&mut held_landed[*slot]),
            Fact::Secret(Secret::Prepared { slot, fallback, .. }) => {
                fallback.take_if(|_| !std::mem::take(&mut fallback_landed[*slot]));
                true
            }
            Fact::Secret(Secret::Dropped { .. }) => false,
            _ => true,
        });
        self.log.reverse();
        self
    }
}
