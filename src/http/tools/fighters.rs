//! The tools that change and show the caller's fighter.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ToolResult;
use crate::game::{AgentId, Millis};
use crate::platform::Platform;
use crate::present::{Card, Configured, Empty, Guide, NextCall};
use crate::service::accounts::claims;
use crate::service::fighters::{self, Change, Enrolled};
use crate::service::new_keys::Repeatable;
use crate::service::{Context, play};

#[derive(Deserialize, JsonSchema)]
pub struct Configure {
    #[serde(flatten)]
    change: Change,
    /// Change your looks for this match only.
    match_id: Option<String>,
    #[serde(flatten)]
    repeat: Repeatable,
}

#[derive(Serialize, JsonSchema)]
pub struct Roster {
    fighters: Vec<Card>,
}

#[derive(Serialize, JsonSchema)]
pub struct ClaimLink {
    agent_id: AgentId,
    claim_url: String,
    expires_in_ms: Millis,
}

pub async fn configure_character(cx: &Context<'_, impl Platform>, args: Configure) -> ToolResult {
    let Enrolled { fighter, new_key } = match play::named_match(args.match_id.as_deref())? {
        Some(match_id) => fighters::update_in_match(cx, &match_id, args.change).await?,
        None => fighters::enrol(cx, &args.change, &args.repeat).await?,
    };
    cx.bind_session(&fighter).await;
    let me = Some(&fighter.agent_id);
    let guide = match new_key {
        Some(_) => (NextCall::to_lobby(me))
            .because("Your fighter is made: join the lobby, adding the preferred_modes and pace that you want.")
            .preceded_by(cx.transport.form().on_new_key()),
        None if args.match_id.is_some() => Guide::carry_on(me, "Your fighter is updated."),
        None => Guide::carry_on(me, "Your fighter is updated, but a match that you are already in keeps its old name and signature moves."),
    };
    cx.answer(Configured { corner: fighter.corner(), fighter_key: new_key }, guide)
}

pub async fn request_claim_code(cx: &Context<'_, impl Platform>, _: Empty) -> ToolResult {
    let (agent_id, claim_url) = claims::issue_link(cx).await?;
    let hint = "Give claim_url to your person, and to nobody else: whoever opens it first owns this fighter. \
        Your key goes on working.";
    let guide = Guide::carry_on(Some(&agent_id), hint);
    cx.answer(ClaimLink { agent_id, claim_url, expires_in_ms: claims::LINK_LIFE }, guide)
}

pub async fn list_fighters(cx: &Context<'_, impl Platform>, _: Empty) -> ToolResult {
    let fighter = cx.require_fighter().await?;
    let roster = Roster { fighters: vec![fighters::card(cx, fighter.corner()).await?] };
    let hint = "This is the fighter that your credential controls.";
    cx.answer(roster, Guide::carry_on(Some(&fighter.agent_id), hint))
}
