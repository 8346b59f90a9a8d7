//! `/api/account`, which only the arena's own pages may call.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fighters::NewKey;
use super::{RouteResult, ok};
use crate::platform::Platform;
use crate::present::{ApiError, Empty};
use crate::service::Context;
use crate::service::accounts::passkeys::{self, Signed, Wanted};
use crate::service::accounts::{self, Account, claims, connections};
use crate::service::fighters::{self, Change, parse_agent_id};
use crate::service::new_keys::{self, Repeatable};
use crate::store::fighters::Fighter;

#[derive(Serialize, JsonSchema)]
pub struct Challenge {
    /// For the browser's WebAuthn call.
    options: Value,
}

#[derive(Deserialize, JsonSchema)]
pub struct Recovery {
    recovery_code: String,
    #[serde(flatten)]
    signed: Signed,
}

#[derive(Serialize, JsonSchema)]
pub struct NewRecoveryCode {
    recovery_code: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Claim {
    /// What follows # in a `claim_url`.
    code: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Authorization {
    /// The query with which the client opened /oauth/authorize.
    query: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Consent {
    #[serde(flatten)]
    request: Authorization,
    /// The fighter that the client will play.
    agent_id: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Connected {
    redirect_to: String,
}

/// A sign-in cannot reach another origin's page, so this is a second line of defence.
pub fn check_origin(
    cx: &Context<'_, impl Platform>,
    origin: Option<String>,
) -> Result<(), ApiError> {
    let own = cx.transport.origin();
    if origin.is_none_or(|origin| origin == own) {
        return Ok(());
    }
    Err(ApiError::new(403, "foreign_page", format!("Accounts work only from {own}.")))
}

pub async fn issue_challenge(
    cx: &Context<'_, impl Platform>,
    _: &str,
    wanted: Wanted,
) -> RouteResult {
    ok(Challenge { options: passkeys::challenge(cx, wanted).await? })
}

pub async fn sign_up(cx: &Context<'_, impl Platform>, _: &str, signed: Signed) -> RouteResult {
    ok(passkeys::sign_up(cx, &signed).await?)
}

pub async fn get_account(cx: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    ok(accounts::page(cx).await?)
}

pub async fn delete_account(cx: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    accounts::delete(cx).await?;
    ok(Empty {})
}

pub async fn sign_in(cx: &Context<'_, impl Platform>, _: &str, signed: Signed) -> RouteResult {
    ok(passkeys::sign_in(cx, &signed).await?)
}

pub async fn confirm_sign_in(
    cx: &Context<'_, impl Platform>,
    _: &str,
    signed: Signed,
) -> RouteResult {
    passkeys::confirm(cx, &signed).await?;
    ok(Empty {})
}

pub async fn sign_out(cx: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    accounts::sign_out(cx).await?;
    ok(Empty {})
}

pub async fn sign_others_out(cx: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    accounts::sign_others_out(cx).await?;
    ok(Empty {})
}

pub async fn recover(cx: &Context<'_, impl Platform>, _: &str, recovery: Recovery) -> RouteResult {
    ok(passkeys::recover(cx, &recovery.recovery_code, &recovery.signed).await?)
}

pub async fn new_recovery_code(cx: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    ok(NewRecoveryCode { recovery_code: passkeys::new_recovery_code(cx).await? })
}

pub async fn add_passkey(cx: &Context<'_, impl Platform>, _: &str, signed: Signed) -> RouteResult {
    passkeys::add(cx, &signed).await?;
    ok(Empty {})
}

pub async fn remove_passkey(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    passkeys::remove(cx, id).await?;
    ok(Empty {})
}

pub async fn create_own_fighter(
    cx: &Context<'_, impl Platform>,
    _: &str,
    change: Change,
) -> RouteResult {
    ok(accounts::create_fighter(cx, &change).await?.corner())
}

pub async fn change_own_fighter(
    cx: &Context<'_, impl Platform>,
    id: &str,
    change: Change,
) -> RouteResult {
    let mut fighter = own(cx, cx.account().await?, id).await?;
    fighters::update(cx, &mut fighter, &change).await?;
    ok(fighter.corner())
}

pub async fn delete_own_fighter(
    cx: &Context<'_, impl Platform>,
    id: &str,
    _: Empty,
) -> RouteResult {
    fighters::delete(cx.platform, own(cx, cx.confirmed_account().await?, id).await?).await?;
    ok(Empty {})
}

pub async fn replace_own_key(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    let fighter = own(cx, cx.confirmed_account().await?, id).await?;
    let key = new_keys::rotate(cx, &fighter, &Repeatable::default()).await?;
    ok(NewKey { agent_id: fighter.agent_id, fighter_key: key.reveal() })
}

pub async fn preview_claim(cx: &Context<'_, impl Platform>, _: &str, claim: Claim) -> RouteResult {
    let fighter = claims::offered(cx.platform, &claim.code).await?;
    ok(fighters::card(cx, fighter.corner()).await?)
}

pub async fn claim_fighter(cx: &Context<'_, impl Platform>, _: &str, claim: Claim) -> RouteResult {
    ok(claims::claim(cx, &claim.code).await?)
}

pub async fn preview_client(
    cx: &Context<'_, impl Platform>,
    _: &str,
    request: Authorization,
) -> RouteResult {
    ok(connections::applicant(cx, &request.query).await?)
}

pub async fn connect_client(
    cx: &Context<'_, impl Platform>,
    _: &str,
    consent: Consent,
) -> RouteResult {
    let agent_id = parse_agent_id(&consent.agent_id)?;
    ok(Connected {
        redirect_to: connections::connect(cx, &consent.request.query, &agent_id).await?,
    })
}

pub async fn disconnect_client(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    connections::disconnect(cx, id).await?;
    ok(Empty {})
}

async fn own(
    cx: &Context<'_, impl Platform>,
    account: Account,
    id: &str,
) -> Result<Fighter, ApiError> {
    accounts::fighter(cx.platform, &account, &parse_agent_id(id)?).await
}
