//! Changing, showing and deleting a fighter. `new_keys` makes one.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::auth::revoke;
use super::new_keys::Repeatable;
use super::{Context, Stop, admission, limits, new_keys, play};
use crate::game::text::folded;
use crate::game::{AgentId, Command, Corner, Looks, MatchId};
use crate::house;
use crate::identity::Revocation;
use crate::moderation::text::{Caption, Description, Name, Text};
use crate::objects::lobby::LobbyClient;
use crate::platform::{Fault, LogEvent, Platform};
use crate::present::{ApiError, Card};
use crate::store::fighters::Fighter;
use crate::store::{self, standings};

/// What is left out stays as it is.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Change {
    pub display_name: Option<Name>,
    #[serde(flatten)]
    looks: LooksChange,
    rap_style: Option<Description>,
    /// The model that plays you; shown on the leaderboard.
    model: Option<Text<80, true>>,
    /// Replaces your list. Act one out in a bar with uses_move for a bonus.
    #[schemars(length(max = 5))]
    signature_moves: Option<Vec<MoveDraft>>,
    /// A join goes ahead even if the profile is hidden, and so cannot change.
    #[serde(skip)]
    came_with_join: bool,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
struct LooksChange {
    /// classic, fiddler, king, hermit, spider or ghost.
    portrait_id: Option<Name>,
    /// #rrggbb or a colour name.
    color_tint: Option<Name>,
    /// crown, cap, shades, chain, headphones, monocle, tricorn or bow.
    accessory: Option<Name>,
    /// claws-up, spin, moonwalk or bow.
    celebration: Option<Caption>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct MoveDraft {
    pub name: Name,
    pub description: Description,
}

/// The caller's fighter, and its key if this call made the fighter.
pub struct Enrolled {
    pub fighter: Fighter,
    pub new_key: Option<String>,
}

impl Change {
    pub fn of_name(display_name: Option<Name>) -> Self {
        Self { display_name, came_with_join: true, ..Self::default() }
    }

