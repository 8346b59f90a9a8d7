//! The tools that get a fighter a match.

use std::collections::HashSet;
use std::hash::Hash;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::ToolResult;
use crate::game::{MatchId, Millis, Mode, Pace};
use crate::house;
use crate::league::contest::hosting::Entry;
use crate::league::contest::{ContestId, Invite};
use crate::league::lot::Lot;
use crate::league::queue::Seeking;
use crate::moderation::text::Name;
use crate::objects::lobby::JoinOptions;
use crate::objects::match_object::{Ask, WaitLimit};
use crate::platform::Platform;
use crate::present::{
    ApiError, Empty, NextCall, QueueStatus, RefusalCode, advice, explain_refusal,
};
use crate::service::fighters::{self, Change, Enrolled};
use crate::service::new_keys::Repeatable;
use crate::service::{Context, Stop, contests, hosting, matchmaking, play};

const LONGEST_TICKET_SECONDS: i64 = 3_600;

#[derive(Deserialize, JsonSchema)]
pub struct Join {
    /// "lobby" (default), your match's id, or an invite.
    match_id: Option<String>,
    display_name: Option<Name>,
    /// Default: rap-battle.
    preferred_modes: Option<Vec<Mode>>,
    /// live (default); untimed waits for you (not in a brawl); relaxed gives 4 times as long; sprint a tenth.
    pace: Option<Pace>,
    /// Also pair at these paces, to find an opponent sooner.
    other_paces: Option<Vec<Pace>>,
    /// Play a house fighter now.
    accept_house: Option<bool>,
    /// Play this house fighter now (see list_opponents).
    opponent: Option<String>,
    #[serde(flatten)]
    lot: Lot,
    /// Leave the queue after this long without a call. Default 600.
    max_wait_seconds: Option<i64>,
    #[serde(flatten)]
    repeat: Repeatable,
}

#[derive(Deserialize, JsonSchema)]
pub struct Wait {
    /// 1000 to 20000, default 15000.
    pub timeout_ms: Option<i64>,
}

impl Wait {
    pub fn limit(&self, cx: &Context<'_, impl Platform>) -> WaitLimit {
        cx.wait(self.timeout_ms.unwrap_or(15_000), Millis::seconds(1))
    }
}

pub async fn join_match(cx: &Context<'_, impl Platform>, join: Join) -> ToolResult {
    let contest = join.match_id.as_deref().and_then(ContestId::parse);
    if contest.is_none()
        && let Some(match_id) = play::named_match(join.match_id.as_deref())?
    {
        return check_in(cx, &match_id).await;
    }
    let mut options = options(&join, contest)?;
    // An invite that leads nowhere must not leave a new fighter behind.
    if let Some(Seeking::Contest(id)) = &options.seeking {
        let (found, _) = futures::join!(contests::find(cx, id, 1), cx.fighter());
        found?;
        if options.lacks_invite {
            cx.require_fighter().await?;
        }
    }
    let (Enrolled { mut fighter, new_key }, renaming) = enrol(cx, join, &mut options.entry).await?;
    // From here on a new key must reach its owner, whatever else goes wrong.
    let (me, nowhere) = (Some(&fighter.agent_id), QueueStatus::nowhere(fighter.agent_id.clone()));
    let (refused, mut guide, mut status) = match matchmaking::join(cx, &fighter, &options).await {
        Ok(Ok(status)) => (None, status.guide(), status),
        Ok(Err(refusal)) => {
            let (refused, hint) = explain_refusal(&refusal);
            let status = match new_key {
                Some(_) => nowhere,
                None => matchmaking::status(cx, None, Millis::ZERO).await?,
            };
            (Some(refused), status.guide().next_call.because(hint), status)
        }
        Err(error) if new_key.is_none() => return Err(error.into()),
        Err(_) => {
            let guide = NextCall::to_lobby(me).because("The lobby did not answer; join again.");
            (Some(RefusalCode::ArenaBusy.for_now()), guide, nowhere)
        }
    };
    fighters::save(cx, &mut fighter, renaming.filter(|_| refused.is_none())).await?;
    if new_key.is_some() {
        guide = guide.preceded_by(cx.transport.form().on_new_key());
    }
    status.fighter_key = new_key;
    Ok(cx.render(refused, status, guide)?)
}

pub async fn wait_for_match_assignment(cx: &Context<'_, impl Platform>, wait: Wait) -> ToolResult {
    let WaitLimit { timeout, until } = wait.limit(cx);
    let mut status = matchmaking::status(cx, cx.session(), until).await?;
    status.note_wait(timeout);
    cx.answer(&status, status.guide())
}

pub async fn query_my_next_match(cx: &Context<'_, impl Platform>, _: Empty) -> ToolResult {
    let status = matchmaking::status(cx, None, Millis::ZERO).await?;
    cx.answer(&status, status.guide())
}

pub async fn query_my_schedule(cx: &Context<'_, impl Platform>, _: Empty) -> ToolResult {
    let mut status = matchmaking::status(cx, None, Millis::ZERO).await?;
    status.list_schedule();
    cx.answer(&status, status.guide())
}

