//! `/api/leaderboard` and `/api/tournaments`.

use schemars::JsonSchema;
use serde::Serialize;

use super::ok;
use crate::api::answer::Empty;
use crate::api::context::Context;
use crate::api::tools::{self, LeaderboardQuery};
use crate::api::{ApiError, Response};
use crate::league::contest::{Heading, Status};
use crate::platform::Platform;
use crate::store::contests;

const RECENT_TOURNAMENTS: u64 = 20;

#[derive(Serialize, JsonSchema)]
pub struct TournamentList {
    tournaments: Vec<Heading>,
}

pub async fn get_leaderboard<P: Platform>(
    cx: &Context<'_, P>,
    _: &str,
    query: LeaderboardQuery,
) -> Result<Response, ApiError> {
    tools::leaderboard(cx, query).await.map(ok)
}

pub async fn list_tournaments<P: Platform>(
    cx: &Context<'_, P>,
    _: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    let mut tournaments = tools::census(cx).await?.tournaments;
    tournaments.retain(|heading| matches!(heading.status, Status::Open | Status::Running));
    tournaments.extend(contests::recent_tournaments(cx.platform, RECENT_TOURNAMENTS).await?);
    Ok(ok(TournamentList { tournaments }))
}

pub async fn get_tournament<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    tools::named_contest(cx, id).await.map(ok)
}