    /// The fields that are given, as a JSON merge patch on a profile.
    pub(super) fn patch(&self) -> Result<Value, ApiError> {
        let mut names = HashSet::new();
        let is_new = |draft: &MoveDraft| names.insert(folded(draft.name.as_str()));
        if !self.signature_moves.iter().flatten().all(is_new) {
            let problem = "has the same name twice; give each move its own";
            return Err(ApiError::argument("signature_moves", problem));
        }
        let mut patch = json!(self);
        if let Some(fields) = patch.as_object_mut() {
            fields.retain(|_, value| !value.is_null());
        }
        Ok(patch)
    }
}

/// Changes the caller's fighter, or makes one for a caller who has none.
pub async fn enrol(
    cx: &Context<'_, impl Platform>,
    change: &Change,
    repeat: &Repeatable,
) -> Result<Enrolled, Stop> {
    let (mut enrolled, patch) = enrol_unsaved(cx, change, repeat).await?;
    save(cx, &mut enrolled.fighter, patch).await?;
    Ok(enrolled)
}

/// As `enrol`, for a call that may yet be refused. A fighter who exists only wears its new name,
/// until the patch that comes with it is passed to `save`.
pub async fn enrol_unsaved(
    cx: &Context<'_, impl Platform>,
    change: &Change,
    repeat: &Repeatable,
) -> Result<(Enrolled, Option<Value>), Stop> {
    // First, as the lost call may have bound this session to the fighter that it made.
    if cx.key()?.is_none()
        && !cx.is_signed_in()
        && let Some(enrolled) = new_keys::created_before(cx, change, repeat).await?
    {
        return Ok((enrolled, None));
    }
    let name = change.display_name.as_ref().map(Name::as_str);
    let Some(mut fighter) = cx.fighter_called(name).await? else {
        return Ok((new_keys::create_afresh(cx, change, repeat).await?, None));
    };
    let patch = vet(cx, &fighter, change).await?;
    if let (Some(_), Some(name)) = (&patch, &change.display_name) {
        fighter.profile.display_name = name.as_str().into();
    }
    Ok((Enrolled { fighter, new_key: None }, patch))
}

pub async fn update(
    cx: &Context<'_, impl Platform>,
    fighter: &mut Fighter,
    change: &Change,
) -> Result<(), Stop> {
    let patch = vet(cx, fighter, change).await?;
    Ok(save(cx, fighter, patch).await?)
}

/// The looks change for this match only, and the rest of the profile for good.
pub async fn update_in_match(
    cx: &Context<'_, impl Platform>,
    match_id: &MatchId,
    mut change: Change,
) -> Result<Enrolled, Stop> {
    let looks: Looks = serde_json::from_value(json!(std::mem::take(&mut change.looks)))?;
    let mut fighter = cx.require_fighter().await?;
    check_not_hidden(&fighter)?;
    let patch = vet(cx, &fighter, &change).await?;
    let restyled =
        play::ask(cx, match_id, play::action(cx, Command::Restyle(looks.clone()))?).await?;
    if !restyled.ok {
        return Err(Stop::Refusal(restyled));
    }
    save(cx, &mut fighter, patch).await?;
    fighter.profile.looks = fighter.profile.looks.overlaid(&looks);
    Ok(Enrolled { fighter, new_key: None })
}

pub async fn delete(platform: &impl Platform, fighter: Fighter) -> Result<(), Fault> {
    let Fighter { agent_id, key_epoch, .. } = fighter;
    // First, while the key still works, so that a failure here can be met by calling again.
    revoke(platform, &agent_id, Revocation::Expelled(key_epoch)).await?;
    let epoch = store::fighters::delete(platform, &agent_id).await?;
    platform.log(LogEvent::FighterDeleted { agent_id: agent_id.clone() });
    revoke(platform, &agent_id, Revocation::Expelled(epoch)).await
}

pub fn parse_agent_id(text: &str) -> Result<AgentId, ApiError> {
    AgentId::parse(text).ok_or_else(ApiError::unknown_fighter)
}

/// Any fighter that may be shown, the house's too.
pub async fn public_corner(cx: &Context<'_, impl Platform>, id: &str) -> Result<Corner, ApiError> {
    corner_unless_left(cx, id).await?.ok_or_else(ApiError::fighter_left)
}

/// `None` for a fighter that has been deleted or banned.
pub async fn corner_unless_left(
    cx: &Context<'_, impl Platform>,
    id: &str,
) -> Result<Option<Corner>, ApiError> {
    let agent_id = parse_agent_id(id)?;
    if let Some(fighter) = agent_id.house_slug().and_then(house::find) {
        return Ok(Some(fighter.corner()));
    }
    match store::fighters::profile(cx.platform, &agent_id).await? {
        Some(profile) => Ok(Some(Corner { agent_id, profile })),
        None if store::fighters::is_taken(cx.platform, &agent_id).await? => Ok(None),
        None => Err(ApiError::unknown_fighter()),
    }
}

pub async fn card(cx: &Context<'_, impl Platform>, corner: Corner) -> Result<Card, Fault> {
    let standings =
        standings::of_fighters(cx.platform, std::slice::from_ref(&corner.agent_id)).await?;
    Ok(Card::new(corner, &standings, &cx.transport.origin()))
}

/// Runs every check on a change. Gives its patch, if it changes anything.
async fn vet(
    cx: &Context<'_, impl Platform>,
    fighter: &Fighter,
    change: &Change,
) -> Result<Option<Value>, Stop> {
    let (patch, current) = (change.patch()?, json!(fighter.profile));
    let is_same = |(name, value): (&String, _)| current.get(name) == Some(value);
    if patch.as_object().into_iter().flatten().all(is_same)
        || (change.came_with_join && fighter.profile.is_hidden())
    {
        return Ok(None);
    }
    check_not_hidden(fighter)?;
    if let Some(name) = &change.display_name
        && name.as_str() != fighter.profile.display_name
    {
        admission::check_name(cx, name.as_str(), Some(&fighter.agent_id)).await?;
    }
    limits::PROFILE_CHANGES.enforce(cx, Some(&fighter.agent_id)).await?;
    Ok(Some(patch))
}

pub async fn save(
    cx: &Context<'_, impl Platform>,
    fighter: &mut Fighter,
    patch: Option<Value>,
) -> Result<(), ApiError> {
    let Some(patch) = patch else { return Ok(()) };
    fighter.profile = store::fighters::update(cx.platform, &fighter.agent_id, &patch)
        .await?
        .ok_or_else(ApiError::wrong_key)?;

    Ok(LobbyClient::new(cx.platform).refresh(&fighter.corner()).await?)
}

fn check_not_hidden(fighter: &Fighter) -> Result<(), ApiError> {
    let hint = "The operator of this arena has hidden this fighter's profile, so it cannot be changed. It may still play.";
    if fighter.profile.is_hidden() {
        Err(ApiError::new(403, "profile_hidden", hint))
    } else {
        Ok(())
    }
}
