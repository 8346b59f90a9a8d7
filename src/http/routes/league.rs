//! `/api/leaderboard` and `/api/tournaments`.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{RouteResult, ok};
use crate::game::Mode;
use crate::league::contest::Status;
use crate::league::records::TournamentCard;
use crate::objects::lobby::LobbyClient;
use crate::platform::Platform;
use crate::service::contests::Rounds;
use crate::service::leaderboard::leaderboard;
use crate::service::paging::{Page, Paging};
use crate::service::{Context, contests};
use crate::store::contests::recent_tournaments;

#[derive(Deserialize, JsonSchema)]
pub struct Board {
    mode: Option<Mode>,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Serialize, JsonSchema)]
pub struct TournamentList {
    tournaments: Vec<TournamentCard>,
    next: Option<String>,
}

pub async fn get_leaderboard(
    cx: &Context<'_, impl Platform>,
    _: &str,
    board: Board,
) -> RouteResult {
    ok(leaderboard(cx, board.mode.unwrap_or_default(), &board.paging).await?)
}

pub async fn list_tournaments(
    cx: &Context<'_, impl Platform>,
    _: &str,
    paging: Paging,
) -> RouteResult {
    let mut unfinished = match paging.after {
        None => LobbyClient::new(cx.platform).census().await?.tournaments,
        Some(_) => Vec::new(),
    };
    unfinished.retain(|heading| matches!(heading.status, Status::Open | Status::Running));
    unfinished.sort_by_key(|heading| Reverse(heading.invite_expires_at_ms));
    let Page { entries, next } =
        paging.read(|before, limit| recent_tournaments(cx.platform, before, limit)).await?;
    let unfinished = unfinished.into_iter().map(|heading| TournamentCard::new(heading, None));
    ok(TournamentList { tournaments: unfinished.chain(entries).collect(), next })
}

pub async fn get_tournament(
    cx: &Context<'_, impl Platform>,
    id: &str,
    rounds: Rounds,
) -> RouteResult {
    ok(contests::named(cx, id, rounds).await?)
}
