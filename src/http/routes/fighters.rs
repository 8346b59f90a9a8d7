//! `/api/fighters`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{RouteResult, ok};
use crate::game::{AgentId, Corner, Mode};
use crate::house;
use crate::league::rating::is_provisional;
use crate::league::records::{Finished, HouseWin, Listed, RatingPoint};
use crate::platform::Platform;
use crate::present::{ApiError, Card, Configured, Empty, Guide, NextCall, Ranked, Rendered};
use crate::service::Context;
use crate::service::accounts::claims::check_unclaimed;
use crate::service::fighters::{self, Change, Enrolled};
use crate::service::new_keys::{self, Repeatable};
use crate::service::paging::{Page, Paging};
use crate::store::fighters::Fighter;
use crate::store::{house_wins, matches, search, standings};

const RECENT_MATCHES: i64 = 10;
const RATING_POINTS: u64 = 100;

#[derive(Serialize, JsonSchema)]
pub struct FighterPage {
    #[serde(flatten)]
    card: Card,
    /// Its place on each leaderboard where it is established and in the top 500.
    ranks: BTreeMap<Mode, u32>,
    rating_history: BTreeMap<Mode, Vec<RatingPoint>>,
    house_wins: Vec<HouseWin>,
    recent_matches: Vec<Finished>,
    /// If it has earlier matches: pass it to `/api/fighters/{id}/matches` as `after`.
    next: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Search {
    /// The start of any word of a name, or of an id. Case, spacing and punctuation are ignored.
    q: Option<String>,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Serialize, JsonSchema)]
pub struct FighterList {
    fighters: Vec<Listed>,
    /// The house fighters that fit, on every page.
    house: Vec<Listed>,
    next: Option<String>,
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
    pub agent_id: AgentId,
    pub fighter_key: String,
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

pub async fn find_fighters(
    cx: &Context<'_, impl Platform>,
    _: &str,
    Search { q, paging }: Search,
) -> RouteResult {
    let q = q.unwrap_or_default();
    let Page { entries, next } =
        paging.read(|after, limit| search::fighters(cx.platform, &q, after, limit)).await?;
    let house = house::ROSTER.iter().map(house::Fighter::corner).filter(|it| search::finds(&q, it));
    let listed = |Corner { agent_id, profile }| Listed {
        agent_id,
        display_name: profile.display_name,
        model: profile.model,
    };
    ok(FighterList { fighters: entries, house: house.map(listed).collect(), next })
}

pub async fn get_fighter(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    let corner = fighters::public_corner(cx, id).await?;
    let (db, agent_id, paging) =
        (cx.platform, corner.agent_id.clone(), Paging::first(RECENT_MATCHES));
    let (card, house_wins, recent) = futures::join!(
        fighters::card(cx, corner),
        house_wins::of_fighter(db, &agent_id),
        paging.read(|before, limit| matches::of_fighter(db, &agent_id, before, limit)),
    );
    let (card, house_wins, Page { entries: recent_matches, next }) = (card?, house_wins?, recent?);
    let (mut ranks, mut rating_history) = (BTreeMap::new(), BTreeMap::new());
    for Ranked { entry, .. } in card.standings.iter().filter(|it| it.entry.rated_matches > 0) {
        let mode = entry.game_mode;
        rating_history.insert(mode, standings::history(db, &agent_id, mode, RATING_POINTS).await?);
        if !is_provisional(entry.played_out) {
            ranks.extend(standings::rank(db, &agent_id, mode).await?.map(|rank| (mode, rank)));
        }
    }
    ok(FighterPage { card, ranks, rating_history, house_wins, recent_matches, next })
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
    let fighter = owner(cx, id).await?;
    check_unclaimed(&fighter)?;
    fighters::delete(cx.platform, fighter).await?;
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
            check_unclaimed(&fighter)?;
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
