//! `/api/check`: what `pinchline check` asks of the arena.

use schemars::JsonSchema;
use serde::Serialize;

use super::matches::{Exhibit, unbooked};
use super::{RouteResult, ok};
use crate::game::MatchId;
use crate::objects::lobby::LobbyClient;
use crate::platform::Platform;
use crate::present::Empty;
use crate::service::{Context, check};

#[derive(Serialize, JsonSchema)]
pub struct CheckMatch {
    match_id: MatchId,
}

pub async fn check_match(cx: &Context<'_, impl Platform>, _: &str, of: Exhibit) -> RouteResult {
    let booked = LobbyClient::new(cx.platform).book_check(&of.mode.unwrap_or_default()).await?;
    ok(CheckMatch { match_id: booked.map_err(|refusal| unbooked(cx, &refusal))? })
}

pub async fn check_judge(cx: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    ok(check::try_judge(cx).await?)
}
