//! Puts what a match did and shows into a result, with a hint and the next call.

mod fight_guide;
mod guide;
mod play;
mod result;

use schemars::JsonSchema;
use serde::Serialize;

pub use play::{ActionResult, StateResult, WaitResult};
pub use result::MatchResult;

use super::ApiError;
use super::answer::{Answer, Reply};
use super::objects::{FromMatch, Voice};
use crate::arena::archive::Listing;
use crate::arena::ring::{Ask, Assignment, Bout, Release, Visit};
use crate::game::view::{Scoreboard, Situation};
use crate::game::{Match, MatchId, Millis, Pace, Phase, Rules};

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
    watch_url: String,
}

pub fn watch_url(origin: &str, match_id: &MatchId) -> String {
    format!("{origin}/m/{match_id}")
}

pub fn visit(bout: &Bout, visit: &Visit, parked: bool, voice: &Voice, now: Millis) -> FromMatch {
    let game = bout.game();
    let reply = match (&visit.ask, &visit.acted) {
        (Ask::Assignment, _) => return assignment(game, visit, now),
        (Ask::Act(act), Some(acted)) => play::action(game, visit, (act, acted), parked, voice, now),
        (Ask::Wait { .. }, _) => Ok(play::wait(game, visit, parked, voice, now)),
        (Ask::State { .. } | Ask::Act(_), _) => Ok(play::state(game, visit.viewer, voice, now)),
        (Ask::Result, _) => Ok(result::of(bout, visit.viewer, voice, now)),
        (Ask::Watch { since_seq: None }, _) => Ok(public(game, voice, now)),
        (Ask::Watch { since_seq: Some(seq) }, _) => Ok(Reply::json(&bout.frame(*seq, now))),
        (Ask::Export, _) if game.outcome().is_some() => {
            Ok(Reply::json(&bout.archive().published()))
        }
        (Ask::Export, _) => Err(ApiError::new(
            409,
            "match_not_over",
            "A match can be exported once it is complete.",
        )),
    };
    reply.map_or_else(FromMatch::Failed, FromMatch::Answered)
}

fn assignment(game: &Match, visit: &Visit, now: Millis) -> FromMatch {
    match (Release::of(game), visit.viewer) {
        (Some(release), _) => FromMatch::Over(release),
        (None, Some(slot)) => FromMatch::Assigned {
            assignment: Assignment::new(
                &Listing::of(game.setup()),
                slot,
                game.details(None, now).starts_in_ms.unwrap_or_default(),
            ),
            has_begun: game.phase() != Phase::Waiting,
        },
        (None, None) => FromMatch::Failed(ApiError::unknown_match()),
    }
}

fn public(game: &Match, voice: &Voice, now: Millis) -> Reply {
    let setup = game.setup();
    let body = PublicMatch {
        situation: game.situation(None, now),
        board: game.scoreboard(now),
        pace: setup.pace,
        paired_at_ms: setup.paired_at_ms,
        now_ms: now,
        rules: &setup.rules,
        watch_url: watch_url(&voice.origin, &setup.match_id),
    };
    let guide = guide::watching(game).because(match game.outcome() {
        Some(_) => "This match is over; people can replay it at watch_url.",
        None => "This match is live; people can watch it at watch_url.",
    });
    Answer::new(None, body, voice.warning.as_deref(), guide).into_reply()
}
