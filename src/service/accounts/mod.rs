//! Accounts: who is signed in, what they own, and how an account ends.
//!
//! A browser proves its sign-in with a bearer secret, never a cookie. So a request from a page of
//! another origin carries nothing of the account's.

pub mod claims;
pub mod connections;
pub mod passkeys;

use schemars::JsonSchema;
use serde::Serialize;
use url::{Host, Url};

use super::auth::end_passes;
use super::fighters::{self, Change};
use super::new_keys::{self, Repeatable};
use super::{Context, Stop};
use crate::game::{AgentId, Millis};
use crate::identity::{Hash, Secret, SecretKind};
use crate::platform::{LogEvent, Platform};
use crate::present::{ApiError, Card};
use crate::store::accounts::{self, MOST_FIGHTERS};
use crate::store::connections::Connection;
use crate::store::fighters::{Fighter, FighterStatus};
use crate::store::passkeys::ListedPasskey;
pub use crate::store::sign_ins::Account;
use crate::store::{self, sign_ins, standings};

/// What cannot be undone, or would outlast signing out, takes a passkey shown within this long.
const CONFIRMATION_HOLDS_FOR: Millis = Millis::minutes(10);

#[derive(Serialize, JsonSchema)]
pub struct AccountPage {
    fighters: Vec<OwnFighter>,
    connections: Vec<Connection>,
    passkeys: Vec<ListedPasskey>,
    /// This one included.
    signed_in_browsers: u32,
}

#[derive(Serialize, JsonSchema)]
struct OwnFighter {
    #[serde(flatten)]
    card: Card,
    is_banned: bool,
}

impl<P: Platform> Context<'_, P> {
    /// The hash of the sign-in that the request carries, which may have ended.
    pub(super) fn sign_in(&self) -> Option<Hash> {
        sign_in_of(self.transport.bearer_token().as_deref())
    }

    /// The account that this browser is signed in to.
    pub async fn account(&self) -> Result<Account, ApiError> {
        let sign_in = self.sign_in().ok_or_else(signed_out)?;
        let account = sign_ins::find(self.platform, &sign_in).await?.ok_or_else(signed_out)?;
        if account.is_banned { Err(banned()) } else { Ok(account) }
    }

    /// As `account`, if the browser has only just shown a passkey.
    pub async fn confirmed_account(&self) -> Result<Account, ApiError> {
        let account = self.account().await?;
        if account.confirmed_at + CONFIRMATION_HOLDS_FOR < self.platform.now() {
            let hint = "Confirm with a passkey first, and then send this again.";
            return Err(ApiError::new(403, "confirmation_required", hint));
        }
        Ok(account)
    }
}

pub(super) fn sign_in_of(bearer: Option<&str>) -> Option<Hash> {
    Secret::parse(SecretKind::SignIn, bearer?).map(|secret| secret.hash())
}

pub async fn page(cx: &Context<'_, impl Platform>) -> Result<AccountPage, ApiError> {
    let (db, Account { account_id, .. }) = (cx.platform, cx.account().await?);
    let (fighters, connections, passkeys, signed_in_browsers) = futures::try_join!(
        store::fighters::of_account(db, &account_id),
        store::connections::of_account(db, &account_id),
        store::passkeys::of_account(db, &account_id),
        sign_ins::count(db, &account_id),
    )?;
    let ids = Vec::from_iter(fighters.iter().map(|fighter| fighter.agent_id.clone()));
    let standings = standings::of_fighters(db, &ids).await?;
    let own = |fighter: &Fighter| OwnFighter {
        card: Card::new(fighter.corner(), &standings, &cx.transport.origin()),
        is_banned: fighter.status == FighterStatus::Banned,
    };
    let fighters = fighters.iter().map(own).collect();
    Ok(AccountPage { fighters, connections, passkeys, signed_in_browsers })
}

/// One query reads the sign-in and the fighter, so its `pass_epoch` is from while the sign-in held.
pub async fn fighter(
    platform: &impl Platform,
    account: &Account,
    agent_id: &AgentId,
) -> Result<Fighter, ApiError> {
    let not_yours =
        || ApiError::new(403, "not_your_fighter", "That fighter is not in your account.");
    let fighter = store::fighters::of_sign_in(platform, &account.sign_in_hash, agent_id).await?;
    super::auth::unless_banned(fighter.ok_or_else(not_yours)?)
}

/// Nobody is shown its first key. The owner can ask for another.
pub async fn create_fighter(
    cx: &Context<'_, impl Platform>,
    change: &Change,
) -> Result<Fighter, Stop> {
    let account = cx.account().await?;
    check_room(cx.platform, &account).await?;
    let fighter = new_keys::create(cx, change, &Repeatable::default()).await?.fighter;
    match accounts::adopt(cx.platform, &account.account_id, &fighter).await? {
        true => Ok(fighter),
        false => Err(full().into()),
    }
}

/// It succeeds for a sign-in that has ended already, so that it can be repeated.
pub async fn sign_out(cx: &Context<'_, impl Platform>) -> Result<(), ApiError> {
    let sign_in = cx.sign_in().ok_or_else(signed_out)?;
    end_passes(cx.platform, sign_in.as_str(), sign_ins::end(cx.platform, &sign_in), None).await?;
    Ok(())
}

pub async fn sign_others_out(cx: &Context<'_, impl Platform>) -> Result<(), ApiError> {
    let Account { account_id, sign_in_hash, .. } = cx.account().await?;
    let ending = sign_ins::end_others(cx.platform, &account_id, &sign_in_hash);
    end_passes(cx.platform, account_id.as_str(), ending, None).await?;
    Ok(())
}

/// The fighters go first, so that after a failure the owner can still send this again.
pub async fn delete(cx: &Context<'_, impl Platform>) -> Result<(), ApiError> {
    let Account { account_id, .. } = cx.confirmed_account().await?;
    for fighter in store::fighters::of_account(cx.platform, &account_id).await? {
        fighters::delete(cx.platform, fighter).await?;
    }
    accounts::delete(cx.platform, &account_id).await?;
    cx.platform.log(LogEvent::AccountDeleted { account_id });
    Ok(())
}

async fn check_room(platform: &impl Platform, account: &Account) -> Result<(), ApiError> {
    let owned = store::fighters::of_account(platform, &account.account_id).await?;
    if owned.len() < MOST_FIGHTERS { Ok(()) } else { Err(full()) }
}

/// The host name to which passkeys belong. Browsers allow them only on a secure origin with a name.
fn host(cx: &Context<'_, impl Platform>) -> Result<String, ApiError> {
    let url = Url::parse(&cx.transport.origin()).ok();
    match url.as_ref().and_then(|url| Some((url.scheme(), url.host()?))) {
        Some(("https", Host::Domain(name)) | (_, Host::Domain(name @ "localhost"))) => {
            Ok(name.into())
        }
        _ => {
            let port = url.and_then(|url| url.port()).map_or(String::new(), |it| format!(":{it}"));
            let hint = format!(
                "Signing in needs an https address with a host name or, on the arena's own computer, \
                http://localhost{port}. Behind a tunnel, the operator must set PUBLIC_URL."
            );
            Err(ApiError::new(400, "sign_in_unavailable", hint))
        }
    }
}

fn full() -> ApiError {
    let hint = format!("An account holds at most {MOST_FIGHTERS} crabs. Delete one first.");
    ApiError::new(409, "account_full", hint)
}

fn signed_out() -> ApiError {
    ApiError::new(401, "signed_out", "You are not signed in. Sign in at /account.")
}

fn banned() -> ApiError {
    ApiError::new(403, "account_banned", "The operator of this arena has banned this account.")
}
