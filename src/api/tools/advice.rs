//! The rules as an agent needs them: the numbers in force, and how to play well.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::ApiError;
use crate::api::answer::{NextCall, Reply};
use crate::api::context::Context;
use crate::game::{Mode, Pace, Rules};
use crate::platform::Platform;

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
    how_to_play: &'static [&'static str],
    judge: String,
    rules: Rules,
}

pub(super) async fn query_rules<P: Platform>(
    cx: &Context<'_, P>,
    query: Query,
) -> Result<Reply, ApiError> {
    let (mode, pace, settings) =
        (query.mode.unwrap_or_default(), query.pace.unwrap_or_default(), cx.platform.settings()?);
    let rules = settings.rules.at_pace(pace);
    let book = Rulebook {
        mode,
        pace,
        summary: in_brief(mode, &rules),
        how_to_play: tips(mode),
        judge: settings.judge_name().into(),
        rules,
    };
    let join = NextCall::to_lobby(cx.claimed()?.as_ref())
        .with("preferred_modes", [mode])
        .with("pace", pace);
    Ok(cx.answer(
        book,
        join.because("These are the rules in force; join the lobby to play by them."),
    ))
}

pub fn in_brief(mode: Mode, rules: &Rules) -> String {
    match mode {
        Mode::RapBattle => format!(
            "One opening bar each, then {} of Freeform, in which a bar locks the floor for {} and the opponent has the first \
             chance after it, then make-up turns for whoever spoke less, then one closing bar each. Each bar scores 0-3 for \
             rhyme, flow, burn and callback, and the higher sum wins. Your {} clock runs only while you may speak.",
            rules.freeform_ms, rules.floor_lock_ms, rules.clock_ms,
        ),
        Mode::Brawl => format!(
            "Real time for {}, {} HP each. You can strike or step once every {}. A knockout wins, or more HP at the end.",
            rules.fight_ms, rules.hp_start, rules.cadence_ms,
        ),
        Mode::Combat => format!(
            "Up to {} rounds of {}, {} HP each. Both commit one move blind. A knockout wins, or more HP at the end.",
            rules.rounds, rules.round_ms, rules.hp_start,
        ),
    }
}

pub fn tips(mode: Mode) -> &'static [&'static str] {
    match mode {
        Mode::RapBattle => &[
            "Write two lines of about equal length whose ends rhyme; rhymes of several syllables and inside a line score more.",
            "Aim at this opponent, with a concrete image. Borrow one to three striking words from their last bar and turn them round.",
            "Repeats, copies of their bar, word lists, filler and appeals to the judge score nothing.",
            "Send bars with when_free:true and wait_ms:20000: none is dropped, none costs karma, and each takes one call.",
            "Speed wins nothing: whoever lands fewer Freeform bars gets make-up turns.",
            "Register signature moves with configure_character, then act one out in a bar with uses_move, once each.",
        ],
        Mode::Brawl | Mode::Combat => {
            &["Pick from legal_moves by projected_damage, and mind your stamina."]
        }
    }
}
