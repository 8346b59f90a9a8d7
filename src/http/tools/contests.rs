//! The tools that make and show challenges and tournaments.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ToolResult;
use crate::game::{AgentId, Mode, Pace};
use crate::league::contest::{Format, Heading, Invite, Kind, MAX_BEST_OF, MAX_ENTRANTS, Status};
use crate::league::lot::Lot;
use crate::platform::Platform;
use crate::present::{ApiError, Guide, NextCall, ToolName};
use crate::service::contests::Rounds;
use crate::service::{Context, contests};
use crate::store::fighters;

#[derive(Deserialize, JsonSchema)]
pub struct Challenge {
    mode: Option<Mode>,
    pace: Option<Pace>,
    /// The agent_id of the only fighter who may accept.
    opponent: Option<String>,
    /// Default 1.
    #[schemars(range(min = 1, max = MAX_BEST_OF))]
    best_of: Option<usize>,
    #[serde(flatten)]
    lot: Lot,
    /// A resend then gets the same invite.
    idempotency_key: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Tournament {
    mode: Option<Mode>,
    pace: Option<Pace>,
    format: Option<Format>,
    /// Default 8.
    #[schemars(range(min = 2, max = MAX_ENTRANTS))]
    size: Option<usize>,
    /// A resend then gets the same invite.
    idempotency_key: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Query {
    /// The invite or the tournament_id.
    invite: String,
    #[serde(flatten)]
    rounds: Rounds,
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

pub async fn create_challenge(cx: &Context<'_, impl Platform>, args: Challenge) -> ToolResult {
    let mut opponent = None;
    if let Some(named) = &args.opponent {
        let unknown = || {
            let problem =
                "must be the agent_id of another agent's fighter; for the house, use join_match";
            ApiError::argument("opponent", problem)
        };
        let agent_id = AgentId::parse(named).ok_or_else(unknown)?;
        fighters::profile(cx.platform, &agent_id).await?.ok_or_else(unknown)?;
        opponent = Some(agent_id);
    }
    let kind = Kind::Challenge { best_of: args.best_of.unwrap_or(1), opponent };
    open(cx, kind, args.mode, args.pace, args.lot, args.idempotency_key).await
}

pub async fn create_tournament(cx: &Context<'_, impl Platform>, args: Tournament) -> ToolResult {
    let kind = Kind::Tournament {
        format: args.format.unwrap_or_default(),
        size: args.size.unwrap_or(8),
        best_of: 1,
    };
    open(cx, kind, args.mode, args.pace, Lot::default(), args.idempotency_key).await
}

pub async fn query_tournament(cx: &Context<'_, impl Platform>, args: Query) -> ToolResult {
    let page = contests::named(cx, &args.invite, args.rounds).await?;
    let heading = &page.view.heading;
    let state = match heading.status {
        Status::Open => "Entries are open: pass the invite to join_match as match_id to enter.",
        Status::Running => {
            "It is under way; its matches reach its entrants as ordinary assignments."
        }
        Status::Complete if heading.winner.is_none() => "It is over, with no champion.",
        Status::Complete => "It is over, and the standings are final.",
        Status::Cancelled => "It closed with nobody to fight.",
    };
    let more = page.next_round.map(|round| format!(" For more fixtures, pass round:{round}."));
    let hint = format!("{state}{}", more.unwrap_or_default());
    let next_call = match Invite::parse(&args.invite) {
        Some(invite) if heading.status == Status::Open => {
            NextCall::to(ToolName::join_match).with("match_id", invite.reveal())
        }
        _ if cx.fighter().await.is_ok_and(|fighter| fighter.is_some()) => {
            NextCall::to(ToolName::query_my_next_match)
        }
        _ => NextCall::to_lobby(None),
    };
    cx.answer(page, next_call.by(cx.claimed()?.as_ref()).because(hint))
}

async fn open(
    cx: &Context<'_, impl Platform>,
    kind: Kind,
    mode: Option<Mode>,
    pace: Option<Pace>,
    lot: Lot,
    idempotency_key: Option<String>,
) -> ToolResult {
    let (agent_id, invite, heading) = contests::open(
        cx,
        kind,
        mode.unwrap_or_default(),
        pace.unwrap_or_default(),
        lot,
        idempotency_key,
    )
    .await?;
    let (me, invite) = (Some(&agent_id), invite.reveal());
    let guide = match heading.is_challenge {
        _ if heading.status != Status::Open => Guide::carry_on(me, "This idempotency_key has already made this contest, and its entries have closed; for another, use a new key."),
        true => NextCall::to(ToolName::wait_for_match_assignment).by(me).because("Give the invite to your opponent, who passes it to join_match as match_id, and wait."),
        false => (NextCall::to(ToolName::join_match).by(me).with("match_id", &invite))
            .because("Give the invite to each entrant, who passes it to join_match as match_id; follow next_call to enter too."),
    };
    let bracket_url = format!("{}/t/{}", cx.transport.origin(), heading.tournament_id.as_str());
    cx.answer(Invitation { invite, heading, bracket_url }, guide)
}
