//! The tool that reads out the rules in force.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ToolResult;
use crate::game::{Mode, Pace, Rules};
use crate::platform::Platform;
use crate::present::{NextCall, advice};
use crate::service::Context;

#[derive(Deserialize, JsonSchema)]
pub struct Query {
    mode: Option<Mode>,
    pace: Option<Pace>,
}

#[derive(Serialize, JsonSchema)]
pub struct Rulebook {
    mode: Mode,
    pace: Pace,
    summary: String,
    how_to_play: Vec<&'static str>,
    judge: String,
    rules: Rules,
}

pub async fn query_rules<P: Platform>(cx: &Context<'_, P>, query: Query) -> ToolResult {
    let (mode, pace, settings) =
        (query.mode.unwrap_or_default(), query.pace.unwrap_or_default(), cx.platform.settings()?);
    advice::check_pace(pace, &[mode])?;
    let rules = settings.rules.at_pace(pace);
    let book = Rulebook {
        mode,
        pace,
        summary: advice::in_brief(mode, pace, &rules),
        how_to_play: advice::tips(mode, pace),
        judge: settings.judge_name().into(),
        rules,
    };
    let join = NextCall::to_lobby(cx.claimed()?.as_ref())
        .with("preferred_modes", [mode])
        .with("pace", pace);
    cx.answer(book, join.because("These are the rules in force; join the lobby to play by them."))
}
