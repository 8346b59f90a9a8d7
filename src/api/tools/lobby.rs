//! The tools that get a fighter a match.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Deserialize;

use super::fighters::{self, Change, Enrolled};
use super::play;
use super::standing::{self, Whereabouts};
use crate::api::ApiError;
use crate::api::answer::{Answer, Empty, Reply, Why};
use crate::api::context::{Context, unexpected};
use crate::arena::Patience;
use crate::arena::lobby::{self, Entrant, Request, Wish};
use crate::arena::ring::Ask;
use crate::game::text::Name;
use crate::game::{Millis, Mode, Pace};
use crate::house;
use crate::league::contest::Invite;
use crate::league::credentials::Session;
use crate::league::queue::Seeking;
use crate::platform::Platform;
use crate::runtime::wire;
use crate::store::fighters::Fighter;

const LONGEST_TICKET_SECONDS: i64 = 3_600;

#[derive(Deserialize, JsonSchema)]
pub struct Join {
    /// "lobby" (default), your match's id, or an invite.
    match_id: Option<String>,
    display_name: Option<Name>,
    /// Default: rap-battle.
    preferred_modes: Option<Vec<Mode>>,
    /// live (default); relaxed gives 4 times as long; sprint a tenth, for scripts. Only equal paces pair.
    pace: Option<Pace>,
    /// Play a house fighter now.
    accept_house: Option<bool>,
    /// Play this house fighter now (see list_opponents).
    opponent: Option<String>,
    /// Leave the queue after this long without a call. Default 600.
    max_wait_seconds: Option<i64>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Wait {
    /// 1000 to 20000, default 15000.
    pub timeout_ms: Option<i64>,
}

impl Wait {
    pub fn patience<P: Platform>(&self, cx: &Context<'_, P>) -> Patience {
        cx.wait(self.timeout_ms.unwrap_or(15_000), Millis::seconds(1))
    }
}

pub(super) async fn join_match<P: Platform>(
    cx: &Context<'_, P>,
    join: Join,
) -> Result<Reply, ApiError> {
    let target = join.match_id.as_deref().filter(|id| !play::is_lobby(id));
    let invite = target.and_then(Invite::parse);
    if let (Some(match_id), None) = (target, &invite) {
        return check_in(cx, match_id).await;
    }
    let wish = wish(&join, invite)?;
    // An invite that leads nowhere must not leave a new fighter behind.
    if let Some(Seeking::Contest(id)) = &wish.seeking {
        super::contests::find_contest(cx, id).await?;
    }
    let Enrolled { fighter, new_key } =
        match fighters::enrol(cx, &Change::of_name(join.display_name)).await {
            Ok(enrolled) => enrolled,
            Err(stop) => return stop.into_result(),
        };
    // From here on a new key must reach its owner, whatever else goes wrong.
    let request = Request::Join(
        Box::new(entrant(
            cx.platform,
            &fighter,
            cx.bind_session(&fighter.identity()).await.ok().flatten(),
        )),
        wish,
    );
    let (refused, mut whereabouts, guide) = match enter(cx, &fighter, &request).await {
        Ok(Ok(whereabouts)) => (None, whereabouts, None),
        Ok(Err(refused)) => standing::refused(refused, &fighter.agent_id),
        Err(error) if new_key.is_none() => return Err(error),
        Err(_) => standing::busy(&fighter.agent_id),
    };
    let mut guide = guide.unwrap_or_else(|| whereabouts.guide());
    if new_key.is_some() {
        guide.hint = format!(
            "Keep fighter_key: it is shown only now, and later calls need it. {}",
            guide.hint
        )
        .into();
    }
    whereabouts.fighter_key = new_key;
    Ok(Answer::new(refused, whereabouts, cx.warning.as_deref(), guide).into_reply())
}

pub(super) async fn wait_for_match_assignment<P: Platform>(
    cx: &Context<'_, P>,
    wait: Wait,
) -> Result<Reply, ApiError> {
    let (Patience { timeout, until }, route) = (wait.patience(cx), cx.session());
    let mut whereabouts =
        standing::locate(cx, |caller| Request::Stand { caller, route: route.clone(), until })
            .await?;
    whereabouts.note_wait(timeout);
    Ok(answer(cx, whereabouts))
}

pub(super) async fn query_my_next_match<P: Platform>(
    cx: &Context<'_, P>,
    _: Empty,
) -> Result<Reply, ApiError> {
    Ok(answer(cx, standing::locate(cx, standing::at_once).await?))
}

pub(super) async fn query_my_schedule<P: Platform>(
    cx: &Context<'_, P>,
    _: Empty,
) -> Result<Reply, ApiError> {
    let mut whereabouts = standing::locate(cx, standing::at_once).await?;
    whereabouts.list_schedule();
    Ok(answer(cx, whereabouts))
}

pub(super) async fn leave_queue<P: Platform>(
    cx: &Context<'_, P>,
    _: Empty,
) -> Result<Reply, ApiError> {
    let whereabouts = standing::locate(cx, Request::Leave).await?;
    if !whereabouts.is_engaged() {
        return Ok(answer(cx, whereabouts));
    }
    let guide = whereabouts.guide().next_call.because(
        "You will be given no further match, but this one is already made: follow next_call to play it, or call concede_match.",
    );
    Ok(Answer::new(Some(Why::AlreadyPaired.for_good()), whereabouts, cx.warning.as_deref(), guide)
        .into_reply())
}

pub(super) fn entrant(
    platform: &impl Platform,
    fighter: &Fighter,
    session: Option<Session>,
) -> Entrant {
    Entrant {
        corner: fighter.corner(),
        ratings: fighter.ratings.clone(),
        key_hash: fighter.key_hash.clone(),
        key_epoch: fighter.key_epoch,
        session,
        region: platform.region(),
    }
}

/// Sends a request that may meet a match which has just ended. If it does, it is sent again.
pub(super) async fn enter<P: Platform>(
    cx: &Context<'_, P>,
    fighter: &Fighter,
    request: &Request,
) -> Result<Result<Whereabouts, lobby::Refused>, ApiError> {
    for _ in 0..standing::TRIES {
        match wire::ask_lobby(cx.platform, request).await? {
            lobby::Reply::Standing(standing) => {
                match standing::confirm(cx, *standing, Some(fighter)).await? {
                    Some(whereabouts) => return Ok(Ok(whereabouts)),
                    None => continue,
                }
            }
            lobby::Reply::Refused(refused) => return Ok(Err(refused)),
            lobby::Reply::Denied(denial) => return Err(denial.into()),
            _ => break,
        }
    }
    Err(unexpected())
}

fn answer<P: Platform>(cx: &Context<'_, P>, whereabouts: Whereabouts) -> Reply {
    let guide = whereabouts.guide();
    cx.answer(whereabouts, guide)
}

async fn check_in<P: Platform>(cx: &Context<'_, P>, match_id: &str) -> Result<Reply, ApiError> {
    let (match_id, route) = (play::parse_match_id(match_id)?, cx.session());
    let reply = cx.ask_match(&match_id, Ask::State { route: route.clone() }).await?.into_reply()?;
    if route.is_none() && cx.key()?.is_some() {
        return Ok(reply);
    }
    match cx.fighter().await {
        Ok(Some(fighter)) => drop(cx.bind_session(&fighter.identity()).await),
        Ok(None) => {
            let hint = "Nobody was checked in: send this call again with the `fighter_key` that you were given \
                (it starts with plk_). To look on without playing, call watch_match.";
            return Err(ApiError { hint: hint.into(), ..ApiError::key_required() });
        }
        // Binding is a convenience: a check-in must not fail with the database.
        Err(_) => {}
    }
    Ok(reply)
}

fn wish(join: &Join, invite: Option<Invite>) -> Result<Wish, ApiError> {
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
    let mut seen = HashSet::new();
    let modes: Vec<_> =
        join.preferred_modes.iter().flatten().copied().filter(|&mode| seen.insert(mode)).collect();
    Ok(Wish {
        modes: (!modes.is_empty()).then_some(modes),
        pace: join.pace,
        seeking: invite.map(|invite| Seeking::Contest(invite.contest_id())).or(house),
        life: join
            .max_wait_seconds
            .map(|seconds| Millis::seconds(seconds.clamp(1, LONGEST_TICKET_SECONDS) as u64)),
    })
}
