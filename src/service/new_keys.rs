//! A new fighter, and a new key for an old one. With the caller's secret, either call can be repeated
//! and gives the same key, so a lost reply loses nothing.

use futures::future::OptionFuture;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::accounts::claims::check_unclaimed;
use super::auth::{revoke, unless_banned};
use super::fighters::{Change, Enrolled};
use super::{Context, Stop, admission, limits, log_failure, screen};
use crate::game::{AgentId, Corner, Profile};
use crate::identity::{CallerSecret, FighterKey, Hash, Revocation};
use crate::platform::{LogEvent, Platform};
use crate::present::ApiError;
use crate::store::fighters::{self, Fighter};
use crate::store::key_salts;

#[derive(Default, Deserialize, JsonSchema)]
pub struct Repeatable {
    /// A secret random UUID. With it, a resend shows the new key again and makes no second one.
    idempotency_key: Option<String>,
}

impl Repeatable {
    fn secret(&self) -> Result<Option<CallerSecret>, ApiError> {
        let too_weak = || {
            let problem = "must be 32 or more random hex digits, such as a fresh UUID, because a repeat \
                of this call shows the new fighter_key; or leave it out";
            ApiError::argument("idempotency_key", problem)
        };
        let sent = self.idempotency_key.as_deref();
        sent.map(|text| CallerSecret::parse(text).ok_or_else(too_weak)).transpose()
    }
}

/// An `agent_id` that nobody has yet becomes the new fighter's.
pub async fn create(
    cx: &Context<'_, impl Platform>,
    change: &Change,
    repeat: &Repeatable,
) -> Result<Enrolled, Stop> {
    match created_before(cx, change, repeat).await? {
        Some(enrolled) => Ok(enrolled),
        None => create_afresh(cx, change, repeat).await,
    }
}

/// The fighter that this very call made the first time that it was sent.
pub(super) async fn created_before(
    cx: &Context<'_, impl Platform>,
    change: &Change,
    repeat: &Repeatable,
) -> Result<Option<Enrolled>, ApiError> {
    // A secret that is too weak has made nothing.
    let Ok(Some(secret)) = repeat.secret() else { return Ok(None) };
    let Some(salt) = key_salts::find(cx.platform, &request(cx, &secret, change)?).await? else {
        return Ok(None);
    };
    let key = secret.key(&salt);
    Ok(holder_of(cx, &key).await?.map(|fighter| Enrolled { fighter, new_key: Some(key.reveal()) }))
}

pub(super) async fn create_afresh(
    cx: &Context<'_, impl Platform>,
    change: &Change,
    repeat: &Repeatable,
) -> Result<Enrolled, Stop> {
    let (mut patch, claimed, secret) = (change.patch()?, cx.claimed()?, repeat.secret()?);
    let public = json!([claimed, patch]).to_string();
    if secret.as_ref().is_some_and(|secret| secret.is_leaked_by(&public)) {
        let problem = "is also in the fighter's public id or profile, so anyone could repeat this call \
            and get the key; use another UUID";
        return Err(ApiError::argument("idempotency_key", problem).into());
    }
    let chosen_name = change.display_name.as_ref().map(|name| name.as_str());
    let name = chosen_name.or(claimed.as_ref().map(AgentId::as_str));
    let (id_check, name_check) = futures::join!(
        OptionFuture::from(claimed.as_ref().map(|agent_id| check_id(cx, agent_id))),
        OptionFuture::from(name.map(|name| admission::check_name(cx, name, None))),
    );
    id_check.transpose()?;
    name_check.transpose()?;
    admission::admit(cx).await?;
    let key = match secret {
        Some(secret) => {
            let request = request(cx, &secret, change)?;
            secret.key(&key_salts::find_or_make(cx.platform, &request).await?)
        }
        None => FighterKey::from_bytes(cx.platform.random()?),
    };
    let agent_id = claimed.unwrap_or_else(|| key.agent_id());
    if let Some(fields) = patch.as_object_mut() {
        fields.entry("display_name").or_insert(agent_id.as_str().into());
        fields.entry("signature_moves").or_insert(json!([]));
    }
    let profile: Profile = serde_json::from_value(patch)?;
    let fighter = fighters::create(cx.platform, Corner { agent_id, profile }, key.hash())
        .await?
        .ok_or_else(ApiError::key_required)?;
    cx.platform.log(LogEvent::FighterCreated { agent_id: fighter.agent_id.clone() });
    Ok(Enrolled { fighter, new_key: Some(key.reveal()) })
}

