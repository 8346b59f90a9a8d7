//! Making a fighter, changing it and describing it, for the tools and the routes alike.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{play, without_nulls};
use crate::api::answer::{Empty, Guide, NextCall, Reply};
use crate::api::context::Context;
use crate::api::{ApiError, admission, limits, screen};
use crate::arena::lobby;
use crate::game::text::{Caption, Description, Name, Text, folded};
use crate::game::{AgentId, Command, Corner, Looks, Profile};
use crate::league::credentials::FighterKey;
use crate::league::rating::PROVISIONAL_BELOW;
use crate::log::Notable;
use crate::platform::{Fault, Platform, random_bits};
use crate::runtime::wire;
use crate::store::fighters::{self, Fighter};
use crate::store::standings::{self, Standing};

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
    /// Came with a join, which goes ahead even if the profile is frozen.
    #[serde(skip)]
    is_aside: bool,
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

#[derive(Deserialize, JsonSchema)]
pub struct Configure {
    #[serde(flatten)]
    change: Change,
    /// Change your looks for this match only.
    match_id: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Configured {
    #[serde(flatten)]
    pub corner: Corner,
    /// Only when the fighter has just been made. It is never shown again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fighter_key: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Roster {
    fighters: Vec<Card>,
}

/// A fighter's public profile and record.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "FighterCard")]
pub struct Card {
    #[serde(flatten)]
    corner: Corner,
    portrait_url: String,
    wins: u32,
    losses: u32,
    draws: u32,
    pub standings: Vec<Ranked<Standing>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Ranked{T}")]
pub struct Ranked<T> {
    #[serde(flatten)]
    pub entry: T,
    /// Too few rated matches for the rating to be trusted.
    provisional: bool,
}

/// The caller's fighter, and its key if it was made for this call.
pub struct Enrolled {
    pub fighter: Fighter,
    pub new_key: Option<String>,
}

/// Ends a call early, with an error or with a refusal.
pub enum Stop {
    Error(ApiError),
    Refusal(Reply),
}

impl<E: Into<ApiError>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

impl Stop {
    pub fn into_result(self) -> Result<Reply, ApiError> {
        match self {
            Self::Error(error) => Err(error),
            Self::Refusal(reply) => Ok(reply),
        }
    }
}

impl Change {
    pub fn of_name(display_name: Option<Name>) -> Self {
        Self { display_name, is_aside: true, ..Self::default() }
    }

    /// The fields that are given, as a JSON merge patch on a profile.
    fn patch(&self) -> Result<Value, ApiError> {
        let mut names = HashSet::new();
        if !self
            .signature_moves
            .iter()
            .flatten()
            .all(|draft| names.insert(folded(draft.name.as_str())))
        {
            return Err(ApiError::argument(
                "signature_moves",
                "has the same name twice; give each move its own",
            ));
        }
        Ok(without_nulls(json!(self)))
    }
}

impl<T> Ranked<T> {
    pub fn new(rated_matches: u32, entry: T) -> Self {
        Self { entry, provisional: rated_matches < PROVISIONAL_BELOW }
    }
}

impl Card {
    pub fn new(corner: Corner, all: &[Standing], origin: &str) -> Self {
        let own = || all.iter().filter(|standing| standing.agent_id == corner.agent_id);
        let ranked = |standing: &Standing| Ranked::new(standing.rated_matches, standing.clone());
        Self {
            portrait_url: format!("{origin}/api/fighters/{}/portrait.svg", corner.agent_id),
            wins: own().map(|standing| standing.wins).sum(),
            losses: own().map(|standing| standing.losses).sum(),
            draws: own().map(|standing| standing.draws).sum(),
            standings: own().map(ranked).collect(),
            corner,
        }
    }

