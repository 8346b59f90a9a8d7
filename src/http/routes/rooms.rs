//! `/api/rooms`: an event's room, as its host, its screen and its phones call it.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{RouteResult, ok};
use crate::game::{Millis, Pair, Slot};
use crate::league::contest::ContestId;
use crate::objects::room::{Controls, Cue, PhoneId, RoomClient};
use crate::platform::Platform;
use crate::present::{ApiError, Empty};
use crate::service::play::parse_match_id;
use crate::service::{Context, hosting, rooms};

#[derive(Deserialize, JsonSchema)]
pub struct Showing {
    screen_key: String,
    /// When this screen was opened. Of several, the newest says what the room is watching.
    opened_at_ms: Option<u64>,
    /// The match that is on stage, if any.
    match_id: Option<String>,
    /// Whether its last bar has been shown, which opens the vote.
    is_shown: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Entry {
    door_code: String,
    /// 32 to 64 random hex digits, which the phone makes up and keeps.
    phone: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Choice {
    phone: String,
    match_id: String,
    slot: Slot,
}

#[derive(Deserialize, JsonSchema)]
pub struct Cheer {
    phone: String,
    /// Taps for corner a since the phone's last cheer.
    #[schemars(range(min = 0, max = 20))]
    a: Option<u32>,
    #[schemars(range(min = 0, max = 20))]
    b: Option<u32>,
}

pub async fn control_room(
    cx: &Context<'_, impl Platform>,
    id: &str,
    controls: Controls,
) -> RouteResult {
    let (event, desk) = (parse_contest_id(id)?, hosting::desk(cx, id).await?);
    ok(RoomClient::new(cx.platform, &event).control(&event, &desk.join_url, &controls).await?)
}

pub async fn follow_screen(
    cx: &Context<'_, impl Platform>,
    id: &str,
    showing: Showing,
) -> RouteResult {
    let cue = Cue {
        screen_key: showing.screen_key,
        opened_at_ms: Millis(showing.opened_at_ms.unwrap_or_default()),
        match_id: showing.match_id.as_deref().map(parse_match_id).transpose()?,
        is_shown: showing.is_shown.unwrap_or_default(),
    };
    ok(rooms::follow(cx.platform, &parse_contest_id(id)?, &cue).await?)
}

pub async fn get_room(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    ok(RoomClient::new(cx.platform, &parse_contest_id(id)?).view().await?)
}

pub async fn enter_room(cx: &Context<'_, impl Platform>, _: &str, entry: Entry) -> RouteResult {
    ok(rooms::enter(cx.platform, &entry.door_code, &PhoneId::parse(&entry.phone)?).await?)
}

pub async fn vote(cx: &Context<'_, impl Platform>, id: &str, choice: Choice) -> RouteResult {
    let (event, phone) = (parse_contest_id(id)?, PhoneId::parse(&choice.phone)?);
    let match_id = parse_match_id(&choice.match_id)?;
    ok(RoomClient::new(cx.platform, &event).vote(&phone, &match_id, &choice.slot).await??)
}

pub async fn cheer(cx: &Context<'_, impl Platform>, id: &str, cheer: Cheer) -> RouteResult {
    let (event, phone) = (parse_contest_id(id)?, PhoneId::parse(&cheer.phone)?);
    let taps = Pair { a: cheer.a.unwrap_or_default(), b: cheer.b.unwrap_or_default() };
    ok(RoomClient::new(cx.platform, &event).cheer(&phone, &taps).await??)
}

fn parse_contest_id(id: &str) -> Result<ContestId, ApiError> {
    ContestId::parse(id).ok_or_else(|| ApiError::new(404, "not_found", "No event has that id."))
}
