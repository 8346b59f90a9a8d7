//! Calls to a match: which match is meant, and reaching it in its object or in the archive.

use super::{Context, Stop, known_match, matchmaking};
use crate::game::{Command, MatchId, Millis};
use crate::identity::{Caller, Denial};
use crate::league::position::{Place, Position};
use crate::objects::match_object::{
    Act, Ask, Call, CallReply, MatchClient, MatchObject, Progress, WaitLimit,
};
use crate::platform::{Fault, Platform, random_bits};
use crate::present::{ApiError, Form, Preview, RenderContext, Rendered, explain_no_match};
use crate::store::matches::{self, ArchivedMatch};

/// Why a match's object gave no result.
pub(super) enum Unanswered {
    NotHere,
    Failed(ApiError),
}

impl<E: Into<ApiError>> From<E> for Unanswered {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// The match that a `match_id` argument names. "lobby" names none.
pub fn named_match(argument: Option<&str>) -> Result<Option<MatchId>, ApiError> {
    argument.filter(|id| !id.trim().eq_ignore_ascii_case("lobby")).map(parse_match_id).transpose()
}

pub fn parse_match_id(text: &str) -> Result<MatchId, ApiError> {
    MatchId::parse(text).ok_or_else(ApiError::unknown_match)
}

/// Any number is taken as a `seq`: a negative one is 0.
pub fn to_seq(number: i64) -> usize {
    usize::try_from(number.max(0)).unwrap_or(usize::MAX)
}

/// A command, with the options that came with it.
pub fn action(cx: &Context<'_, impl Platform>, command: Command) -> Result<Ask, ApiError> {
    let options = &cx.options;
    let minted = || random_bits(cx.platform).map(|bits| const_hex::encode(bits.to_le_bytes()));
    Ok(Ask::Act(Act {
        command,
        idempotency_key: options.idempotency_key.clone().map_or_else(minted, Ok)?,
        minted: options.idempotency_key.is_none(),
        // Versions start at 1, so anything less is a framework's filler.
        expected_version: options.expected_state_version.filter(|&version| version > 0).map(to_seq),
        dry_run: options.dry_run == Some(true),
        wait: wait_after_action(cx, options.wait_ms),
        since_seq: options.since_seq.map(to_seq),
    }))
}

pub fn wait_after_action(cx: &Context<'_, impl Platform>, ms: Option<i64>) -> Option<WaitLimit> {
    ms.filter(|&ms| ms > 0).map(|ms| cx.wait(ms, Millis::ZERO))
}

/// Sends a call to the match named; failing that, to the caller's live match, or the one that it
/// has just finished.
pub async fn ask_named_or_own(
    cx: &Context<'_, impl Platform>,
    call: Ask,
) -> Result<Rendered, Stop> {
    let argument = cx.common.match_id.as_deref();
    if let Some(match_id) = named_match(argument)? {
        return Ok(ask(cx, &match_id, call).await?);
    }
    match known_match::ask(cx, &call).await {
        Ok(result) => return Ok(result),
        Err(Unanswered::Failed(error)) => return Err(error.into()),
        Err(Unanswered::NotHere) => {}
    }
    // A caller who is still queued has no match to claim its route through, so the Lobby is told.
    let route = if let Ask::State { route } = &call { route.clone() } else { None };
    let position = matchmaking::position(cx, &route, Millis::ZERO).await?;
    known_match::note(cx, &position);
    let found = match (repeated_in(cx, &position, &call).await?, &position.place) {
        (Some(match_id), _) => Some(match_id),
        (None, Place::Nowhere) if argument.is_none() && !position.ticket_lapsed => {
            last_match(cx, &position).await?
        }
        (None, _) => position.live_match().cloned(),
    };
    Ok(ask(cx, &found.ok_or_else(|| no_match(cx, &position))?, call).await?)
}

/// The match, just ended, that took this action when it was first sent.
async fn repeated_in(
    cx: &Context<'_, impl Platform>,
    position: &Position,
    call: &Ask,
) -> Result<Option<MatchId>, ApiError> {
    let Some(act) = call.repeatable_act() else { return Ok(None) };
    for match_id in &position.just_ended {
        let is_repeat = async |caller: &Caller| {
            MatchClient::new(cx.platform, match_id).is_repeat(caller, act).await
        };
        if cx.as_fighter(is_repeat).await? {
            return Ok(Some(match_id.clone()));
        }
    }
    Ok(None)
}

/// The result of the match named, or else of the caller's latest finished match.
pub async fn last_result(cx: &Context<'_, impl Platform>) -> Result<Rendered, Stop> {
    let result = async |match_id: &MatchId| Ok(ask(cx, match_id, Ask::Result).await?);
    if let Some(match_id) = named_match(cx.common.match_id.as_deref())? {
        return result(&match_id).await;
    }
    let position = matchmaking::position(cx, &None, Millis::ZERO).await?;
    // The match that the Lobby holds for live may have just ended.
    let live = match position.live_match() {
        Some(match_id) => Some(result(match_id).await?),
        None => None,
    };
    match live {
        Some(finished) if finished.ok => Ok(finished),
        unfinished => match last_match(cx, &position).await? {
            Some(match_id) => result(&match_id).await,
            None => unfinished.ok_or_else(|| no_match(cx, &position)),
        },
    }
}

/// One hop, when the match knows the credential. A caller with none is a spectator.
pub async fn ask(
    cx: &Context<'_, impl Platform>,
    match_id: &MatchId,
    ask: Ask,
) -> Result<Rendered, ApiError> {
    // A lean `next_call` has no `agent_id` to show that its caller meant to play.
    let means_to_play = cx.common.agent_id.is_some() || cx.transport.form() == Form::Lean;
    let call_by = |caller: Option<Caller>| {
        if caller.is_none() && (matches!(ask, Ask::Act(_)) || means_to_play) {
            return Err(ApiError::key_required());
        }
        Ok(Call { caller, ask: ask.clone(), only_if_playing: None })
    };
    let asked = cx.as_caller(async |caller| send(cx, match_id, &call_by(caller)?).await).await;
    let look_up = async || call_by(cx.fighter().await?.map(|fighter| fighter.caller()));
    or_from_archive(cx, match_id, asked, look_up).await
}

/// As `ask`, but as a spectator, whatever credential the call has.
pub async fn spectate(
    cx: &Context<'_, impl Platform>,
    match_id: &MatchId,
    ask: Ask,
) -> Result<Rendered, ApiError> {
    let call = Call { caller: None, ask, only_if_playing: None };
    let asked = async { Ok(send(cx, match_id, &call).await??) }.await;
    or_from_archive(cx, match_id, asked, async || Ok(call)).await
}

pub async fn preview(platform: &impl Platform, match_id: &MatchId) -> Result<Preview, ApiError> {
    match MatchClient::new(platform, match_id).preview().await? {
        Some(preview) => Ok(preview),
        None => Ok(Preview::of(&archived(platform, match_id).await?.archive.into_match())),
    }
}

/// `NotHere` only if the archive lacks the match too.
pub(super) async fn progress(
    platform: &impl Platform,
    match_id: &MatchId,
) -> Result<Progress, Fault> {
    Ok(match MatchClient::new(platform, match_id).poke().await? {
        Progress::NotHere => matches::find(platform, match_id)
            .await?
            .map_or(Progress::NotHere, |found| Progress::of(&found.archive.into_match())),
        progress => progress,
    })
}

pub(super) async fn archived(
    platform: &impl Platform,
    match_id: &MatchId,
) -> Result<ArchivedMatch, ApiError> {
    matches::find(platform, match_id).await?.ok_or_else(ApiError::unknown_match)
}

pub(super) async fn send(
    cx: &Context<'_, impl Platform>,
    match_id: &MatchId,
    call: &Call,
) -> Result<Result<Rendered, Denial>, Unanswered> {
    let render = render_context(cx, call);
    result_of(MatchClient::new(cx.platform, match_id).call(call, &render).await?)
}

/// The archive knows no credentials, so `call` looks the caller up while the match is being read.
async fn or_from_archive(
    cx: &Context<'_, impl Platform>,
    match_id: &MatchId,
    asked: Result<Rendered, Unanswered>,
    call: impl AsyncFnOnce() -> Result<Call, ApiError>,
) -> Result<Rendered, ApiError> {
    let from_archive = async {
        let (archived, call) = futures::join!(archived(cx.platform, match_id), call());
        let (archived, call) = (archived?, call?);
        let render = render_context(cx, &call);
        Ok(result_of(MatchObject::answer_from_archive(
            archived,
            call,
            &render,
            cx.platform.now(),
        ))??)
    };
    let asked = match asked {
        Err(Unanswered::NotHere) => Box::pin(from_archive).await,
        asked => asked,
    };
    asked.map_err(|unanswered| match unanswered {
        Unanswered::NotHere => ApiError::unknown_match(),
        Unanswered::Failed(error) => error,
    })
}

fn render_context(cx: &Context<'_, impl Platform>, call: &Call) -> RenderContext {
    let digits = call.caller.as_ref().and_then(|caller| caller.credential.as_str().get(..8));
    let seed = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).unwrap_or(0);
    RenderContext {
        origin: cx.transport.origin(),
        warning: cx.warning.clone(),
        seed,
        form: cx.transport.form(),
        is_signed_in: cx.transport.access_token().is_some(),
    }
}

fn result_of(reply: CallReply) -> Result<Result<Rendered, Denial>, Unanswered> {
    match reply {
        CallReply::Answered(result) => Ok(Ok(result)),
        CallReply::Denied(denial) => Ok(Err(denial)),
        CallReply::Failed(error) => Err(Unanswered::Failed(error)),
        CallReply::NotHere => Err(Unanswered::NotHere),
    }
}

async fn last_match(
    cx: &Context<'_, impl Platform>,
    position: &Position,
) -> Result<Option<MatchId>, Fault> {
    if position.last_match.is_some() {
        return Ok(position.last_match.clone());
    }
    let latest = matches::of_fighter(cx.platform, &position.agent_id, None, 1).await?.pop();
    Ok(latest.map(|(_, finished)| finished.summary.listing.match_id))
}

fn no_match(cx: &Context<'_, impl Platform>, position: &Position) -> Stop {
    let (refused, guide) = explain_no_match(position);
    cx.refuse(refused, guide)
}
