//! `/api/fighters`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::ok;
use crate::api::answer::{Empty, Guide, NextCall, Reply};
use crate::api::context::{Context, revoke};
use crate::api::tools::fighters::{self, Card, Change, Configured, Enrolled};
use crate::api::{ApiError, Response, limits};
use crate::arena::archive::Summary;
use crate::game::{AgentId, Corner, Mode};
use crate::house;
use crate::league::credentials::{FighterKey, Revocation};
use crate::log::Notable;
use crate::platform::Platform;
use crate::store::fighters::Fighter;
use crate::store::standings::{self, RatingPoint};
use crate::store::{self, matches};

const RECENT_MATCHES: u64 = 10;
const RATING_POINTS: u64 = 100;

#[derive(Serialize, JsonSchema)]
pub struct FighterPage {
    #[serde(flatten)]
    card: Card,
    rating_history: BTreeMap<Mode, Vec<RatingPoint>>,
    recent_matches: Vec<Summary>,
}

#[derive(Serialize, JsonSchema)]
pub struct NewKey {
    agent_id: AgentId,
    fighter_key: String,
}

pub async fn create_fighter<P: Platform>(
    cx: &Context<'_, P>,
    _: &str,
    change: Change,
) -> Result<Response, ApiError> {
    if change.display_name.is_none() {
        return Err(ApiError::argument(
            "display_name",
            "is missing; send a string of 1 to 40 characters",
        ));
    }
    let reply = match fighters::create(cx, &change).await {
        Ok(Enrolled { fighter, new_key }) => {
            let guide = NextCall::to_lobby(Some(&fighter.agent_id))
                .because("Keep fighter_key: it is shown only now.");
            Reply {
                status: 201,
                ..cx.answer(Configured { corner: fighter.corner(), fighter_key: new_key }, guide)
            }
        }
        Err(stop) => stop.into_result()?,
    };
    Ok(reply.into_response())
}

pub async fn get_fighter<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    let corner = public_corner(cx, id).await?;
    let agent_id = corner.agent_id.clone();
    let (card, recent_matches) = futures::try_join!(
        Card::load(cx, corner),
        matches::of_fighter(cx.platform, &agent_id, RECENT_MATCHES)
    )?;
    let mut rating_history = BTreeMap::new();
    for standing in card
        .standings
        .iter()
        .map(|ranked| &ranked.entry)
        .filter(|standing| standing.rated_matches > 0)
    {
        rating_history.insert(
            standing.game_mode,
            standings::history(cx.platform, &agent_id, standing.game_mode, RATING_POINTS).await?,
        );
    }
    Ok(ok(FighterPage { card, rating_history, recent_matches }))
}

pub async fn change_fighter<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    change: Change,
) -> Result<Response, ApiError> {
    let mut fighter = owner(cx, id).await?;
    if let Err(stop) = fighters::update(cx, &mut fighter, &change).await {
        return stop.into_result().map(Reply::into_response);
    }
    let guide = Guide::carry_on(
        Some(&fighter.agent_id),
        "Your fighter is updated; a match that has begun keeps the old profile.",
    );
    Ok(cx.answer(Configured { corner: fighter.corner(), fighter_key: None }, guide).into_response())
}

pub async fn delete_fighter<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    let Fighter { agent_id, key_epoch, .. } = owner(cx, id).await?;
    // First, while the key still works, so that a failure here can be met by calling again.
    revoke(cx.platform, agent_id.clone(), Revocation::Expelled(key_epoch)).await?;
    let epoch = store::fighters::delete(cx.platform, &agent_id).await?;
    cx.platform.log(Notable::FighterDeleted { agent_id: agent_id.clone() });
    revoke(cx.platform, agent_id, Revocation::Expelled(epoch)).await?;
    Ok(ok(Empty {}))
}

pub async fn rotate_key<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    let (fighter, key) = (owner(cx, id).await?, FighterKey::from_bytes(cx.platform.random()?));
    let agent_id = fighter.agent_id.clone();
    if let Err(stop) = limits::NEW_KEYS.enforce(cx, Some(&agent_id)).await {
        return stop.into_result().map(Reply::into_response);
    }
    // The objects forget the old key before it is replaced, as after that the new one must be
    // shown come what may. The second pass catches a copy that one of them learnt in between.
    revoke(cx.platform, agent_id.clone(), Revocation::KeysBefore(fighter.key_epoch)).await?;
    let epoch = store::fighters::replace_key(cx.platform, &fighter, &key.hash())
        .await?
        .ok_or_else(ApiError::wrong_key)?;
    if let Err(fault) = revoke(cx.platform, agent_id.clone(), Revocation::KeysBefore(epoch)).await {
        ApiError::from(fault).log(cx.platform);
    }
    cx.platform.log(Notable::KeyRotated { agent_id: agent_id.clone() });
    Ok(ok(NewKey { agent_id, fighter_key: key.reveal() }))
}

/// Any fighter that may be shown, the house's too.
pub async fn public_corner<P: Platform>(cx: &Context<'_, P>, id: &str) -> Result<Corner, ApiError> {
    let agent_id = AgentId::parse(id).ok_or_else(ApiError::unknown_fighter)?;
    let corner = match agent_id.house_slug() {
        Some(slug) => house::find(slug).map(house::Fighter::corner),
        None => store::fighters::profile(cx.platform, &agent_id)
            .await?
            .map(|profile| Corner { agent_id, profile }),
    };
    corner.ok_or_else(ApiError::unknown_fighter)
}

async fn owner<P: Platform>(cx: &Context<'_, P>, id: &str) -> Result<Fighter, ApiError> {
    let fighter = cx.require_fighter().await?;
    let is_owner = AgentId::parse(id).as_ref() == Some(&fighter.agent_id);
    is_owner.then_some(fighter).ok_or_else(|| {
        ApiError::new(
            403,
            "not_your_fighter",
            "That key belongs to another fighter than the one in the path.",
        )
    })
}
