//! What the arena says about itself.

use include_flate::flate;

use super::{RouteResult, TEXT, ok};
use crate::http::exchange::{JSON, response};
use crate::http::manual;
use crate::platform::Platform;
use crate::present::Empty;
use crate::service::{self, Context};

// Compressed, as a cold start takes longer with every byte.
flate!(static OPENAPI: str from "data/openapi.json");

pub async fn health(cx: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    service::health::check(cx.platform).await?;
    ok(Empty {})
}

pub async fn describe(_: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    Ok(response(200, JSON, OPENAPI.clone()))
}

pub async fn guide(cx: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    Ok(response(200, TEXT, manual::whole(&cx.transport.origin(), &cx.platform.settings()?.rules)))
}
