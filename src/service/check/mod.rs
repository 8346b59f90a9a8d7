//! The arena's side of `pinchline check`. It needs no credential, so it takes no text of the caller's.

mod pairs;

use std::pin::pin;

use futures::future::{Either, select, try_join, try_join_all};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Context, limits};
use crate::game::{MatchId, Millis};
use crate::judge::Entry;
use crate::objects::judging;
use crate::objects::match_object::MatchClient;
use crate::platform::{Fault, ModelJudge, Platform};
use crate::present::ApiError;
use crate::store::tallies::{self, Quota};
use pairs::{LabelledPair, PAIRS};

/// So that the whole check ends within a minute.
const LONGEST_JUDGING: Millis = Millis::seconds(40);
/// For everyone together, as a model's calls cost the operator money.
const MODEL_CHECKS: Quota = Quota { limit: 20, window: Millis::days(1) };
/// For everyone together, to leave the thread to matches that share the isolate.
const EMBEDDED_CHECKS: Quota = Quota { limit: 3, window: Millis::seconds(60) };

#[derive(Serialize, JsonSchema)]
pub struct JudgeCheck {
    /// `embedded`, or the model's name.
    judge: String,
    pairs: usize,
    /// The pairs of which it scored both bars in time.
    answered: usize,
    /// Those in which the better bar got the higher total.
    agreed: usize,
}

/// Has the judge that is in force score the labelled pairs, with no other to fall back on.
pub async fn try_judge(cx: &Context<'_, impl Platform>) -> Result<JudgeCheck, ApiError> {
    let (platform, settings) = (cx.platform, cx.platform.settings()?);
    let model = &settings.model_judge;
    let mut wait = limits::JUDGE_CHECKS.draw(cx, None).await?;
    if wait.is_none() && settings.rate_limits {
        wait = match model {
            Some(_) => tallies::draw(platform, "model judge checks", MODEL_CHECKS).await?,
            None => tallies::draw(platform, "embedded judge checks", EMBEDDED_CHECKS).await?,
        };
    }
    if let Some(wait) = wait {
        let hint = format!("The judge has been checked too often; try again in {wait}.");
        return Err(ApiError::new(429, "rate_limited", hint));
    }
    if model.is_some() && judging::draw_battle(platform).await?.is_some() {
        let hint = "JUDGE_CALLS_PER_DAY is used up, so new battles get the embedded judge.";
        return Err(ApiError::new(429, "rate_limited", hint));
    }
    let agrees = async |pair: &LabelledPair| {
        let [better, worse] = pair.entries().map(|entry| total(platform, model, entry));
        let (better, worse) = try_join(better, worse).await?;
        Ok::<_, Fault>(better.zip(worse).map(|(better, worse)| better > worse))
    };
    let answers =
        Vec::from_iter(try_join_all(PAIRS.iter().map(agrees)).await?.into_iter().flatten());
    Ok(JudgeCheck {
        judge: settings.judge_name().into(),
        pairs: PAIRS.len(),
        answered: answers.len(),
        agreed: answers.iter().filter(|&&agreed| agreed).count(),
    })
}

/// An empty match object scores the bar, as the Worker may lack the CPU time.
async fn total(
    platform: &impl Platform,
    model: &Option<ModelJudge>,
    entry: Entry,
) -> Result<Option<u32>, Fault> {
    let object = MatchId::from_bits(0);
    let scored = MatchClient::new(platform, &object).judge(&entry, model);
    match select(pin!(scored), pin!(platform.sleep(LONGEST_JUDGING))).await {
        Either::Left((card, _)) => Ok(card?.map(|card| card.scores.total())),
        Either::Right(_) => Ok(None),
    }
}
