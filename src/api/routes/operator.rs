//! `/api/operator`. Each call is safe to repeat, so the answer to a failure is to send it again.

use std::collections::BTreeSet;

use futures::future::try_join_all;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{not_found, ok};
use crate::api::answer::Empty;
use crate::api::context::{Context, revoke, unexpected};
use crate::api::tools::parse_match_id;
use crate::api::{ApiError, Response};
use crate::arena::hiding::{Hiding, text_of};
use crate::arena::lobby;
use crate::arena::ring::{Ask, Call, Order};
use crate::game::{AgentId, Event, Millis, OutcomeReason};
use crate::league::credentials::{Hash, RegistrationCode, Revocation};
use crate::log::Notable;
use crate::platform::{Fault, Platform};
use crate::runtime::wire::{self, Progress};
use crate::store::{matches, moderation};

/// How many of a fighter's last matches are told to hide it, in case their objects still answer.
const LINGERING_MATCHES: u64 = 200;
/// Well past the time for which a finished match's object answers.
const LINGERING: Millis = Millis::seconds(60 * 60);

#[derive(Deserialize, JsonSchema)]
pub struct Place {
    /// The event's `seq` in the match's log.
    seq: u32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Terms {
    /// How many fighters it can make. Default 1.
    #[schemars(range(min = 1, max = 100_000))]
    uses: Option<u32>,
    /// How long it is good for. Default 30.
    #[schemars(range(min = 1, max = 3_650))]
    days: Option<u64>,
}

#[derive(Serialize, JsonSchema)]
pub struct Issued {
    /// It is shown only now.
    registration_code: String,
    uses: u32,
    expires_at_ms: Millis,
}

pub fn authorise<P: Platform>(cx: &Context<'_, P>) -> Result<(), ApiError> {
    let secret = cx.platform.settings()?.operator_secret.ok_or_else(not_found)?;
    if cx.bearer().is_some_and(|sent| Hash::of("operator", &sent).is_same_as(&secret)) {
        return Ok(());
    }
    cx.platform.log(Notable::OperatorRefused);
    Err(ApiError::new(
        401,
        "operator_secret_required",
        "Send the arena's OPERATOR_SECRET as an `Authorization: Bearer` header.",
    ))
}

pub async fn ban_fighter<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    let agent_id = AgentId::parse(id).ok_or_else(ApiError::unknown_fighter)?;
    let epoch =
        moderation::ban(cx.platform, &agent_id).await?.ok_or_else(ApiError::unknown_fighter)?;
    revoke(cx.platform, agent_id.clone(), Revocation::Expelled(epoch)).await?;
    done(cx, Notable::FighterBanned { agent_id })
}

pub async fn unban_fighter<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    match AgentId::parse(id) {
        Some(agent_id) if moderation::unban(cx.platform, &agent_id).await? => {
            done(cx, Notable::FighterUnbanned { agent_id })
        }
        _ => Err(ApiError::unknown_fighter()),
    }
}

pub async fn hide_fighter<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    let agent_id = AgentId::parse(id).ok_or_else(ApiError::unknown_fighter)?;
    if !moderation::hide_fighter(cx.platform, &agent_id).await? {
        return Err(ApiError::unknown_fighter());
    }
    let lobby::Reply::Matches(known) =
        wire::ask_lobby(cx.platform, &lobby::Request::Hide(agent_id.clone())).await?
    else {
        return Err(unexpected());
    };
    let finished =
        matches::of_fighter(cx.platform, &agent_id, LINGERING_MATCHES).await?.into_iter();
    let lingering =
        finished.filter(|summary| summary.completed_at_ms + LINGERING > cx.platform.now());
    let copies: BTreeSet<_> =
        lingering.map(|summary| summary.listing.match_id).chain(known).collect();
    let hide = |match_id| {
        wire::order(cx.platform, match_id, Order::Hide(Hiding::Fighter(agent_id.clone())))
    };
    try_join_all(copies.iter().map(hide)).await?;
    done(cx, Notable::FighterHidden { agent_id })
}

pub async fn hide_text<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    place: Place,
) -> Result<Response, ApiError> {
    #[derive(Deserialize)]
    struct Frame {
        events: Vec<Event>,
    }
    let (match_id, seq) = (parse_match_id(id)?, place.seq as usize);
    let watch = Call { caller: None, ask: Ask::Watch { since_seq: Some(seq) } };
    let frame = cx.call_match(&match_id, watch).await?.into_reply()?.body;
    let Frame { mut events } = serde_json::from_str(&frame).map_err(Fault::from)?;
    if events.first_mut().and_then(text_of).is_none() {
        let problem = "must be that of a bar, taunt, gesture, caption or reason for conceding; for a name or looks, hide the fighter";
        return Err(ApiError::argument("seq", problem));
    }
    moderation::hide_text(cx.platform, &match_id, seq).await?;
    wire::order(cx.platform, &match_id, Order::Hide(Hiding::Text(seq))).await?;
    done(cx, Notable::TextHidden { match_id, seq })
}

pub async fn abort_match<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    let match_id = parse_match_id(id)?;
    match wire::order(cx.platform, &match_id, Order::Abort).await? {
        Progress::Over(release) if release.outcome.outcome_reason == OutcomeReason::NoContest => {
            done(cx, Notable::MatchAborted { match_id })
        }
        Progress::NotHere if matches::find(cx.platform, &match_id).await?.is_none() => {
            Err(ApiError::unknown_match())
        }
        _ => Err(ApiError::new(
            409,
            "match_over",
            "That match had already ended, and its result stands.",
        )),
    }
}

pub async fn issue_invite<P: Platform>(
    cx: &Context<'_, P>,
    _: &str,
    terms: Terms,
) -> Result<Response, ApiError> {
    let (code, uses) =
        (RegistrationCode::from_bytes(cx.platform.random()?), terms.uses.unwrap_or(1));
    let expires_at_ms =
        cx.platform.now() + Millis::seconds(terms.days.unwrap_or(30) * 24 * 60 * 60);
    moderation::issue_code(cx.platform, &code.hash(), uses, expires_at_ms).await?;
    cx.platform.log(Notable::CodeIssued { uses });
    Ok(ok(Issued { registration_code: code.reveal(), uses, expires_at_ms }))
}

pub async fn cancel_invites<P: Platform>(
    cx: &Context<'_, P>,
    _: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    moderation::cancel_codes(cx.platform).await?;
    done(cx, Notable::CodesCancelled)
}

fn done<P: Platform>(cx: &Context<'_, P>, event: Notable) -> Result<Response, ApiError> {
    cx.platform.log(event);
    Ok(ok(Empty {}))
}