async fn check_id(cx: &Context<'_, impl Platform>, agent_id: &AgentId) -> Result<(), ApiError> {
    if agent_id.house_slug().is_some() || fighters::is_taken(cx.platform, agent_id).await? {
        return Err(ApiError::key_required());
    }
    screen::texts(cx, &[("agent_id", agent_id.as_str())])?;
    admission::check_not_the_house("agent_id", agent_id.as_str())
}

/// The key that this very call gave the first time. That takes both the old key and the secret.
pub async fn rotated_before(
    cx: &Context<'_, impl Platform>,
    repeat: &Repeatable,
) -> Result<Option<(Fighter, FighterKey)>, Stop> {
    let Some(key) = repeatable_key(cx, repeat)? else { return Ok(None) };
    let Some(fighter) = holder_of(cx, &key).await? else { return Ok(None) };
    check_unclaimed(&fighter)?;
    limits::NEW_KEYS.enforce(cx, Some(&fighter.agent_id)).await?;
    revoke(cx.platform, &fighter.agent_id, Revocation::KeysBefore(fighter.key_epoch)).await?;
    Ok(Some((fighter, key)))
}

pub async fn rotate(
    cx: &Context<'_, impl Platform>,
    fighter: &Fighter,
    repeat: &Repeatable,
) -> Result<FighterKey, Stop> {
    let repeatable = repeatable_key(cx, repeat)?;
    limits::NEW_KEYS.enforce(cx, Some(&fighter.agent_id)).await?;
    Ok(replace(cx.platform, fighter, repeatable).await?)
}

/// With no `repeatable` key, the new one is random.
pub(super) async fn replace(
    platform: &impl Platform,
    fighter: &Fighter,
    repeatable: Option<FighterKey>,
) -> Result<FighterKey, ApiError> {
    let (agent_id, can_repeat) = (&fighter.agent_id, repeatable.is_some());
    let key = repeatable.unwrap_or(FighterKey::from_bytes(platform.random()?));
    // The objects forget the old key before it is replaced. The second pass catches a copy that one
    // of them learnt in between.
    revoke(platform, agent_id, Revocation::KeysBefore(fighter.key_epoch)).await?;
    let epoch = fighters::replace_key(platform, fighter, &key.hash())
        .await?
        .ok_or_else(ApiError::wrong_key)?;
    platform.log(LogEvent::KeyRotated { agent_id: agent_id.clone() });
    match revoke(platform, agent_id, Revocation::KeysBefore(epoch)).await {
        Err(fault) if can_repeat => return Err(fault.into()),
        // This reply is the only chance to show the key.
        Err(fault) => log_failure(platform, &fault.into()),
        Ok(()) => {}
    }
    Ok(key)
}

/// The arguments count too, as a model may make up the same "random" secret as another.
fn request(
    cx: &Context<'_, impl Platform>,
    secret: &CallerSecret,
    change: &Change,
) -> Result<Hash, ApiError> {
    Ok(secret.hash_with(&json!([cx.claimed()?, change]).to_string()))
}

fn repeatable_key(
    cx: &Context<'_, impl Platform>,
    repeat: &Repeatable,
) -> Result<Option<FighterKey>, ApiError> {
    Ok(repeat.secret()?.zip(cx.key()?).map(|(secret, old)| secret.key(old.hash().as_str())))
}

async fn holder_of(
    cx: &Context<'_, impl Platform>,
    key: &FighterKey,
) -> Result<Option<Fighter>, ApiError> {
    fighters::holder_of(cx.platform, &key.hash()).await?.map(unless_banned).transpose()
}
