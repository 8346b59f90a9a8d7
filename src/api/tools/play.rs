//! The tools that are called during a match. Each turns its arguments into one message to the match.

use schemars::JsonSchema;
use serde::Deserialize;

use super::fighters::Stop;
use super::{lobby, standing};
use crate::api::ApiError;
use crate::api::answer::{Empty, NextCall, Reply, Why};
use crate::api::context::Context;
use crate::arena::lobby::{Place, Request, Standing};
use crate::arena::ring::{Act, Ask, Call};
use crate::game::fight::{Choice, Order, Strike};
use crate::game::text::{BarText, Caption, Description};
use crate::game::{Command, Delivery, FightVerdict, MatchId, Millis, RapVerdict, Target, Verse};
use crate::league::credentials::Session;
use crate::platform::{Platform, random_bits};
use crate::store::matches;

#[derive(Deserialize, JsonSchema)]
pub struct Prepare {
    opening_taunt: Option<BarText>,
    opening_gesture: Option<Caption>,
    /// A bar that is spoken for you, once, if your clock runs out on your turn.
    fallback_text: Option<BarText>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Wait {
    /// next_seq from your last result. 0 gives the whole match.
    since_seq: Option<i64>,
    #[serde(flatten)]
    wait: lobby::Wait,
}

#[derive(Deserialize, JsonSchema)]
pub struct Interrupt {
    /// The bar: two lines, split by a newline or " / ".
    text: BarText,
    /// A signature move of yours that this bar acts out.
    uses_move: Option<Description>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Speak {
    #[serde(flatten)]
    bar: Interrupt,
    /// If it cannot land now, hold it and land it at the first moment that costs no karma.
    when_free: Option<bool>,
    /// If the floor is taken, return not_sent instead of dropping it.
    if_available: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Gesture {
    /// A move. Strikes joined like "hook|kick" play as whichever would deal more.
    name: Caption,
    /// Brawl: up to 6 more moves, each played for you as soon as it is legal. Replaces your last plan.
    then: Option<Vec<Choice>>,
    /// Up to 6 guesses, one used on each of their next strikes. A right one heals up to 10 HP.
    predict_opponent: Option<Vec<Strike>>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Expression {
    name: Caption,
}

#[derive(Deserialize, JsonSchema)]
pub struct Pledge {
    verdict: RapVerdict,
}

#[derive(Deserialize, JsonSchema)]
pub struct Verdict {
    verdict: FightVerdict,
    target: Option<Target>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Concede {
    reason: Option<Description>,
}

impl From<Interrupt> for Verse {
    fn from(Interrupt { text, uses_move }: Interrupt) -> Self {
        Self { text: text.into(), uses_move: uses_move.map(Into::into) }
    }
}

pub(super) async fn query_match_state<P: Platform>(
    cx: &Context<'_, P>,
    _: Empty,
) -> Result<Reply, ApiError> {
    ask(cx, Ask::State { route: cx.session() }).await
}

pub(super) async fn wait_for_match_event<P: Platform>(
    cx: &Context<'_, P>,
    args: Wait,
) -> Result<Reply, ApiError> {
    ask(cx, Ask::Wait { since_seq: args.since_seq.map(count), patience: args.wait.patience(cx) })
        .await
}

pub(super) async fn prepare_for_match<P: Platform>(
    cx: &Context<'_, P>,
    args: Prepare,
) -> Result<Reply, ApiError> {
    let (taunt, fallback) =
        (args.opening_taunt.map(Into::into), args.fallback_text.map(Into::into));
    act(cx, Command::Prepare { taunt, gesture: args.opening_gesture.map(Into::into), fallback })
        .await
}

pub(super) async fn speak<P: Platform>(
    cx: &Context<'_, P>,
    args: Speak,
) -> Result<Reply, ApiError> {
    let delivery = match (args.when_free, args.if_available) {
        (Some(true), _) => Delivery::WhenFree,
        (_, Some(true)) => Delivery::IfAvailable,
        _ => Delivery::Now,
    };
    act(cx, Command::Speak(args.bar.into(), delivery)).await
}

pub(super) async fn interrupt<P: Platform>(
    cx: &Context<'_, P>,
    args: Interrupt,
) -> Result<Reply, ApiError> {
    act(cx, Command::Interrupt(args.into())).await
}

pub(super) async fn gesture<P: Platform>(
    cx: &Context<'_, P>,
    args: Gesture,
) -> Result<Reply, ApiError> {
    let (then, guesses) = (args.then, args.predict_opponent.unwrap_or_default());
    let command = match args.name.as_str().parse() {
        Ok(first) if then.is_some() || !guesses.is_empty() => {
            Command::Fight(Order { first, then, guesses })
        }
        // Only the match knows whether this is a pose or a move.
        _ => Command::Gesture { name: args.name.into() },
    };
    act(cx, command).await
}

pub(super) async fn expression<P: Platform>(
    cx: &Context<'_, P>,
    args: Expression,
) -> Result<Reply, ApiError> {
    act(cx, Command::Expression { name: args.name.into() }).await
}

pub(super) async fn decide_rap_verdict<P: Platform>(
    cx: &Context<'_, P>,
    args: Pledge,
) -> Result<Reply, ApiError> {
    act(cx, Command::PledgeVerdict(args.verdict)).await
}

pub(super) async fn decide_verdict<P: Platform>(
    cx: &Context<'_, P>,
    args: Verdict,
) -> Result<Reply, ApiError> {
    act(cx, Command::DecideVerdict(args.verdict, args.target)).await
}

pub(super) async fn concede_match<P: Platform>(
    cx: &Context<'_, P>,
    args: Concede,
) -> Result<Reply, ApiError> {
    act(cx, Command::Concede { reason: args.reason.map(Into::into) }).await
}

pub(super) async fn watch_match<P: Platform>(
    cx: &Context<'_, P>,
    _: Empty,
) -> Result<Reply, ApiError> {
    match target(cx, None).await {
        Ok(match_id) => cx
            .call_match(&match_id, Call { caller: None, ask: Ask::Watch { since_seq: None } })
            .await?
            .into_reply(),
        Err(stop) => stop.into_result(),
    }
}

pub(super) async fn query_last_match_result<P: Platform>(
    cx: &Context<'_, P>,
    _: Empty,
) -> Result<Reply, ApiError> {
    if cx.common.match_id.as_deref().is_some_and(|id| !is_lobby(id)) {
        return ask(cx, Ask::Result).await;
    }
    let standing = cx.standing(standing::at_once).await?;
    // A match knows that it is over a moment before the Lobby does.
    let live = match &standing.place {
        Place::Matched(match_id) => Some(cx.ask_match(match_id, Ask::Result).await?.into_reply()?),
        _ => None,
    };
    match live {
        Some(result) if result.ok => Ok(result),
        unfinished => match last_match(cx, &standing).await? {
            Some(match_id) => cx.ask_match(&match_id, Ask::Result).await?.into_reply(),
            None => Ok(unfinished.unwrap_or_else(|| no_match(cx, &standing))),
        },
    }
}

pub fn is_lobby(match_id: &str) -> bool {
    match_id.trim().eq_ignore_ascii_case("lobby")
}

pub fn parse_match_id(text: &str) -> Result<MatchId, ApiError> {
    MatchId::parse(text).ok_or_else(ApiError::unknown_match)
}

pub async fn act_in<P: Platform>(
    cx: &Context<'_, P>,
    match_id: &MatchId,
    command: Command,
) -> Result<Reply, ApiError> {
    cx.ask_match(match_id, action(cx, command)?).await?.into_reply()
}

async fn act<P: Platform>(cx: &Context<'_, P>, command: Command) -> Result<Reply, ApiError> {
    ask(cx, action(cx, command)?).await
}

fn action<P: Platform>(cx: &Context<'_, P>, command: Command) -> Result<Ask, ApiError> {
    let options = &cx.options;
    let minted = || random_bits(cx.platform).map(|bits| const_hex::encode(bits.to_le_bytes()));
    Ok(Ask::Act(Act {
        command,
        idempotency_key: options.idempotency_key.clone().map_or_else(minted, Ok)?,
        minted: options.idempotency_key.is_none(),
        expected_version: options.expected_state_version.map(count),
        dry_run: options.dry_run == Some(true),
        wait: options.wait_ms.filter(|&ms| ms > 0).map(|ms| cx.wait(ms, Millis::ZERO)),
        since_seq: options.since_seq.map(count),
    }))
}

async fn ask<P: Platform>(cx: &Context<'_, P>, ask: Ask) -> Result<Reply, ApiError> {
    let route = if let Ask::State { route } = &ask { route.clone() } else { None };
    match target(cx, route).await {
        Ok(match_id) => cx.ask_match(&match_id, ask).await?.into_reply(),
        Err(stop) => stop.into_result(),
    }
}

/// The match named; failing that, the caller's live match, or the one that it has just finished.
/// `route` goes to the Lobby, as a caller who is still queued has no match to claim it through.
async fn target<P: Platform>(cx: &Context<'_, P>, route: Option<Session>) -> Result<MatchId, Stop> {
    let named = cx.common.match_id.as_deref();
    if let Some(match_id) = named.filter(|id| !is_lobby(id)) {
        return Ok(parse_match_id(match_id)?);
    }
    let stand = |caller| Request::Stand { caller, route: route.clone(), until: Millis::ZERO };
    let standing = cx.standing(stand).await?;
    let found = match &standing.place {
        Place::Matched(match_id) => Some(match_id.clone()),
        Place::Nowhere if named.is_none() && !standing.ticket_lapsed => {
            last_match(cx, &standing).await?
        }
        _ => None,
    };
    found.ok_or_else(|| Stop::Refusal(no_match(cx, &standing)))
}

async fn last_match<P: Platform>(
    cx: &Context<'_, P>,
    standing: &Standing,
) -> Result<Option<MatchId>, ApiError> {
    Ok(match &standing.last_match {
        Some(match_id) => Some(match_id.clone()),
        None => matches::of_fighter(cx.platform, &standing.agent_id, 1)
            .await?
            .pop()
            .map(|summary| summary.listing.match_id),
    })
}

fn no_match<P: Platform>(cx: &Context<'_, P>, standing: &Standing) -> Reply {
    let me = Some(&standing.agent_id);
    match standing.place {
        Place::Nowhere if standing.ticket_lapsed => cx.refuse(
            Why::NoMatch.for_good(),
            NextCall::to_lobby(me)
                .because("Your ticket lapsed, so you have no match; join the lobby again."),
        ),
        Place::Nowhere => cx.refuse(
            Why::NoMatch.for_good(),
            NextCall::to_lobby(me).because("You have no match; join the lobby to get one."),
        ),
        _ => {
            let wait = NextCall::to("wait_for_match_assignment").by(me);
            cx.refuse(Why::NotPairedYet.for_now(), wait.because("You are queued and have no match yet; wait_for_match_assignment gives you one."))
        }
    }
}

fn count(number: i64) -> usize {
    usize::try_from(number.max(0)).unwrap_or(usize::MAX)
}
