//! Opening and finding challenges and tournaments.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{Context, Stop, limits, matchmaking};
use crate::game::{AgentId, Mode, Pace};
use crate::identity::digest;
use crate::league::contest::{
    ContestId, ContestPage, Creator, Heading, INVITE_LIFE, Invite, Kind, Terms,
};
use crate::league::lot::Lot;
use crate::objects::lobby::LobbyClient;
use crate::platform::{Fault, Platform};
use crate::present::{ApiError, Guide, advice, explain_refusal};
use crate::store;

#[derive(Default, Deserialize, JsonSchema)]
pub struct Rounds {
    /// The first round to list. Default 1.
    round: Option<usize>,
}

/// Gives the creator, the invite and the new contest.
pub async fn open(
    cx: &Context<'_, impl Platform>,
    kind: Kind,
    mode: Mode,
    pace: Pace,
    lot: Lot,
    idempotency_key: Option<String>,
) -> Result<(AgentId, Invite, Heading), Stop> {
    advice::check_pace(pace, &[mode])?;
    let fighter = cx.require_fighter().await?;
    let (me, creator) = (Some(&fighter.agent_id), fighter.agent_id.clone());
    if matches!(&kind, Kind::Challenge { opponent, .. } if opponent.as_ref() == me) {
        return Err(
            ApiError::argument("opponent", "is your own agent_id; name another fighter").into()
        );
    }
    // The fighter's own key is the secret in a repeatable invite, so any idempotency key will do.
    let request = idempotency_key.map(|key| json!([fighter.key_hash, key, kind, mode, pace, lot]));
    let invite = Invite::from_bytes(match &request {
        Some(request) => digest("new invite", &request.to_string()),
        None => cx.platform.random()?,
    });
    if request.is_some()
        && let Some(made) = look_up(cx, &invite.contest_id(), 1).await?
    {
        return Ok((creator, invite, made.view.heading));
    }
    limits::CONTESTS.enforce(cx, me).await?;
    let expires_at = cx.platform.now() + INVITE_LIFE;
    let terms = Terms {
        id: invite.contest_id(),
        kind,
        mode,
        pace,
        lot,
        creator: Creator::Fighter(creator.clone()),
        name: None,
        expires_at,
    };
    let joiner = matchmaking::joiner(cx, &fighter, None);
    let open = async || {
        matchmaking::admitted(LobbyClient::new(cx.platform).open_contest(&joiner, &terms).await?)
    };
    match matchmaking::reconciled(cx, Some(&fighter), open, |opened| {
        opened.as_ref().err()?.live_match()
    })
    .await?
    .0
    {
        Ok(heading) => Ok((creator, invite, heading)),
        Err(refusal) => {
            let (refused, hint) = explain_refusal(&refusal);
            Err(cx.refuse(refused, Guide::carry_on(me, hint)))
        }
    }
}

/// By its id or its invite.
pub async fn named(
    cx: &Context<'_, impl Platform>,
    name: &str,
    Rounds { round }: Rounds,
) -> Result<ContestPage, ApiError> {
    find(cx, &ContestId::parse(name).ok_or_else(unknown_contest)?, round.unwrap_or(1)).await
}

pub async fn find(
    cx: &Context<'_, impl Platform>,
    id: &ContestId,
    first_round: usize,
) -> Result<ContestPage, ApiError> {
    look_up(cx, id, first_round).await?.ok_or_else(unknown_contest)
}

async fn look_up(
    cx: &Context<'_, impl Platform>,
    id: &ContestId,
    first_round: usize,
) -> Result<Option<ContestPage>, Fault> {
    if let Some(page) = LobbyClient::new(cx.platform).contest(id, &first_round).await? {
        return Ok(Some(page));
    }
    let archived = store::contests::find(cx.platform, id).await?;
    Ok(archived.map(|contest| contest.page(first_round)))
}

fn unknown_contest() -> ApiError {
    let hint = "No challenge or tournament has that invite or id. Copy it exactly.";
    ApiError::new(404, "unknown_invite", hint)
}
