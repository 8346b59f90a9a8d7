//! What the arena says about itself.

use super::{JSON, TEXT, ok};
use crate::api::answer::{Empty, response};
use crate::api::context::Context;
use crate::api::{ApiError, Response, manual};
use crate::platform::Platform;
use crate::store;

pub async fn health<P: Platform>(
    cx: &Context<'_, P>,
    _: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    cx.platform.settings()?;
    store::check(cx.platform).await?;
    Ok(ok(Empty {}))
}

pub async fn describe<P: Platform>(
    _: &Context<'_, P>,
    _: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    Ok(response(200, None, JSON, include_str!("../../../data/openapi.json").into()))
}

pub async fn guide<P: Platform>(
    cx: &Context<'_, P>,
    _: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    Ok(response(200, None, TEXT, manual::whole(&cx.origin(), &cx.platform.settings()?.rules)))
}
