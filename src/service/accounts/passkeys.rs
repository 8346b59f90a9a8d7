//! Making an account and getting into it: passkeys, and the recovery code for when they are lost.
//! Each step is two calls. The first issues a challenge, and the second brings it back signed.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Account, banned, host};
use crate::game::Millis;
use crate::identity::{AccountId, Hash, Secret, SecretKind};
use crate::platform::{Ceremony, LibraryCall, LogEvent, Passkey, Platform};
use crate::present::ApiError;
use crate::service::auth::{end_passes, tell_of_ended_passes};
use crate::service::{Context, Stop, admission, limits, log_failure};
use crate::store::accounts::{self, Access};
use crate::store::passkeys::{self, Purpose};
use crate::store::{passes, sign_ins};

const CHALLENGE_LIFE: Millis = Millis::minutes(10);
const MOST_PASSKEYS: usize = 10;
/// ES256, EdDSA and RS256, by their numbers in COSE.
const ALGORITHMS: [i32; 3] = [-7, -8, -257];

#[derive(Deserialize, JsonSchema)]
pub struct Wanted {
    purpose: Purpose,
    /// For `recover`.
    recovery_code: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Signed {
    challenge: String,
    /// What the browser's WebAuthn call gave, as JSON text.
    credential: String,
}

#[derive(Serialize, JsonSchema)]
pub struct SignedIn {
    /// The browser sends this as `Authorization: Bearer`.
    sign_in: String,
    /// For an account that is new, or newly recovered. It is shown only now.
    #[serde(skip_serializing_if = "Option::is_none")]
    recovery_code: Option<String>,
}

/// The options for the browser's WebAuthn call. Whatever can be refused is refused here, before a
/// device stores a passkey that leads nowhere.
pub async fn challenge(cx: &Context<'_, impl Platform>, wanted: Wanted) -> Result<Value, Stop> {
    let (db, host, purpose) = (cx.platform, host(cx)?, wanted.purpose);
    let account_id = match purpose {
        Purpose::SignIn => None,
        Purpose::SignUp => {
            admission::check_invited(cx).await?;
            Some(AccountId::from_bytes(db.random()?))
        }
        Purpose::Confirm => Some(cx.account().await?.account_id),
        Purpose::Add => Some(with_room(cx).await?),
        Purpose::Recover => {
            Some(recoverable(db, &wanted.recovery_code.unwrap_or_default()).await?.0)
        }
    };
    let held = match (purpose, &account_id) {
        (Purpose::Confirm | Purpose::Add, Some(id)) => passkeys::of_account(db, id).await?,
        _ => Vec::new(),
    };
    let held =
        Vec::from_iter(held.iter().map(|it| json!({ "type": "public-key", "id": it.passkey_id })));
    limits::ACCOUNT_STEPS.enforce(cx, None).await?;
    let challenge = BASE64_URL_SAFE_NO_PAD.encode(db.random()?);
    passkeys::issue_challenge(db, &challenge, purpose, account_id.as_ref(), CHALLENGE_LIFE).await?;
    Ok(match account_id.filter(|_| purpose != Purpose::Confirm) {
        None => json!({
            "challenge": challenge,
            "timeout": CHALLENGE_LIFE,
            "rpId": host,
            "allowCredentials": held,
            "userVerification": "required",
        }),
        Some(account_id) => {
            // A device lists its passkeys by name, so two accounts must differ in that.
            let name = format!("Pinchline {}", account_id.as_str().get(2..6).unwrap_or_default());
            let id = BASE64_URL_SAFE_NO_PAD.encode(account_id.as_str());
            json!({
                "challenge": challenge,
                "timeout": CHALLENGE_LIFE,
                "rp": { "id": host, "name": "Pinchline" },
                "user": { "id": id, "name": name, "displayName": name },
                "pubKeyCredParams": ALGORITHMS.map(|alg| json!({ "type": "public-key", "alg": alg })),
                "excludeCredentials": held,
                "authenticatorSelection": {
                    "residentKey": "required",
                    "requireResidentKey": true,
                    "userVerification": "required",
                },
            })
        }
    })
}

pub async fn sign_up(cx: &Context<'_, impl Platform>, signed: &Signed) -> Result<SignedIn, Stop> {
    let (account_id, passkey) = verify_new(cx, signed, Purpose::SignUp).await?;
    let has_invitation = admission::admit_account(cx).await?;
    let (access, signed_in) = new_access(cx.platform, passkey)?;
    accounts::create(cx.platform, &account_id, &access, has_invitation).await?;
    cx.platform.log(LogEvent::AccountCreated { account_id });
    Ok(signed_in)
}

pub async fn sign_in(cx: &Context<'_, impl Platform>, signed: &Signed) -> Result<SignedIn, Stop> {
    let secret = Secret::from_bytes(SecretKind::SignIn, cx.platform.random()?);
    verify(cx, signed, None, &secret.hash()).await?;
    Ok(SignedIn { sign_in: secret.reveal(), recovery_code: None })
}

pub async fn confirm(cx: &Context<'_, impl Platform>, signed: &Signed) -> Result<(), ApiError> {
    let Account { account_id, sign_in_hash, .. } = cx.account().await?;
    verify(cx, signed, Some(account_id), &sign_in_hash).await
}

pub async fn add(cx: &Context<'_, impl Platform>, signed: &Signed) -> Result<(), ApiError> {
    let own = with_room(cx).await?;
    let (account_id, passkey) = verify_new(cx, signed, Purpose::Add).await?;
    if account_id != own {
        return Err(stale_challenge());
    }
    Ok(passkeys::add(cx.platform, &account_id, &passkey).await?)
}

/// Whoever had the passkey may have signed in with it, so every other browser is signed out.
pub async fn remove(cx: &Context<'_, impl Platform>, passkey_id: &str) -> Result<(), ApiError> {
    let (db, Account { account_id, sign_in_hash, .. }) =
        (cx.platform, cx.confirmed_account().await?);
    let held = passkeys::of_account(db, &account_id).await?;
    if held.iter().all(|it| it.passkey_id != passkey_id) {
        // This may be the repeat of a removal that failed half way.
        end_passes(db, account_id.as_str(), Vec::new(), None).await?;
        return Err(unknown_passkey(404));
    }
    if held.len() == 1 {
        let hint = "That is your only passkey. Add another first.";
        return Err(ApiError::new(409, "last_passkey", hint));
    }
    let mut ending = sign_ins::end_others(db, &account_id, &sign_in_hash);
    ending.push(passkeys::remove(&account_id, passkey_id));
    end_passes(db, account_id.as_str(), ending, None).await?;
    Ok(())
}

/// A new passkey and a new code replace all the old ones, and every other browser is signed out.
pub async fn recover(
    cx: &Context<'_, impl Platform>,
    code: &str,
    signed: &Signed,
) -> Result<SignedIn, ApiError> {
    let (db, (own, old_code)) = (cx.platform, recoverable(cx.platform, code).await?);
    let (account_id, passkey) = verify_new(cx, signed, Purpose::Recover).await?;
    if account_id != own {
        return Err(stale_challenge());
    }
    let (access, signed_in) = new_access(db, passkey)?;
    let (cause, ending) = (own.as_str(), accounts::recover(db, &own, &old_code, &access));
    let untold = passes::end(db, cause, ending).await?;
    db.log(LogEvent::AccountRecovered { account_id });
    // This reply is the only chance to show the new code.
    if let Err(fault) = tell_of_ended_passes(db, cause, &untold, None).await {
        log_failure(db, &fault.into());
    }
    Ok(signed_in)
}

pub async fn new_recovery_code(cx: &Context<'_, impl Platform>) -> Result<String, Stop> {
    let account = cx.confirmed_account().await?;
    limits::ACCOUNT_STEPS.enforce(cx, None).await?;
    let code = Secret::from_bytes(SecretKind::Recovery, cx.platform.random()?);
    accounts::replace_recovery_code(cx.platform, &account.account_id, &code.hash()).await?;
    Ok(code.reveal())
}

/// Gives the account that the challenge was for, and the passkey that the browser made.
async fn verify_new(
    cx: &Context<'_, impl Platform>,
    signed: &Signed,
    purpose: Purpose,
) -> Result<(AccountId, Passkey), ApiError> {
    let credential = signed.credential()?;
    let call = LibraryCall::VerifyNewPasskey { ceremony: signed.ceremony(cx, &credential)? };
    let account_id = signed.spend(cx.platform, purpose).await?.ok_or_else(stale_challenge)?;
    let passkey: Passkey = call.send(cx.platform).await?.map_err(refused)?;
    match passkeys::find(cx.platform, &passkey.passkey_id).await? {
        Some(_) => Err(refused("It is registered already".into())),
        None => Ok((account_id, passkey)),
    }
}

/// Checks a passkey, which must be `own` account's if one is given, and stores `sign_in` for it.
async fn verify(
    cx: &Context<'_, impl Platform>,
    signed: &Signed,
    own: Option<AccountId>,
    sign_in: &Hash,
) -> Result<(), ApiError> {
    let (db, credential) = (cx.platform, signed.credential()?);
    let purpose = if own.is_some() { Purpose::Confirm } else { Purpose::SignIn };
    if signed.spend(db, purpose).await? != own {
        return Err(stale_challenge());
    }
    let found =
        passkeys::find(db, credential.get("id").and_then(Value::as_str).unwrap_or_default());
    let is_wanted = |it: &passkeys::Registered| own.iter().all(|own| *own == it.account.account_id);
    let known = found.await?.filter(is_wanted).ok_or_else(|| unknown_passkey(401))?;
    let (ceremony, passkey) = (signed.ceremony(cx, &credential)?, &known.passkey);
    let counter =
        LibraryCall::VerifyPasskey { ceremony, passkey }.send(db).await?.map_err(refused)?;
    if known.account.is_banned {
        return Err(banned());
    }
    Ok(sign_ins::confirm(db, &passkey.passkey_id, counter, sign_in).await?)
}

impl Signed {
    fn credential(&self) -> Result<Value, ApiError> {
        serde_json::from_str(&self.credential)
            .map_err(|_| ApiError::argument("credential", "must be JSON text"))
    }

