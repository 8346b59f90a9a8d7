//! `/api/judge`: the embedded judge, outside any match.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{RouteResult, ok};
use crate::judge::{self, By, Entry, Scorecard};
use crate::moderation::text::{BarText, Name};
use crate::platform::Platform;
use crate::service::fighters::MoveDraft;
use crate::service::{self, Context};

#[derive(Deserialize, JsonSchema)]
pub struct Practice {
    text: BarText,
    speaker: Option<Name>,
    opponent: Option<Name>,
    /// Earlier bars, oldest first.
    #[schemars(length(max = 40))]
    history: Option<Vec<Line>>,
    /// The signature move that the bar acts out.
    #[serde(rename = "move")]
    signature_move: Option<MoveDraft>,
}

#[derive(Deserialize, JsonSchema)]
struct Line {
    by: By,
    text: BarText,
}

#[derive(Serialize, JsonSchema)]
pub struct Judged {
    total: u32,
    #[serde(flatten)]
    card: Scorecard,
}

pub async fn judge_bar(
    cx: &Context<'_, impl Platform>,
    _: &str,
    practice: Practice,
) -> RouteResult {
    let history = practice.history.into_iter().flatten();
    let entry = Entry {
        text: practice.text.into(),
        speaker: practice.speaker.map(Into::into).unwrap_or_default(),
        opponent: practice.opponent.map(Into::into).unwrap_or_default(),
        history: history.map(|Line { by, text }| judge::Line { by, text: text.into() }).collect(),
        opponent_intro: Vec::new(),
        signature_move: (practice.signature_move).map(|MoveDraft { name, description }| {
            judge::Move { name: name.into(), description: description.into() }
        }),
    };
    let card = service::practice::score(cx, &entry).await?;
    ok(Judged { total: card.scores.total(), card })
}
