//! `/api/leaderboard` and `/api/tournaments`.

use schemars::JsonSchema;
use serde::Serialize;

use super::{RouteResult, ok};
use crate::league::contest::{Heading, Status};
use crate::objects::lobby::LobbyClient;
use crate::platform::Platform;
use crate::present::Empty;
use crate::service::contests::Rounds;
use crate::service::leaderboard::{LeaderboardQuery, leaderboard};
use crate::service::{Context, contests};
use crate::store;

const RECENT_TOURNAMENTS: u64 = 20;

#[derive(Serialize, JsonSchema)]
pub struct TournamentList {
    tournaments: Vec<Heading>,
}

pub async fn get_leaderboard(
    cx: &Context<'_, impl Platform>,
    _: &str,
    query: LeaderboardQuery,
) -> RouteResult {
    ok(leaderboard(cx, query).await?)
}

pub async fn list_tournaments(cx: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    let mut tournaments = LobbyClient::new(cx.platform).census().await?.tournaments;
    tournaments.retain(|heading| matches!(heading.status, Status::Open | Status::Running));
    tournaments.extend(store::contests::recent_tournaments(cx.platform, RECENT_TOURNAMENTS).await?);
    ok(TournamentList { tournaments })
}

pub async fn get_tournament(
    cx: &Context<'_, impl Platform>,
    id: &str,
    rounds: Rounds,
) -> RouteResult {
    ok(contests::named(cx, id, rounds).await?)
}
