//! `/api/matches`, exports and exhibitions.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{JSON, JSON_LINES, ok};
use crate::api::answer::{Empty, NextCall, response};
use crate::api::context::{Context, unexpected};
use crate::api::present::watch_url;
use crate::api::{ApiError, Response, tools};
use crate::arena::archive::{Listing, Summary};
use crate::arena::ring::{Ask, Call};
use crate::arena::{lobby, to_json};
use crate::game::{MatchId, Millis, Mode};
use crate::platform::Platform;
use crate::runtime::wire;
use crate::store::matches;

const RECENT_MATCHES: u64 = 20;
const EXPORTED_MATCHES: usize = 20;
/// Every open front page polls the list, and there is only one Lobby to ask.
const LIST_KEPT_FOR: Millis = Millis::seconds(2);

#[derive(Serialize, JsonSchema)]
pub struct MatchList {
    live_total: usize,
    /// The newest of them.
    live: Vec<Listing>,
    recent: Vec<Summary>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Cursor {
    /// The first event wanted.
    since_seq: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Page {
    /// From the `Link` header of the page before.
    after: Option<u64>,
    /// Default 20. A page also ends at about 1 MB.
    #[schemars(range(min = 1, max = 100))]
    limit: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Exhibit {
    mode: Option<Mode>,
}

#[derive(Serialize, JsonSchema)]
pub struct Exhibition {
    match_id: MatchId,
    watch_url: String,
}

pub async fn list_matches<P: Platform>(
    cx: &Context<'_, P>,
    _: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    if let Some(list) = cx.platform.recall("match list") {
        return Ok(response(200, None, JSON, list));
    }
    let until = cx.platform.now() + LIST_KEPT_FOR;
    let (census, recent) =
        futures::join!(tools::census(cx), matches::recent(cx.platform, RECENT_MATCHES));
    let census = census?;
    let list = ok(MatchList { live_total: census.live_total, live: census.live, recent: recent? });
    cx.platform.remember("match list", &list.body, until);
    Ok(list)
}

pub async fn get_match<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    spectate(cx, id, Ask::Watch { since_seq: None }).await
}

pub async fn get_events<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    cursor: Cursor,
) -> Result<Response, ApiError> {
    spectate(cx, id, Ask::Watch { since_seq: Some(cursor.since_seq.unwrap_or(0) as usize) }).await
}

pub async fn export_match<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    spectate(cx, id, Ask::Export).await
}

pub async fn export_all<P: Platform>(
    cx: &Context<'_, P>,
    _: &str,
    page: Page,
) -> Result<Response, ApiError> {
    let limit = page.limit.unwrap_or(EXPORTED_MATCHES);
    let matches::Page { matches, next } =
        matches::after(cx.platform, page.after.unwrap_or(0), limit).await?;
    let lines = matches.into_iter().map(|stored| to_json(&stored.archive.published()) + "\n");
    let mut response = response(200, None, JSON_LINES, lines.collect());
    let link = |after| {
        ("Link", format!("<{}/api/export?after={after}&limit={limit}>; rel=\"next\"", cx.origin()))
    };
    response.headers.extend(next.map(link));
    Ok(response)
}

pub async fn start_exhibition<P: Platform>(
    cx: &Context<'_, P>,
    _: &str,
    exhibit: Exhibit,
) -> Result<Response, ApiError> {
    let reply = match wire::ask_lobby(
        cx.platform,
        &lobby::Request::Exhibit(exhibit.mode.unwrap_or_default()),
    )
    .await?
    {
        lobby::Reply::Matches(matches) => {
            let match_id = matches.into_iter().next().ok_or_else(unexpected)?;
            let guide = NextCall::to("watch_match")
                .in_match(&match_id)
                .because("The exhibition is on at watch_url.");
            cx.answer(Exhibition { watch_url: watch_url(&cx.origin(), &match_id), match_id }, guide)
        }
        lobby::Reply::Refused(refused) => {
            let (refused, hint) = tools::refusal(refused);
            cx.refuse(refused, NextCall::to("query_queue").because(hint))
        }
        _ => return Err(unexpected()),
    };
    Ok(reply.into_response())
}

pub(super) async fn spectate<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    ask: Ask,
) -> Result<Response, ApiError> {
    let match_id = tools::parse_match_id(id)?;
    Ok(cx.call_match(&match_id, Call { caller: None, ask }).await?.into_reply()?.into_response())
}
