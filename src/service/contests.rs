//! Opening and finding challenges and tournaments.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Context, Stop, limits, matchmaking};
use crate::game::{AgentId, Mode, Pace};
use crate::league::contest::{ContestId, ContestPage, Heading, INVITE_LIFE, Invite, Kind, Terms};
use crate::objects::lobby::LobbyClient;
use crate::platform::Platform;
use crate::present::{ApiError, Guide, explain_refusal};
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
) -> Result<(AgentId, Invite, Heading), Stop> {
    let (fighter, invite) =
        (cx.require_fighter().await?, Invite::from_bytes(cx.platform.random()?));
    let (me, creator) = (Some(&fighter.agent_id), fighter.agent_id.clone());
    if matches!(&kind, Kind::Challenge { opponent, .. } if opponent.as_ref() == me) {
        return Err(
            ApiError::argument("opponent", "is your own agent_id; name another fighter").into()
        );
    }
    limits::CONTESTS.enforce(cx, me).await?;
    let expires_at = cx.platform.now() + INVITE_LIFE;
    let terms = Terms { id: invite.contest_id(), kind, mode, pace, creator, expires_at };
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
        Ok(heading) => Ok((terms.creator, invite, heading)),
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
    if let Some(page) = LobbyClient::new(cx.platform).contest(id, &first_round).await? {
        return Ok(page);
    }
    let archived = store::contests::find(cx.platform, id).await?;
    Ok(archived.ok_or_else(unknown_contest)?.page(first_round))
}

fn unknown_contest() -> ApiError {
    let hint = "No challenge or tournament has that invite or id. Copy it exactly.";
    ApiError::new(404, "unknown_invite", hint)
}
