//! `/api/operator`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fighters::NewKey;
use super::{RouteResult, not_found, ok};
use crate::game::Millis;
use crate::identity::Hash;
use crate::platform::{LogEvent, Platform};
use crate::present::{ApiError, Empty};
use crate::service::fighters::parse_agent_id;
use crate::service::play::parse_match_id;
use crate::service::{Context, contests, operator};

#[derive(Deserialize, JsonSchema)]
pub struct EventNumber {
    /// The event's `seq` in the match's log.
    seq: u32,
}

#[derive(Deserialize, JsonSchema)]
pub struct CodeTerms {
    /// How many fighters or accounts it can make. Default 1.
    #[schemars(range(min = 1, max = 100_000))]
    uses: Option<u32>,
    /// How long it is good for. Default 30.
    #[schemars(range(min = 1, max = 3_650))]
    days: Option<u64>,
}

#[derive(Serialize, JsonSchema)]
pub struct Issued {
    /// It is shown only now.
    registration_code: String,
    uses: u32,
    expires_at_ms: Millis,
}

pub fn authorise(cx: &Context<'_, impl Platform>) -> Result<(), ApiError> {
    let secret = cx.platform.settings()?.operator_secret.ok_or_else(not_found)?;
    if cx
        .transport
        .bearer_token()
        .is_some_and(|sent| Hash::of("operator", &sent).is_same_as(&secret))
    {
        return Ok(());
    }
    cx.platform.log(LogEvent::OperatorRefused);
    let hint = "Send the arena's OPERATOR_SECRET as an `Authorization: Bearer` header.";
    Err(ApiError::new(401, "operator_secret_required", hint))
}

pub async fn ban_fighter(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    operator::ban(cx.platform, parse_agent_id(id)?).await?;
    ok(Empty {})
}

pub async fn unban_fighter(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    operator::unban(cx.platform, parse_agent_id(id)?).await?;
    ok(Empty {})
}

pub async fn ban_account(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    operator::ban_account(cx.platform, &parse_agent_id(id)?).await?;
    ok(Empty {})
}

pub async fn unban_account(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    operator::unban_account(cx.platform, &parse_agent_id(id)?).await?;
    ok(Empty {})
}

pub async fn undo_claim(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    operator::undo_claim(cx.platform, parse_agent_id(id)?).await?;
    ok(Empty {})
}

pub async fn reissue_key(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    let agent_id = parse_agent_id(id)?;
    let fighter_key = operator::reissue_key(cx.platform, &agent_id).await?.reveal();
    ok(NewKey { agent_id, fighter_key })
}

pub async fn hide_fighter(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    operator::hide_fighter(cx.platform, parse_agent_id(id)?).await?;
    ok(Empty {})
}

pub async fn hide_text(
    cx: &Context<'_, impl Platform>,
    id: &str,
    event: EventNumber,
) -> RouteResult {
    operator::hide_text(cx.platform, parse_match_id(id)?, event.seq as usize).await?;
    ok(Empty {})
}

pub async fn hide_tournament(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    let page = contests::named(cx, id, Default::default()).await?;
    operator::hide_contest(cx.platform, &page.view.heading.tournament_id).await?;
    ok(Empty {})
}

pub async fn abort_match(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    operator::abort(cx.platform, parse_match_id(id)?).await?;
    ok(Empty {})
}

pub async fn issue_invite(
    cx: &Context<'_, impl Platform>,
    _: &str,
    terms: CodeTerms,
) -> RouteResult {
    let uses = terms.uses.unwrap_or(1);
    let expires_at_ms = cx.platform.now() + Millis::days(terms.days.unwrap_or(30));
    let code = operator::issue_code(cx.platform, uses, expires_at_ms).await?;
    ok(Issued { registration_code: code.reveal(), uses, expires_at_ms })
}

pub async fn cancel_invites(cx: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    operator::cancel_codes(cx.platform).await?;
    ok(Empty {})
}