    fn ceremony<'a>(
        &'a self,
        cx: &Context<'_, impl Platform>,
        credential: &'a Value,
    ) -> Result<Ceremony<'a>, ApiError> {
        let (origin, host) = (cx.transport.origin(), host(cx)?);
        Ok(Ceremony { credential, challenge: &self.challenge, origin, host })
    }

    /// Gives the account that the challenge was for, if it was for one.
    async fn spend(
        &self,
        platform: &impl Platform,
        purpose: Purpose,
    ) -> Result<Option<AccountId>, ApiError> {
        let spent = passkeys::spend_challenge(platform, &self.challenge, purpose).await?;
        Ok(spent.ok_or_else(stale_challenge)?.account_id)
    }
}

fn new_access(platform: &impl Platform, passkey: Passkey) -> Result<(Access, SignedIn), ApiError> {
    let sign_in = Secret::from_bytes(SecretKind::SignIn, platform.random()?);
    let code = Secret::from_bytes(SecretKind::Recovery, platform.random()?);
    let access = Access { passkey, recovery_hash: code.hash(), sign_in_hash: sign_in.hash() };
    Ok((access, SignedIn { sign_in: sign_in.reveal(), recovery_code: Some(code.reveal()) }))
}

/// The caller's account, if it may add a passkey.
async fn with_room(cx: &Context<'_, impl Platform>) -> Result<AccountId, ApiError> {
    let account_id = cx.confirmed_account().await?.account_id;
    if passkeys::of_account(cx.platform, &account_id).await?.len() >= MOST_PASSKEYS {
        let hint = format!("An account holds at most {MOST_PASSKEYS} passkeys. Remove one first.");
        return Err(ApiError::new(409, "too_many_passkeys", hint));
    }
    Ok(account_id)
}

/// The account that a recovery code opens, and the code's hash.
async fn recoverable(platform: &impl Platform, code: &str) -> Result<(AccountId, Hash), ApiError> {
    let wrong = || {
        let hint = "That recovery code is wrong, or has been used or replaced. It starts with plr.";
        ApiError::new(401, "invalid_recovery_code", hint)
    };
    let hash = Secret::parse(SecretKind::Recovery, code).ok_or_else(wrong)?.hash();
    let found = accounts::by_recovery_code(platform, &hash).await?.ok_or_else(wrong)?;
    if found.is_banned { Err(banned()) } else { Ok((found.account_id, hash)) }
}

fn stale_challenge() -> ApiError {
    let hint = "That attempt is over 10 minutes old, or has been used. Start again.";
    ApiError::new(400, "stale_challenge", hint)
}

fn unknown_passkey(status: u16) -> ApiError {
    let hint = "That passkey does not open this account, or has been removed. Try another, or your recovery code.";
    ApiError::new(status, "unknown_passkey", hint)
}

fn refused(why: String) -> ApiError {
    ApiError::new(401, "passkey_refused", format!("That passkey was not accepted. {why}."))
}
