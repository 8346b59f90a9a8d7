//! Getting a scorecard from either judge. Both run in the background, after the bar has landed.

use std::pin::pin;

use futures::future::{Either, select};

use crate::game::Millis;
use crate::judge::remote::{Api, Failure, Request};
use crate::judge::{self, Entry, Scorecard};
use crate::platform::{Fault, LogEvent, ModelJudge, Platform};
use crate::store::tallies::{self, Quota};

/// The model holds the thread while it runs, so the reply to `speak` is let out first.
const REPLY_HEAD_START: Millis = Millis(5);

/// The calls that a battle is counted as, against `JUDGE_CALLS_PER_DAY`. Few have more bars.
const CALLS_PER_BATTLE: u32 = 16;
/// The most requests for one bar. Only two of them may end in a timeout, an error or a bad answer.
const MAX_REQUESTS: u32 = 6;
const LONGEST_PAUSE: Millis = Millis::seconds(20);

pub async fn by_embedded(platform: &impl Platform, entry: &Entry) -> Result<Scorecard, Fault> {
    platform.sleep(REPLY_HEAD_START).await;
    Ok(judge::score(entry, platform.reader().await?)?)
}

/// Takes one battle from the day's allowance, if there is one left.
pub async fn book_model(platform: &impl Platform) -> Result<(), Fault> {
    match draw_battle(platform).await? {
        Some(_) => Err(Fault::Broken("JUDGE_CALLS_PER_DAY is used up".into())),
        None => Ok(()),
    }
}

/// As `book_model`, but if none is left it gives the wait.
pub async fn draw_battle(platform: &impl Platform) -> Result<Option<Millis>, Fault> {
    let limit = platform.settings()?.judge_calls_per_day.div_ceil(CALLS_PER_BATTLE);
    let quota = Quota { limit, window: Millis::days(1) };
    tallies::draw(platform, "model judge battles", quota).await
}

/// `None` if the model could not be made to answer. Each failure is logged.
pub async fn by_model(
    platform: &impl Platform,
    judge: &ModelJudge,
    entry: &Entry,
) -> Option<Scorecard> {
    let api = if judge.url.is_some() { Api::OpenAi } else { Api::WorkersAi };
    let mut request = Request::new(entry, &judge.model, api, &judge.fields);
    let mut has_failed = false;
    for sent in 1..=MAX_REQUESTS {
        let failure = match ask(platform, judge, &request, entry).await {
            Ok(card) => return Some(card),
            Err(failure) => failure,
        };
        platform.log(LogEvent::ModelJudgeFailed { fault: failure.to_string() });
        match failure {
            Failure::Busy { retry_after_seconds, .. } => {
                let seconds = retry_after_seconds.unwrap_or(sent.into());
                platform.sleep(Millis((seconds * 1000.0) as u64).min(LONGEST_PAUSE)).await;
            }
            Failure::Refused(said) if request.simplify(&said) => {}
            _ if has_failed => break,
            _ => has_failed = true,
        }
    }
    None
}

async fn ask(
    platform: &impl Platform,
    judge: &ModelJudge,
    request: &Request,
    entry: &Entry,
) -> Result<Scorecard, Failure> {
    let body = request.body();
    match select(pin!(platform.ask_model(judge, &body)), pin!(platform.sleep(judge.timeout))).await
    {
        Either::Left((Ok(reply), _)) => reply.scorecard(entry, &judge.model),
        Either::Left((Err(fault), _)) => Err(Failure::Failed(fault.to_string())),
        Either::Right(_) => Err(Failure::Failed("timed out".into())),
    }
}
