//! A finished match: as the database keeps it, as lists show it and as anyone may export it.

use std::mem::take;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rap::Via;
use super::{
    AgentId, Corner, Event, Fact, Match, MatchId, Millis, Mode, Outcome, Pace, Pair, Profile,
    Record, Secret, Setup, Slot, Verse,
};

/// The version of everything that is stored: objects' rows, archived logs and exports.
pub const FORMAT: u32 = 1;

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
    /// How many spectators have since picked each corner as the winner. It is no part of the match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picks: Option<Pair<u32>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Hiding {
    /// The text of the event with this `seq`, wherever the match has it.
    Text(usize),
    /// A fighter's name, looks, style, model and signature moves.
    Fighter(AgentId),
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

impl Archive {
    pub fn of(game: &Match) -> Self {
        Self::new(game.setup().clone(), game.log().to_vec())
    }

    pub fn new(setup: Setup, log: Vec<Record>) -> Self {
        Self { format: FORMAT, setup, log, hidden: Vec::new(), picks: None }
    }

    pub fn into_match(self) -> Match {
        Match::restore(self.setup, self.log)
    }

    /// Without the words that were never spoken, which stay their writers' own.
    /// No rule depends on them, so what is left still replays to the same result.
    pub fn published(mut self) -> Self {
        let mut later = Pair::<Spoken>::default();
        self.log.reverse();
        self.log.retain_mut(|record| {
            match &mut record.fact {
                Fact::Event(Event::Bar(bar)) if bar.via == Via::Held => {
                    let verse = Verse { text: bar.text.clone(), uses_move: bar.uses_move.clone() };
                    later[bar.slot].held = Some(verse);
                }
                Fact::Event(Event::Bar(bar)) => {
                    later[bar.slot].fallback |= bar.via == Via::Fallback
                }
                Fact::Event(Event::Taunt { slot, opening, .. }) => later[*slot].taunt |= *opening,
                Fact::Event(Event::Gesture { slot, opening, .. }) => {
                    later[*slot].gesture |= *opening
                }
                // Use the bar as it landed, which leaves out a signature move that was never registered.
                Fact::Secret(Secret::Held { slot, verse }) => match later[*slot].held.take() {
                    Some(landed) => *verse = landed,
                    None => return false,
                },
                Fact::Secret(Secret::Prepared { slot, taunt, gesture, fallback }) => {
                    taunt.take_if(|_| !take(&mut later[*slot].taunt));
                    gesture.take_if(|_| !take(&mut later[*slot].gesture));
                    fallback.take_if(|_| !take(&mut later[*slot].fallback));
                }
                Fact::Secret(Secret::Dropped { .. } | Secret::Withdrawn { .. }) => return false,
                _ => {}
            }
            true
        });
        self.log.reverse();
        self
    }
}

/// While a log is read backwards: what a fighter said in public, whose secret has not come up yet.
#[derive(Default)]
struct Spoken {
    held: Option<Verse>,
    taunt: bool,
    gesture: bool,
    fallback: bool,
}
