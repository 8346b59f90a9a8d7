//! `/api/leaderboard` and `/api/tournaments`.

use std::cmp::Reverse;

use futures::future::join_all;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{RouteResult, ok};
use crate::game::Mode;
use crate::league::contest::Heading;
use crate::league::records::TournamentCard;
use crate::objects::lobby::LobbyClient;
use crate::platform::Platform;
use crate::service::contests::Rounds;
use crate::service::fighters::public_corner;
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
    unfinished.sort_by_key(|heading| Reverse(heading.opened_at()));
    let Page { entries, next } =
        paging.read(|before, limit| recent_tournaments(cx.platform, before, limit)).await?;
    let card = async |heading: Heading| {
        // A hosted tournament has a champion for a while before it is archived.
        let champion = match &heading.winner {
            Some(winner) => public_corner(cx, winner.as_str()).await.ok(),
            None => None,
        };
        TournamentCard::new(heading, champion.map(|corner| corner.profile.display_name))
    };
    let unfinished = join_all(unfinished.into_iter().map(card)).await;
    ok(TournamentList { tournaments: unfinished.into_iter().chain(entries).collect(), next })
}

pub async fn get_tournament(
    cx: &Context<'_, impl Platform>,
    id: &str,
    rounds: Rounds,
) -> RouteResult {
    ok(contests::named(cx, id, rounds).await?)
}
