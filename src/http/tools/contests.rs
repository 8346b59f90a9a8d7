//! The tools that make and show challenges and tournaments.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ToolResult;
use crate::game::{AgentId, Mode, Pace};
use crate::league::contest::hosting::{HostedView, Preview};
use crate::league::contest::{Heading, Invite, Kind, MAX_BEST_OF, Status};
use crate::league::lot::Lot;
use crate::platform::Platform;
use crate::present::{ApiError, Guide, NextCall, ToolName};
use crate::service::contests::{Draft, NewTournament, Rounds};
use crate::service::hosting::{self, Action, Controlled, Request};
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
    #[serde(flatten)]
    terms: NewTournament,
    /// host: you start and run it.
    start: Option<Start>,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Start {
    Full,
    Host,
}

/// The route takes more, which an agent can do without.
#[derive(Deserialize, JsonSchema)]
pub struct Hosting {
    invite: String,
    action: Basic,
    #[schemars(range(min = 1))]
    fixture: Option<usize>,
    fighter: Option<String>,
    confirm: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Basic {
    Start,
    Remove,
    Reinstate,
    Replay,
    Cancel,
}

#[derive(Serialize, JsonSchema)]
pub struct HostReport {
    /// If this is here, nothing has been done yet.
    preview: Option<Preview>,
    #[serde(flatten)]
    heading: Heading,
    hosted: Option<HostedView>,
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
    /// If you are its host: a page at which people can enter.
    #[serde(skip_serializing_if = "Option::is_none")]
    join_url: Option<String>,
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
        let (profile, _) = futures::join!(fighters::profile(cx.platform, &agent_id), cx.fighter());
        profile?.ok_or_else(unknown)?;
        opponent = Some(agent_id);
    }
    let kind = Kind::Challenge { best_of: args.best_of.unwrap_or(1), opponent };
    let (mode, pace) = (args.mode.unwrap_or_default(), args.pace.unwrap_or_default());
    open(
        cx,
        Draft {
            kind,
            name: None,
            mode,
            pace,
            lot: args.lot,
            idempotency_key: args.idempotency_key,
        },
    )
    .await
}

pub async fn create_tournament(cx: &Context<'_, impl Platform>, args: Tournament) -> ToolResult {
    if args.start != Some(Start::Host) {
        return open(cx, args.terms.draft()).await;
    }
    let (invite, heading) = contests::open_hosted(cx, args.terms.draft()).await?;
    let (join_url, id) = (Some(hosting::join_url(cx, &invite)?), heading.tournament_id.as_str());
    let hint = format!(
        "Give entrants the invite, or people the join_url. When they have entered, call host_tournament with action \"start\"; \
        it then runs by itself. {}/host/{id} has every control, for whoever owns your fighter or can play as it.",
        cx.transport.origin()
    );
    let guide = look_at(cx, &heading)?.because(hint);
    cx.answer(Invitation { join_url, ..Invitation::new(cx, invite.reveal(), heading) }, guide)
}

pub async fn host_tournament(cx: &Context<'_, impl Platform>, args: Hosting) -> ToolResult {
    let Hosting { invite, action, fixture, fighter, confirm } = args;
    let action = match action {
        Basic::Start => Action::Start,
        Basic::Remove => Action::Remove,
        Basic::Reinstate => Action::Reinstate,
        Basic::Replay => Action::Replay,
        Basic::Cancel => Action::Cancel,
    };
    let request = Request { action, fixture, fighter, confirm, ..Request::default() };
    let Controlled { preview, desk } = hosting::control(cx, &invite, request).await?;
    let view = desk.desk.tournament.view;
    let hint = match preview {
        Some(_) => {
            "Nothing is done yet. If preview.undoes is acceptable, send the same call with its confirm."
        }
        None => {
            "Done. A match in hosted.called starts when both fighters are ready; remove one who never is."
        }
    };
    let guide = look_at(cx, &view.heading)?.because(hint);
    cx.answer(HostReport { preview, heading: view.heading, hosted: view.hosted }, guide)
}

fn look_at(cx: &Context<'_, impl Platform>, contest: &Heading) -> Result<NextCall, ApiError> {
    let query = NextCall::to(ToolName::query_tournament).by(cx.claimed()?.as_ref());
    Ok(query.with("invite", &contest.tournament_id))
}

pub async fn query_tournament(cx: &Context<'_, impl Platform>, args: Query) -> ToolResult {
    let (page, caller) =
        futures::join!(contests::named(cx, &args.invite, args.rounds), cx.fighter());
    let page = page?;
    let heading = &page.view.heading;
    let state = match heading.status {
        Status::Open => "Entries are open: pass the invite to join_match as match_id to enter.",
        Status::Running => {
            "It is under way; its matches reach its entrants as ordinary assignments."
        }
        Status::Complete if heading.winner.is_none() => "It is over, with no champion.",
        Status::Complete => "It is over, and these are the standings.",
        Status::Cancelled => "It was called off, or closed with nobody to fight.",
    };
    let more = page.next_round.map(|round| format!(" For more fixtures, pass round:{round}."));
    let hint = format!("{state}{}", more.unwrap_or_default());
    let next_call = match Invite::parse(&args.invite) {
        Some(invite) if heading.status == Status::Open => {
            NextCall::to(ToolName::join_match).with("match_id", invite.reveal())
        }
        _ if caller.is_ok_and(|fighter| fighter.is_some()) => {
            NextCall::to(ToolName::query_my_next_match)
        }
        _ => NextCall::to_lobby(None),
    };
    cx.answer(page, next_call.by(cx.claimed()?.as_ref()).because(hint))
}

async fn open(cx: &Context<'_, impl Platform>, draft: Draft) -> ToolResult {
    let (agent_id, invite, heading) = contests::open(cx, draft).await?;
    let (me, invite) = (Some(&agent_id), invite.reveal());
    let guide = match heading.is_challenge {
        _ if heading.status != Status::Open => Guide::carry_on(me, "This idempotency_key has already made this contest, and its entries have closed; for another, use a new key."),
        true => NextCall::to(ToolName::wait_for_match_assignment).by(me).because("Give the invite to your opponent, who passes it to join_match as match_id, and wait."),
        false => (NextCall::to(ToolName::join_match).by(me).with("match_id", &invite))
            .because("Give the invite to each entrant, who passes it to join_match as match_id; follow next_call to enter too."),
    };
    cx.answer(Invitation::new(cx, invite, heading), guide)
}

impl Invitation {
    fn new(cx: &Context<'_, impl Platform>, invite: String, heading: Heading) -> Self {
        let bracket_url = format!("{}/t/{}", cx.transport.origin(), heading.tournament_id.as_str());
        Self { invite, heading, bracket_url, join_url: None }
    }
}