    pub async fn load<P: Platform>(cx: &Context<'_, P>, corner: Corner) -> Result<Self, Fault> {
        let standings =
            standings::of_fighters(cx.platform, std::slice::from_ref(&corner.agent_id)).await?;
        Ok(Self::new(corner, &standings, &cx.origin()))
    }
}

pub(super) async fn configure_character<P: Platform>(
    cx: &Context<'_, P>,
    mut args: Configure,
) -> Result<Reply, ApiError> {
    let in_match = args
        .match_id
        .as_deref()
        .filter(|id| !play::is_lobby(id))
        .map(play::parse_match_id)
        .transpose()?;
    let configure = async {
        let Some(match_id) = in_match else {
            let Enrolled { fighter, new_key } = enrol(cx, &args.change).await?;
            cx.bind_session(&fighter.identity()).await.ok();
            return Ok((fighter.corner(), new_key));
        };
        let looks: Looks = serde_json::from_value(json!(std::mem::take(&mut args.change.looks)))
            .map_err(Fault::from)?;
        let mut fighter = cx.require_fighter().await?;
        check_not_hidden(&fighter)?;
        let patch = vet(cx, &fighter, &args.change).await?;
        let restyled = play::act_in(cx, &match_id, Command::Restyle(looks.clone())).await?;
        if !restyled.ok {
            return Err(Stop::Refusal(restyled));
        }
        save(cx, &mut fighter, patch).await?;
        cx.bind_session(&fighter.identity()).await.ok();
        fighter.profile.looks = fighter.profile.looks.overlaid(&looks);
        Ok((fighter.corner(), None))
    };
    configure.await.map_or_else(Stop::into_result, |(corner, fighter_key): (Corner, Option<String>)| {
        let guide = match fighter_key {
            Some(_) => NextCall::to_lobby(Some(&corner.agent_id)).because("Your fighter is made: keep fighter_key, which is shown only now, and join the lobby."),
            None => Guide::carry_on(Some(&corner.agent_id), "Your fighter is updated."),
        };
        Ok(cx.answer(Configured { corner, fighter_key }, guide))
    })
}

pub(super) async fn list_fighters<P: Platform>(
    cx: &Context<'_, P>,
    _: Empty,
) -> Result<Reply, ApiError> {
    let fighter = cx.require_fighter().await?;
    let roster = Roster { fighters: vec![Card::load(cx, fighter.corner()).await?] };
    Ok(cx.answer(
        roster,
        Guide::carry_on(
            Some(&fighter.agent_id),
            "This is the fighter that your credential controls.",
        ),
    ))
}

/// Changes the caller's fighter, or makes one for a caller who has none.
pub async fn enrol<P: Platform>(cx: &Context<'_, P>, change: &Change) -> Result<Enrolled, Stop> {
    match cx.fighter().await? {
        Some(mut fighter) => {
            update(cx, &mut fighter, change).await?;
            Ok(Enrolled { fighter, new_key: None })
        }
        None => create(cx, change).await,
    }
}

/// An `agent_id` that nobody has yet becomes the new fighter's.
pub async fn create<P: Platform>(cx: &Context<'_, P>, change: &Change) -> Result<Enrolled, Stop> {
    let (mut patch, claimed) = (change.patch()?, cx.claimed()?);
    if let Some(agent_id) = &claimed
        && (agent_id.house_slug().is_some() || fighters::is_taken(cx.platform, agent_id).await?)
    {
        return Err(ApiError::key_required().into());
    }
    if let Some(agent_id) = &claimed {
        screen::texts(cx, &[("agent_id", agent_id.as_str())])?;
        admission::check_not_the_house("agent_id", agent_id.as_str())?;
    }
    let agent_id = claimed.unwrap_or(AgentId::from_bits(random_bits(cx.platform)?));
    if let Some(fields) = patch.as_object_mut() {
        fields.entry("display_name").or_insert(agent_id.as_str().into());
        fields.entry("signature_moves").or_insert(json!([]));
    }
    let profile: Profile = serde_json::from_value(patch).map_err(Fault::from)?;
    admission::check_name(cx, &profile.display_name, &agent_id).await?;
    admission::admit(cx).await?;
    let key = FighterKey::from_bytes(cx.platform.random()?);
    let fighter = fighters::create(cx.platform, Corner { agent_id, profile }, key.hash())
        .await?
        .ok_or_else(ApiError::key_required)?;
    cx.platform.log(Notable::FighterCreated { agent_id: fighter.agent_id.clone() });
    Ok(Enrolled { fighter, new_key: Some(key.reveal()) })
}

pub async fn update<P: Platform>(
    cx: &Context<'_, P>,
    fighter: &mut Fighter,
    change: &Change,
) -> Result<(), Stop> {
    let patch = vet(cx, fighter, change).await?;
    Ok(save(cx, fighter, patch).await?)
}

/// All that can turn a change away. Gives its patch, if it changes anything.
async fn vet<P: Platform>(
    cx: &Context<'_, P>,
    fighter: &Fighter,
    change: &Change,
) -> Result<Option<Value>, Stop> {
    let (patch, current) = (change.patch()?, json!(fighter.profile));
    let is_same = |(name, value): (&String, _)| current.get(name) == Some(value);
    if patch.as_object().into_iter().flatten().all(is_same)
        || (change.is_aside && fighter.profile.is_hidden())
    {
        return Ok(None);
    }
    check_not_hidden(fighter)?;
    if let Some(name) = &change.display_name
        && name.as_str() != fighter.profile.display_name
    {
        admission::check_name(cx, name.as_str(), &fighter.agent_id).await?;
    }
    limits::PROFILE_CHANGES.enforce(cx, Some(&fighter.agent_id)).await?;
    Ok(Some(patch))
}

async fn save<P: Platform>(
    cx: &Context<'_, P>,
    fighter: &mut Fighter,
    patch: Option<Value>,
) -> Result<(), ApiError> {
    let Some(patch) = patch else { return Ok(()) };
    fighter.profile = fighters::update(cx.platform, &fighter.agent_id, &patch)
        .await?
        .ok_or_else(ApiError::wrong_key)?;
    // A ticket carries its fighter's profile into the match.
    wire::ask_lobby(cx.platform, &lobby::Request::Refresh(fighter.corner())).await?;
    Ok(())
}

fn check_not_hidden(fighter: &Fighter) -> Result<(), ApiError> {
    let hint = "The operator of this arena has hidden this fighter's profile, so it cannot be changed. It may still play.";
    if fighter.profile.is_hidden() {
        Err(ApiError::new(403, "profile_hidden", hint))
    } else {
        Ok(())
    }
}
