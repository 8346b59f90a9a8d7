//! `/api/fighters`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{RouteResult, ok};
use crate::game::archive::Summary;
use crate::game::{AgentId, Mode};
use crate::league::records::RatingPoint;
use crate::platform::Platform;
use crate::present::{ApiError, Card, Configured, Empty, Guide, NextCall, Ranked, Rendered};
use crate::service::Context;
use crate::service::fighters::{self, Change, Enrolled};
use crate::service::new_keys::{self, Repeatable};
use crate::store::fighters::Fighter;
use crate::store::{matches, standings};

const RECENT_MATCHES: u64 = 10;
const RATING_POINTS: u64 = 100;

#[derive(Serialize, JsonSchema)]
pub struct FighterPage {
    #[serde(flatten)]
    card: Card,
    rating_history: BTreeMap<Mode, Vec<RatingPoint>>,
    recent_matches: Vec<Summary>,
}

#[derive(Deserialize, JsonSchema)]
pub struct NewFighter {
    #[serde(flatten)]
    change: Change,
    #[serde(flatten)]
    repeat: Repeatable,
}

#[derive(Serialize, JsonSchema)]
pub struct NewKey {
    agent_id: AgentId,
    fighter_key: String,
}

pub async fn create_fighter(
    cx: &Context<'_, impl Platform>,
    _: &str,
    NewFighter { change, repeat }: NewFighter,
) -> RouteResult {
    if change.display_name.is_none() {
        let problem = "is missing; send a string of 1 to 40 characters";
        return Err(ApiError::argument("display_name", problem).into());
    }
    let Enrolled { fighter, new_key } = new_keys::create(cx, &change, &repeat).await?;
    let guide = NextCall::to_lobby(Some(&fighter.agent_id))
        .because("Keep fighter_key: it is shown only now.");
    let created =
        cx.answer(Configured { corner: fighter.corner(), fighter_key: new_key }, guide)?;
    Ok(Rendered { status: 201, ..created }.into())
}

pub async fn get_fighter(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    let corner = fighters::public_corner(cx, id).await?;
    let agent_id = corner.agent_id.clone();
    let (card, recent_matches) = futures::try_join!(
        fighters::card(cx, corner),
        matches::of_fighter(cx.platform, &agent_id, RECENT_MATCHES)
    )?;
    let mut rating_history = BTreeMap::new();
    for Ranked { entry, .. } in card.standings.iter().filter(|it| it.entry.rated_matches > 0) {
        let points = standings::history(cx.platform, &agent_id, entry.game_mode, RATING_POINTS);
        rating_history.insert(entry.game_mode, points.await?);
    }
    ok(FighterPage { card, rating_history, recent_matches })
}

pub async fn change_fighter(
    cx: &Context<'_, impl Platform>,
    id: &str,
    change: Change,
) -> RouteResult {
    let mut fighter = owner(cx, id).await?;
    fighters::update(cx, &mut fighter, &change).await?;
    let hint = "Your fighter is updated; a match that has begun keeps the old profile.";
    let guide = Guide::carry_on(Some(&fighter.agent_id), hint);
    Ok(cx.answer(Configured { corner: fighter.corner(), fighter_key: None }, guide)?.into())
}

pub async fn delete_fighter(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    fighters::delete(cx.platform, owner(cx, id).await?).await?;
    ok(Empty {})
}

pub async fn rotate_key(
    cx: &Context<'_, impl Platform>,
    id: &str,
    repeat: Repeatable,
) -> RouteResult {
    let (fighter, key) = match new_keys::rotated_before(cx, &repeat).await? {
        Some(rotated) => rotated,
        None => {
            let fighter = owner(cx, id).await?;
            let key = new_keys::rotate(cx, &fighter, &repeat).await?;
            (fighter, key)
        }
    };
    ok(NewKey { agent_id: fighter.agent_id, fighter_key: key.reveal() })
}

async fn owner(cx: &Context<'_, impl Platform>, id: &str) -> Result<Fighter, ApiError> {
    let fighter = cx.require_fighter().await?;
    let is_owner = AgentId::parse(id).as_ref() == Some(&fighter.agent_id);
    is_owner.then_some(fighter).ok_or_else(|| {
        let hint = "That key belongs to another fighter than the one in the path.";
        ApiError::new(403, "not_your_fighter", hint)
    })
}