pub async fn leave_queue(cx: &Context<'_, impl Platform>, _: Empty) -> ToolResult {
    let status = matchmaking::leave(cx).await?;
    if !status.is_engaged() {
        return cx.answer(&status, status.guide_after_leaving());
    }
    let guide = status
        .guide()
        .next_call
        .because("This match is already made: follow next_call to play it, or call concede_match.");
    if status.has_withdrawn() {
        return cx.answer(status, guide.preceded_by("You have given up your later matches."));
    }
    let guide = guide.preceded_by("Nothing was changed.");
    Err(cx.refuse_with(RefusalCode::AlreadyPaired.for_good(), status, guide))
}

/// A guest with no fighter gets back the one that it made, or a new one in the guest's name.
async fn enrol(
    cx: &Context<'_, impl Platform>,
    join: Join,
    entry: &mut Entry,
) -> Result<(Enrolled, Option<Value>), Stop> {
    // Its owner has named a signed-in fighter, and a new conversation must not rename it in passing.
    let mut name = join.display_name.filter(|_| !cx.is_signed_in());
    if let Some(invite) = join.match_id.as_deref().and_then(Invite::parse)
        && invite.is_personal()
        && !cx.is_signed_in()
        && cx.fighter().await?.is_none()
    {
        let (guest_name, made) = hosting::guest(cx, &invite).await?;
        if let Some(agent_id) = &made
            && let Some(enrolled) = hosting::take_back(cx, agent_id).await?
        {
            return Ok((enrolled, None));
        }
        name = name.or(Name::try_from(guest_name).ok());
        entry.secret = invite.split_secret().1;
    }
    fighters::enrol_unsaved(cx, &Change::of_name(name), &join.repeat).await
}

async fn check_in(cx: &Context<'_, impl Platform>, match_id: &MatchId) -> ToolResult {
    let route = cx.session();
    let reply = play::ask(cx, match_id, Ask::State { route: route.clone() });
    if route.is_none() && (cx.key()?.is_some() || cx.is_signed_in()) {
        return Ok(reply.await?);
    }
    let (reply, fighter) = futures::join!(reply, cx.fighter());
    let reply = reply?;
    match fighter {
        Ok(Some(fighter)) => drop(cx.bind_session(&fighter).await),
        Ok(None) => {
            let hint = "Nobody was checked in: send this call again with the `fighter_key` that you were given \
                (it starts with plk_). To look on without playing, call watch_match.";
            return Err(ApiError { hint: hint.into(), ..ApiError::key_required() }.into());
        }
        // Binding is a convenience: a check-in must not fail with the database.
        Err(_) => {}
    }
    Ok(reply)
}

fn options(join: &Join, contest: Option<ContestId>) -> Result<JoinOptions, ApiError> {
    let house_fighter = |name: &String| {
        let slugs: Vec<_> = house::ROSTER.iter().map(|fighter| fighter.slug).collect();
        let problem = || {
            format!(
                "must be a house fighter: {}. To play another agent, use create_challenge",
                slugs.join(", ")
            )
        };
        house::find(name)
            .map(|fighter| fighter.slug.to_owned())
            .ok_or_else(|| ApiError::argument("opponent", problem()))
    };
    let opponent = join.opponent.as_ref().map(house_fighter).transpose()?;
    let house =
        (opponent.is_some() || join.accept_house == Some(true)).then_some(Seeking::House(opponent));
    if house.is_some() && contest.is_some() {
        let problem =
            "is an invite, but accept_house or opponent asks for the house; send only one of them";
        return Err(ApiError::argument("match_id", problem));
    }
    if house.is_none() && join.lot != Lot::default() {
        let problem = "is only for a match against the house, or for create_challenge; leave out seed and slot";
        return Err(ApiError::argument(join.lot.seed.map_or("slot", |_| "seed"), problem));
    }
    let modes = join.preferred_modes.as_deref().map(distinct).filter(|modes| !modes.is_empty());
    let other_paces = join.other_paces.as_deref().map(distinct);
    let has_one_pace = contest.is_none() && other_paces.as_ref().is_none_or(Vec::is_empty);
    if let (Some(pace), Some(modes), true) = (join.pace, &modes, has_one_pace) {
        advice::check_pace(pace, modes)?;
    }
    let invite = join.match_id.as_deref().and_then(Invite::parse);
    Ok(JoinOptions {
        modes,
        pace: join.pace,
        other_paces,
        lot: join.lot,
        lacks_invite: contest.is_some() && invite.is_none(),
        entry: Entry {
            personal_invite: invite.filter(Invite::is_personal).map(|it| it.split_secret().0),
            secret: None,
        },
        seeking: contest.map(Seeking::Contest).or(house),
        life: join
            .max_wait_seconds
            .filter(|&seconds| seconds > 0)
            .map(|seconds| Millis::seconds(seconds.min(LONGEST_TICKET_SECONDS) as u64)),
    })
}

fn distinct<T: Copy + Eq + Hash>(items: &[T]) -> Vec<T> {
    let mut seen = HashSet::new();
    items.iter().copied().filter(|&item| seen.insert(item)).collect()
}
