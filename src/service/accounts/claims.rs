//! Claiming: a fighter's key holder hands it to a person's account, by a link that works once.

use super::check_room;
use crate::game::{AgentId, Corner, Millis};
use crate::identity::{Secret, SecretKind};
use crate::platform::{LogEvent, Platform};
use crate::present::ApiError;
use crate::service::{Context, Stop, limits};
use crate::store::fighters::{self, Fighter};
use crate::store::{accounts, claim_codes};

pub const LINK_LIFE: Millis = Millis::minutes(15);

/// It takes the key itself: a session may be shared with other conversations.
/// The code is the link's fragment, which a browser sends to no server and so to no log.
pub async fn issue_link(cx: &Context<'_, impl Platform>) -> Result<(AgentId, String), Stop> {
    cx.key()?.ok_or_else(ApiError::key_required)?;
    let fighter = cx.require_fighter().await?;
    check_unclaimed(&fighter)?;
    limits::CLAIM_LINKS.enforce(cx, Some(&fighter.agent_id)).await?;
    let code = Secret::from_bytes(SecretKind::Claim, cx.platform.random()?);
    claim_codes::issue(cx.platform, &code.hash(), &fighter, cx.platform.now() + LINK_LIFE).await?;
    Ok((fighter.agent_id, format!("{}/claim#{}", cx.transport.origin(), code.reveal())))
}

/// The fighter that a code would hand over.
pub async fn offered(platform: &impl Platform, code: &str) -> Result<Fighter, ApiError> {
    let code = Secret::parse(SecretKind::Claim, code).ok_or_else(invalid)?;
    fighters::of_claim_code(platform, &code.hash()).await?.ok_or_else(invalid)
}

pub async fn claim(cx: &Context<'_, impl Platform>, code: &str) -> Result<Corner, ApiError> {
    let (account, fighter) = (cx.account().await?, offered(cx.platform, code).await?);
    check_room(cx.platform, &account).await?;
    if !accounts::adopt(cx.platform, &account.account_id, &fighter).await? {
        return Err(invalid());
    }
    let (agent_id, account_id) = (fighter.agent_id.clone(), account.account_id);
    cx.platform.log(LogEvent::FighterClaimed { agent_id, account_id });
    Ok(fighter.corner())
}

/// A claimed fighter's key still plays, but no longer decides whose fighter it is.
pub fn check_unclaimed(fighter: &Fighter) -> Result<(), ApiError> {
    let hint = "This fighter is in an account already. Only its owner can delete it or replace its key, \
        at /account, and nobody can claim it again.";
    fighter.account_id.as_ref().map_or(Ok(()), |_| Err(ApiError::new(403, "already_claimed", hint)))
}

fn invalid() -> ApiError {
    let hint =
        "That claim link is wrong, used or over 15 minutes old. Ask the agent for a new one.";
    ApiError::new(404, "invalid_claim_link", hint)
}
