//! `/api/matches`, exports and exhibitions.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::to_string as to_json;

use super::{JSON_LINES, RouteResult, ok};
use crate::game::archive::Listing;
use crate::game::{AgentId, MatchId, Millis, Mode, Pair, Slot};
use crate::http::exchange::{JSON, response};
use crate::league::position::LobbyRefusal;
use crate::league::records::Finished;
use crate::objects::lobby::LobbyClient;
use crate::objects::match_object::Ask;
use crate::platform::Platform;
use crate::present::{ApiError, Empty, NextCall, Rendered, ToolName, explain_refusal, watch_url};
use crate::service::fighters::public_corner;
use crate::service::paging::{Page, Paging};
use crate::service::picks;
use crate::service::play::{self, parse_match_id};
use crate::service::{Context, Stop};
use crate::store::matches;

const MOST_FIGHTERS: usize = 100;
const EXPORTED_MATCHES: usize = 20;
/// Every open front page polls the list, and there is only one Lobby to ask.
const LIST_KEPT_FOR: Millis = Millis::seconds(2);

#[derive(Serialize, JsonSchema)]
pub struct MatchList {
    live_total: usize,
    /// The newest of them.
    live: Vec<Listing>,
    recent: Vec<Finished>,
}

#[derive(Deserialize, JsonSchema)]
pub struct LiveQuery {
    /// Only the matches of these fighters: their ids, with commas between.
    fighters: Option<String>,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Serialize, JsonSchema)]
pub struct LiveMatches {
    matches: Vec<Listing>,
    next: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Results {
    matches: Vec<Finished>,
    next: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Cursor {
    /// The first event wanted.
    since_seq: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
pub struct ExportPage {
    /// From the `Link` header of the page before.
    after: Option<u64>,
    /// Default 20. A page also ends at about 1 MB.
    #[schemars(range(min = 1, max = 100))]
    limit: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Pick {
    slot: Slot,
}

#[derive(Serialize, JsonSchema)]
pub struct Picks {
    picks: Pair<u32>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Exhibit {
    pub mode: Option<Mode>,
}

#[derive(Serialize, JsonSchema)]
pub struct Exhibition {
    match_id: MatchId,
    watch_url: String,
}

pub async fn list_matches(cx: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    if let Some(list) = cx.platform.recall("match list") {
        return Ok(response(200, JSON, list));
    }
    let until = cx.platform.now() + LIST_KEPT_FOR;
    let census = LobbyClient::new(cx.platform).census();
    let (census, recent) = futures::join!(census, results(cx, Paging::default()));
    let (census, recent) = (census?, recent?.entries);
    let list = ok(MatchList { live_total: census.live_total, live: census.live, recent })?;
    cx.platform.remember("match list", &list.body, until);
    Ok(list)
}

pub async fn list_live(cx: &Context<'_, impl Platform>, _: &str, query: LiveQuery) -> RouteResult {
    let ids = query.fighters.iter().flat_map(|ids| ids.split(','));
    let fighters = ids
        .filter(|id| !id.trim().is_empty())
        .map(AgentId::parse)
        .collect::<Option<Vec<_>>>()
        .filter(|ids| ids.len() <= MOST_FIGHTERS)
        .ok_or_else(|| {
            ApiError::argument(
                "fighters",
                format!("must be up to {MOST_FIGHTERS} ids, with commas between"),
            )
        })?;
    let read = async |after, limit| {
        let live = LobbyClient::new(cx.platform).live(&fighters, &after, &(limit as usize)).await?;
        Ok(live.into_iter().map(|it| ((it.paired_at_ms, it.match_id.clone()), it)).collect())
    };
    let Page { entries, next } = query.paging.read(read).await?;
    ok(LiveMatches { matches: entries, next })
}

pub async fn list_results(cx: &Context<'_, impl Platform>, _: &str, paging: Paging) -> RouteResult {
    let Page { entries, next } = results(cx, paging).await?;
    ok(Results { matches: entries, next })
}

pub async fn list_results_of(
    cx: &Context<'_, impl Platform>,
    id: &str,
    paging: Paging,
) -> RouteResult {
    let agent_id = public_corner(cx, id).await?.agent_id;
    let Page { entries, next } = paging
        .read(|before, limit| matches::of_fighter(cx.platform, &agent_id, before, limit))
        .await?;
    ok(Results { matches: entries, next })
}

pub async fn get_match(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    spectate(cx, id, Ask::Watch).await
}

pub async fn get_events(cx: &Context<'_, impl Platform>, id: &str, cursor: Cursor) -> RouteResult {
    spectate(cx, id, Ask::Events { since_seq: cursor.since_seq.unwrap_or(0) as usize }).await
}

pub async fn export_match(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    // Only the database has the picks.
    match matches::find(cx.platform, &parse_match_id(id)?).await? {
        Some(found) => Ok(Rendered::json(&found.archive.published())?.into()),
        None => spectate(cx, id, Ask::Export).await,
    }
}

pub async fn pick_winner(cx: &Context<'_, impl Platform>, id: &str, pick: Pick) -> RouteResult {
    ok(Picks { picks: picks::add(cx, &parse_match_id(id)?, pick.slot).await? })
}

pub async fn export_all(cx: &Context<'_, impl Platform>, _: &str, page: ExportPage) -> RouteResult {
    let limit = page.limit.unwrap_or(EXPORTED_MATCHES);
    let matches::Page { matches, next } =
        matches::after(cx.platform, page.after.unwrap_or(0), limit).await?;
    let lines = matches.into_iter().map(|stored| Ok(to_json(&stored.archive.published())? + "\n"));
    let mut response = response(200, JSON_LINES, lines.collect::<serde_json::Result<_>>()?);
    if let Some(after) = next {
        let url = format!("{}/api/export?after={after}&limit={limit}", cx.transport.origin());
        response.headers.push(("Link", format!("<{url}>; rel=\"next\"")));
    }
    Ok(response)
}

pub async fn start_exhibition(
    cx: &Context<'_, impl Platform>,
    _: &str,
    exhibit: Exhibit,
) -> RouteResult {
    let exhibited =
        LobbyClient::new(cx.platform).exhibit(&exhibit.mode.unwrap_or_default()).await?;
    let match_id = exhibited.map_err(|refusal| unbooked(cx, &refusal))?;
    let guide = NextCall::to(ToolName::watch_match)
        .in_match(&match_id)
        .because("The exhibition is on at watch_url.");
    let watch_url = watch_url(&cx.transport.origin(), &match_id);
    Ok(cx.answer(Exhibition { match_id, watch_url }, guide)?.into())
}

/// Refuses a match between house fighters.
pub fn unbooked(cx: &Context<'_, impl Platform>, refusal: &LobbyRefusal) -> Stop {
    let (refused, hint) = explain_refusal(refusal);
    cx.refuse(refused, NextCall::to(ToolName::query_queue).because(hint))
}

async fn results(
    cx: &Context<'_, impl Platform>,
    paging: Paging,
) -> Result<Page<Finished>, ApiError> {
    paging.read(|before, limit| matches::recent(cx.platform, before, limit)).await
}

async fn spectate(cx: &Context<'_, impl Platform>, id: &str, ask: Ask) -> RouteResult {
    Ok(play::spectate(cx, &parse_match_id(id)?, ask).await?.into())
}
