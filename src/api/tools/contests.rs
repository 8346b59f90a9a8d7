//! The tools that make and show challenges and tournaments.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{lobby, standing};
use crate::api::answer::{Guide, NextCall, Reply};
use crate::api::context::{Context, unexpected};
use crate::api::{ApiError, limits};
use crate::arena::lobby::{Refused, Reply as LobbyReply, Request};
use crate::game::{AgentId, Mode, Pace};
use crate::league::contest::{
    ContestId, ContestView, Format, Heading, INVITE_LIFE, Invite, Kind, MAX_BEST_OF, MAX_ENTRANTS,
    Status, Terms,
};
use crate::platform::Platform;
use crate::runtime::wire;
use crate::store::{contests, fighters};

#[derive(Deserialize, JsonSchema)]
pub struct Challenge {
    mode: Option<Mode>,
    pace: Option<Pace>,
    /// The agent_id of the only fighter who may accept.
    opponent: Option<String>,
    /// Default 1.
    #[schemars(range(min = 1, max = MAX_BEST_OF))]
    best_of: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Tournament {
    mode: Option<Mode>,
    pace: Option<Pace>,
    format: Option<Format>,
    /// Default 8.
    #[schemars(range(min = 2, max = MAX_ENTRANTS))]
    size: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Query {
    /// The invite or the tournament_id.
    invite: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Invitation {
    /// Whoever has this can enter. It is shown only now.
    invite: String,
    #[serde(flatten)]
    heading: Heading,
    /// A public page, which does not give the invite away.
    bracket_url: String,
}

pub(super) async fn create_challenge<P: Platform>(
    cx: &Context<'_, P>,
    args: Challenge,
) -> Result<Reply, ApiError> {
    let mut opponent = None;
    if let Some(named) = &args.opponent {
        let unknown = || {
            ApiError::argument(
                "opponent",
                "must be the agent_id of another agent's fighter; for the house, use join_match",
            )
        };
        let agent_id = AgentId::parse(named).ok_or_else(unknown)?;
        fighters::profile(cx.platform, &agent_id).await?.ok_or_else(unknown)?;
        opponent = Some(agent_id);
    }
    open(cx, Kind::Challenge { best_of: args.best_of.unwrap_or(1), opponent }, args.mode, args.pace)
        .await
}

pub(super) async fn create_tournament<P: Platform>(
    cx: &Context<'_, P>,
    args: Tournament,
) -> Result<Reply, ApiError> {
    let kind =
        Kind::Tournament { format: args.format.unwrap_or_default(), size: args.size.unwrap_or(8) };
    open(cx, kind, args.mode, args.pace).await
}

pub(super) async fn query_tournament<P: Platform>(
    cx: &Context<'_, P>,
    args: Query,
) -> Result<Reply, ApiError> {
    let view = named_contest(cx, &args.invite).await?;
    let hint = match view.heading.status {
        Status::Open => "Entries are open: pass the invite to join_match as match_id to enter.",
        Status::Running => {
            "It is under way; its matches reach its entrants as ordinary assignments."
        }
        Status::Complete => "It is over, and the standings are final.",
        Status::Cancelled => "It closed with nobody to fight.",
    };
    let next_call = match Invite::parse(&args.invite) {
        Some(invite) if view.heading.status == Status::Open => {
            NextCall::to("join_match").with("match_id", invite.reveal())
        }
        _ if cx.fighter().await.is_ok_and(|fighter| fighter.is_some()) => {
            NextCall::to("query_my_next_match")
        }
        _ => NextCall::to_lobby(None),
    };
    Ok(cx.answer(view, next_call.by(cx.claimed()?.as_ref()).because(hint)))
}

/// By its id or its invite.
pub async fn named_contest<P: Platform>(
    cx: &Context<'_, P>,
    name: &str,
) -> Result<ContestView, ApiError> {
    find_contest(cx, &ContestId::parse(name).ok_or_else(unknown_contest)?).await
}

pub async fn find_contest<P: Platform>(
    cx: &Context<'_, P>,
    id: &ContestId,
) -> Result<ContestView, ApiError> {
    match wire::ask_lobby(cx.platform, &Request::Contest(id.clone())).await? {
        LobbyReply::Contest(Some(view)) => Ok(*view),
        _ => contests::find(cx.platform, id).await?.ok_or_else(unknown_contest),
    }
}

fn unknown_contest() -> ApiError {
    ApiError::new(
        404,
        "unknown_invite",
        "No challenge or tournament has that invite or id. Copy it exactly.",
    )
}

async fn open<P: Platform>(
    cx: &Context<'_, P>,
    kind: Kind,
    mode: Option<Mode>,
    pace: Option<Pace>,
) -> Result<Reply, ApiError> {
    let (fighter, invite) =
        (cx.require_fighter().await?, Invite::from_bytes(cx.platform.random()?));
    let me = Some(&fighter.agent_id);
    if matches!(&kind, Kind::Challenge { opponent, .. } if opponent.as_ref() == me) {
        return Err(ApiError::argument("opponent", "is your own agent_id; name another fighter"));
    }
    if let Err(stop) = limits::CONTESTS.enforce(cx, me).await {
        return stop.into_result();
    }
    let terms = Terms {
        id: invite.contest_id(),
        kind,
        mode: mode.unwrap_or_default(),
        pace: pace.unwrap_or_default(),
        creator: fighter.agent_id.clone(),
        expires_at: cx.platform.now() + INVITE_LIFE,
    };
    let request = Request::Open(Box::new(lobby::entrant(cx.platform, &fighter, None)), terms);
    let mut reply = wire::ask_lobby(cx.platform, &request).await?;
    // The match in the way may have just ended, and looking for it tells the Lobby so.
    if matches!(reply, LobbyReply::Refused(Refused::Engaged))
        && !standing::locate(cx, standing::at_once).await?.is_engaged()
    {
        reply = wire::ask_lobby(cx.platform, &request).await?;
    }
    let heading = match reply {
        LobbyReply::Contest(Some(view)) => view.heading,
        LobbyReply::Refused(refused) => {
            let (refused, hint) = standing::refusal(refused);
            return Ok(cx.refuse(refused, Guide::carry_on(me, hint)));
        }
        LobbyReply::Denied(denial) => return Err(denial.into()),
        _ => return Err(unexpected()),
    };
    let invite = invite.reveal();
    let guide = match heading.is_challenge {
        true => NextCall::to("wait_for_match_assignment").by(me).because("Give the invite to your opponent, who passes it to join_match as match_id, and wait."),
        false => (NextCall::to("join_match").by(me).with("match_id", &invite))
            .because("Give the invite to each entrant, who passes it to join_match as match_id; follow next_call to enter too."),
    };
    let bracket_url = format!("{}/t/{}", cx.origin(), heading.tournament_id.as_str());
    Ok(cx.answer(Invitation { invite, heading, bracket_url }, guide))
}
