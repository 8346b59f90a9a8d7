//! Joining and leaving the queue, and finding out where a fighter stands.

use super::{Context, known_match, play};
use crate::game::{MatchId, Millis};
use crate::identity::{Caller, Pass, Session};
use crate::league::position::{Assigned, LobbyRefusal, Position};
use crate::league::records::HouseWin;
use crate::objects::lobby::{JoinOptions, Joiner, LobbyClient, Rejection};
use crate::objects::match_object::{MatchClient, Progress, Release};
use crate::platform::{Fault, Platform};
use crate::present::{ApiError, QueueStatus};
use crate::store::fighters::Fighter;
use crate::store::house_wins;

/// How often the Lobby is asked, if each match that it names turns out to be over.
const TRIES: usize = 3;

pub async fn join(
    cx: &Context<'_, impl Platform>,
    fighter: &Fighter,
    options: &JoinOptions,
) -> Result<Result<QueueStatus, LobbyRefusal>, ApiError> {
    let joiner = joiner(cx, fighter, cx.bind_session(fighter).await);
    let join = async || admitted(LobbyClient::new(cx.platform).join(&joiner, options).await?);
    let (joined, assigned) = reconciled(cx, Some(fighter), join, |joined| match joined {
        Ok(position) => position.live_match(),
        Err(refusal) => refusal.live_match(),
    })
    .await?;
    Ok(match joined {
        Ok(position) => Ok(presented(cx, position, assigned).await),
        Err(refusal) => Err(refusal),
    })
}

/// Where the caller stands, once it is paired or `until` has come.
/// `route` is the session on which it would hear notifications.
pub async fn status(
    cx: &Context<'_, impl Platform>,
    route: Option<Session>,
    until: Millis,
) -> Result<QueueStatus, ApiError> {
    status_after(cx, async || position(cx, &route, until).await).await
}

pub async fn leave(cx: &Context<'_, impl Platform>) -> Result<QueueStatus, ApiError> {
    let leave = async |caller: &Caller| LobbyClient::new(cx.platform).leave(caller).await;
    status_after(cx, async || cx.as_fighter(&leave).await).await
}

/// As `status`, but from the Lobby alone, so a match that it names may have just ended.
pub(super) async fn position(
    cx: &Context<'_, impl Platform>,
    route: &Option<Session>,
    until: Millis,
) -> Result<Position, ApiError> {
    cx.as_fighter(async |caller| LobbyClient::new(cx.platform).locate(caller, route, &until).await)
        .await
}

async fn status_after(
    cx: &Context<'_, impl Platform>,
    ask_lobby: impl AsyncFn() -> Result<Position, ApiError>,
) -> Result<QueueStatus, ApiError> {
    let (position, assigned) = reconciled(cx, None, ask_lobby, Position::live_match).await?;
    Ok(presented(cx, position, assigned).await)
}

/// An offer of the house names the fighter's next rung. Without the database it names nobody.
async fn presented(
    cx: &Context<'_, impl Platform>,
    position: Position,
    assigned: Option<Assigned>,
) -> QueueStatus {
    known_match::note(cx, &position);
    let agent_id = position.agent_id.clone();
    let mut status = QueueStatus::of(position, assigned, &cx.transport.origin());
    if let Some(mode) = status.offered_mode()
        && let Ok(wins) = house_wins::of_fighter(cx.platform, &agent_id).await
        && let Some(next) = HouseWin::next_rung(&wins, mode)
    {
        status.offer(next.slug);
    }
    status
}

/// A match knows that it is over a moment before the Lobby does. So when the Lobby's reply names a
/// live match, this asks that match. If it is over, the Lobby is told, and asked again.
///
/// `fighter` is for a call that may carry no credential, because it has only just made its fighter.
pub(super) async fn reconciled<T>(
    cx: &Context<'_, impl Platform>,
    fighter: Option<&Fighter>,
    ask_lobby: impl AsyncFn() -> Result<T, ApiError>,
    live_match: impl Fn(&T) -> Option<&MatchId>,
) -> Result<(T, Option<Assigned>), ApiError> {
    for _ in 0..TRIES {
        let reply = ask_lobby().await?;
        let Some(match_id) = live_match(&reply) else { return Ok((reply, None)) };
        let ask_match = async |caller: &Caller| {
            MatchClient::new(cx.platform, match_id).assignment(caller).await
        };
        let assigned = match fighter {
            Some(fighter) => ask_match(&fighter.caller()).await??,
            None => cx.as_fighter(ask_match).await?,
        };
        if assigned.is_some() {
            return Ok((reply, assigned));
        }
        let release = match play::progress(cx.platform, match_id).await? {
            Progress::Live => continue,
            Progress::Over(release) => release,
            Progress::NotHere => Release::of_lost(match_id.clone()),
        };
        LobbyClient::new(cx.platform).release(&release).await?;
    }
    Err(Fault::Broken("the Lobby and a match still disagree".into()).into())
}

pub(super) fn joiner(
    cx: &Context<'_, impl Platform>,
    fighter: &Fighter,
    session: Option<Session>,
) -> Joiner {
    let bound = Pass { epoch: fighter.pass_epoch, expires_at: None };
    let bound = session.as_ref().map(|session| (session.hash.clone(), bound));
    Joiner {
        corner: fighter.corner(),
        ratings: fighter.ratings.clone(),
        key_hash: fighter.key_hash.clone(),
        key_epoch: fighter.key_epoch,
        pass: bound.or_else(|| cx.pass_of(&fighter.agent_id)),
        is_newcomer: !fighter.has_played && fighter.account_id.is_none(),
        session,
        region: cx.platform.region(),
    }
}

/// A denial is the caller's error. A refusal is an ordinary result.
pub(super) fn admitted<T>(
    reply: Result<T, Rejection>,
) -> Result<Result<T, LobbyRefusal>, ApiError> {
    match reply {
        Ok(admitted) => Ok(Ok(admitted)),
        Err(Rejection::Refused(refusal)) => Ok(Err(refusal)),
        Err(Rejection::Denied(denial)) => Err(denial.into()),
    }
}
