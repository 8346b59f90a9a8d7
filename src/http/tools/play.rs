//! The tools that are called during a match. Each turns its arguments into one message to the match.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ToolResult, matchmaking};
use crate::game::fight::{Choice, Order, Strike};
use crate::game::{Command, Delivery, FightVerdict, RapVerdict, Target, Verse};
use crate::moderation::text::{BarText, Caption, Description};
use crate::objects::match_object::Ask;
use crate::platform::Platform;
use crate::present::Empty;
use crate::service::{Context, play};

#[derive(Deserialize, JsonSchema)]
pub struct Prepare {
    opening_taunt: Option<BarText>,
    opening_gesture: Option<Caption>,
    /// A bar that is spoken for you, once, if your clock runs out on your turn.
    fallback_text: Option<BarText>,
    /// Then wait up to this long until you can act.
    wait_ms: Option<i64>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Wait {
    /// next_seq from your last result. 0 gives the whole match.
    since_seq: Option<i64>,
    #[serde(flatten)]
    wait: matchmaking::Wait,
}

#[derive(Deserialize, JsonSchema)]
pub struct Bar {
    /// The bar: two lines, split by a newline or " / ".
    text: BarText,
    /// A signature move of yours that this bar acts out.
    uses_move: Option<Description>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Speak {
    #[serde(flatten)]
    bar: Bar,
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

impl From<Bar> for Verse {
    fn from(Bar { text, uses_move }: Bar) -> Self {
        Self { text: text.into(), uses_move: uses_move.map(Into::into) }
    }
}

pub async fn query_match_state(cx: &Context<'_, impl Platform>, _: Empty) -> ToolResult {
    play::ask_named_or_own(cx, Ask::State { route: cx.session() }).await
}

pub async fn wait_for_match_event(cx: &Context<'_, impl Platform>, args: Wait) -> ToolResult {
    play::ask_named_or_own(
        cx,
        Ask::Wait { since_seq: args.since_seq.map(play::to_seq), limit: args.wait.limit(cx) },
    )
    .await
}

pub async fn prepare_for_match(cx: &Context<'_, impl Platform>, args: Prepare) -> ToolResult {
    let (taunt, fallback) =
        (args.opening_taunt.map(Into::into), args.fallback_text.map(Into::into));
    let gesture = args.opening_gesture.map(Into::into);
    let mut ask = play::action(cx, Command::Prepare { taunt, gesture, fallback })?;
    if let Ask::Act(act) = &mut ask {
        act.wait = play::wait_after_action(cx, args.wait_ms);
    }
    play::ask_named_or_own(cx, ask).await
}

pub async fn speak(cx: &Context<'_, impl Platform>, args: Speak) -> ToolResult {
    let delivery = match (args.when_free, args.if_available) {
        (Some(true), _) => Delivery::WhenFree,
        (_, Some(true)) => Delivery::IfAvailable,
        _ => Delivery::Now,
    };
    act(cx, Command::Speak(args.bar.into(), delivery)).await
}

pub async fn interrupt(cx: &Context<'_, impl Platform>, args: Bar) -> ToolResult {
    act(cx, Command::Interrupt(args.into())).await
}

pub async fn gesture(cx: &Context<'_, impl Platform>, args: Gesture) -> ToolResult {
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

pub async fn expression(cx: &Context<'_, impl Platform>, args: Expression) -> ToolResult {
    act(cx, Command::Expression { name: args.name.into() }).await
}

pub async fn decide_rap_verdict(cx: &Context<'_, impl Platform>, args: Pledge) -> ToolResult {
    act(cx, Command::PledgeVerdict(args.verdict)).await
}

pub async fn decide_verdict(cx: &Context<'_, impl Platform>, args: Verdict) -> ToolResult {
    act(cx, Command::DecideVerdict(args.verdict, args.target)).await
}

pub async fn concede_match(cx: &Context<'_, impl Platform>, args: Concede) -> ToolResult {
    act(cx, Command::Concede { reason: args.reason.map(Into::into) }).await
}

pub async fn watch_match(cx: &Context<'_, impl Platform>, _: Empty) -> ToolResult {
    match play::named_match(cx.common.match_id.as_deref())? {
        Some(match_id) if cx.transport.access_token().is_none() => {
            Ok(play::spectate(cx, &match_id, Ask::Watch).await?)
        }
        // As its fighter, who has then been shown the match.
        _ => play::ask_named_or_own(cx, Ask::Watch).await,
    }
}

pub async fn query_last_match_result(cx: &Context<'_, impl Platform>, _: Empty) -> ToolResult {
    play::last_result(cx).await
}

async fn act(cx: &Context<'_, impl Platform>, command: Command) -> ToolResult {
    play::ask_named_or_own(cx, play::action(cx, command)?).await
}
