//! Scoring a bar outside any match.

use super::{Context, limits};
use crate::game::{MatchId, Millis};
use crate::judge::{Entry, Scorecard};
use crate::objects::match_object::MatchClient;
use crate::platform::Platform;
use crate::present::ApiError;

/// The Worker may lack the CPU time, and the Lobby must not stall, so an empty match object does it.
pub async fn score(cx: &Context<'_, impl Platform>, entry: &Entry) -> Result<Scorecard, ApiError> {
    let too_many = |wait: Millis| {
        ApiError::new(429, "rate_limited", format!("Too many practice bars; try again in {wait}."))
    };
    if let Some(wait) = limits::PRACTICE_BARS.draw(cx, None).await? {
        return Err(too_many(wait));
    }
    MatchClient::new(cx.platform, &MatchId::from_bits(0)).practise(entry).await?.map_err(too_many)
}
