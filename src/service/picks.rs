//! Spectators' picks of a finished battle's winner. They change no result.

use super::limits::PICKS;
use super::{Context, Stop};
use crate::game::{MatchId, Millis, Pair, Slot};
use crate::platform::Platform;
use crate::present::{ApiError, Guide, RefusalFields};
use crate::store::matches;
use crate::store::tallies::{self, Quota};

/// For everyone together, as a pick needs no key and writes up to six rows.
const EVERYONES: Quota = Quota { limit: 1_000, window: Millis::days(1) };
const TALLY: &str = "picks";

/// Gives the battle's picks so far.
pub async fn add(
    cx: &Context<'_, impl Platform>,
    match_id: &MatchId,
    slot: Slot,
) -> Result<Pair<u32>, Stop> {
    if cx.platform.settings()?.rate_limits {
        let refuse = |wait| {
            let hint = format!("The arena has taken all of today's picks; try again in {wait}.");
            Err(cx.refuse(RefusalFields::throttled(wait), Guide::carry_on(None, hint)))
        };
        // In this order, one address cannot use up everyone's picks, and many cannot write without end.
        tallies::wait(cx.platform, TALLY, EVERYONES).await?.map_or(Ok(()), refuse)?;
        PICKS.enforce(cx, None).await?;
        tallies::draw(cx.platform, TALLY, EVERYONES).await?.map_or(Ok(()), refuse)?;
    }
    let hint = "Picks are taken only for a rap battle that was played out and is over.";
    let picks = matches::add_pick(cx.platform, match_id, slot).await?;
    Ok(picks.ok_or(ApiError::new(409, "not_pickable", hint))?)
}
