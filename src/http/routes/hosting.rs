//! Making and running a hosted tournament, and entering one from its join page.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{RouteResult, ok};
use crate::league::contest::Heading;
use crate::moderation::text::Name;
use crate::platform::Platform;
use crate::present::Empty;
use crate::service::contests::{self, NewTournament};
use crate::service::{Context, hosting};

#[derive(Serialize, JsonSchema)]
pub struct HostedList {
    tournaments: Vec<Heading>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Arrival {
    /// The shared invite, or a personal one.
    invite: String,
    /// With the shared invite, takes a place under this name.
    name: Option<Name>,
    /// A secret random UUID. A resend then takes no second place.
    idempotency_key: Option<String>,
}

pub async fn create_hosted(
    cx: &Context<'_, impl Platform>,
    _: &str,
    new: NewTournament,
) -> RouteResult {
    let (invite, _) = contests::open_hosted(cx, new.draft()).await?;
    ok(hosting::desk(cx, invite.contest_id().as_str()).await?)
}

pub async fn list_hosted(cx: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    ok(HostedList { tournaments: hosting::own(cx).await? })
}

pub async fn get_desk(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    ok(hosting::desk(cx, id).await?)
}

pub async fn use_control(
    cx: &Context<'_, impl Platform>,
    id: &str,
    request: hosting::Request,
) -> RouteResult {
    ok(hosting::control(cx, id, request).await?)
}

pub async fn visit_hosted(
    cx: &Context<'_, impl Platform>,
    _: &str,
    arrival: Arrival,
) -> RouteResult {
    ok(hosting::visit(cx, &arrival.invite, arrival.name, arrival.idempotency_key).await?)
}
