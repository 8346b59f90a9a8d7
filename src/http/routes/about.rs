//! What the arena says about itself.

use super::{RouteResult, TEXT, ok};
use crate::http::exchange::{JSON, response};
use crate::http::manual;
use crate::platform::Platform;
use crate::present::Empty;
use crate::service::{self, Context};

pub async fn health(cx: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    service::health::check(cx.platform).await?;
    ok(Empty {})
}

pub async fn describe(_: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    Ok(response(200, JSON, include_str!("../../../data/openapi.json").into()))
}

pub async fn guide(cx: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    Ok(response(200, TEXT, manual::whole(&cx.transport.origin(), &cx.platform.settings()?.rules)))
}
