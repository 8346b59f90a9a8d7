//! A match as anyone may see it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::guide::Calls;
use super::lean::LeanState;
use super::{ApiError, Form, Rendered, ToolName, Viewpoint, guide, watch_url};
use crate::game::archive::Listing;
use crate::game::view::{Meter, Scoreboard, Situation};
use crate::game::{Billing, Match, Millis, Numbered, Pace, Pair, Rules};

/// A match as anyone may see it.
#[derive(Serialize, JsonSchema)]
pub struct PublicMatch<'a> {
    #[serde(flatten)]
    situation: Situation<'a>,
    #[serde(flatten)]
    board: Scoreboard,
    pace: Pace,
    paired_at_ms: Millis,
    now_ms: Millis,
    rules: &'a Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    billing: Option<&'a Billing>,
    watch_url: String,
}

/// What a spectator is sent: the events from its cursor, and the state after them.
#[derive(Serialize, JsonSchema)]
pub struct Frame<'a> {
    pub events: Vec<Numbered<'a>>,
    /// For each of `events`, both fighters' meters just after it.
    pub meters: &'a [Pair<Meter>],
    pub next_seq: usize,
    pub now_ms: Millis,
    #[serde(flatten)]
    pub board: Scoreboard,
}

/// What a link to a match is described with.
#[derive(Serialize, Deserialize)]
pub struct Preview {
    pub listing: Listing,
    pub is_over: bool,
}

impl<'a> Frame<'a> {
    pub fn of(game: &'a Match, since_seq: usize, now: Millis) -> Self {
        let events = game.events_since(since_seq).collect();
        Self {
            events,
            meters: game.meters_since(since_seq),
            next_seq: game.next_seq(),
            now_ms: now,
            board: game.scoreboard(now),
        }
    }
}

impl Preview {
    pub fn of(game: &Match) -> Self {
        Self { listing: Listing::of(game.setup()), is_over: game.outcome().is_some() }
    }
}

impl Viewpoint<'_> {
    pub fn public(self) -> Result<Rendered, ApiError> {
        let Self { game, render, now, .. } = self;
        let (setup, situation) = (game.setup(), game.situation(None, now));
        let warning = render.warning.as_deref();
        let next_call = match self.viewer {
            // A lean wait tells only what comes after, and preparing tells the match so far.
            Some(slot) if render.form == Form::Lean && game.outcome().is_none() => {
                Calls { game, slot, form: render.form }.to(ToolName::prepare_for_match)
            }
            _ => guide::watching(game),
        };
        let guide = next_call.because(match game.outcome() {
            Some(_) => "This match is over; people can replay it at watch_url.",
            None => "This match is live; people can watch it at watch_url.",
        });
        if render.form == Form::Lean {
            let body = LeanState::of(Self { viewer: None, ..self }, &situation, None);
            return self.answer(None, body, warning, guide);
        }
        let body = PublicMatch {
            situation,
            board: game.scoreboard(now),
            pace: setup.pace,
            paired_at_ms: setup.paired_at_ms,
            now_ms: now,
            rules: &setup.rules,
            billing: setup.billing.as_ref(),
            watch_url: watch_url(&render.origin, &setup.match_id),
        };
        self.answer(None, body, warning, guide)
    }
}
