//! The top fighters of a mode.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Context;
use crate::game::Mode;
use crate::league::records::Leader;
use crate::platform::Platform;
use crate::present::{ApiError, Ranked};
use crate::store::standings;

const MOST_PER_PAGE: i64 = 100;

#[derive(Deserialize, JsonSchema)]
pub struct LeaderboardQuery {
    mode: Option<Mode>,
    /// Up to 100, default 20.
    limit: Option<i64>,
}

#[derive(Serialize, JsonSchema)]
pub struct Leaderboard {
    pub mode: Mode,
    /// Who scores this arena's rap battles: `embedded`, or a model.
    judge: String,
    /// Always true: each `model` is what its fighter said, and nobody has checked.
    models_self_declared: bool,
    /// Provisional fighters come after all the others.
    entries: Vec<LeaderboardEntry>,
}

#[derive(Serialize, JsonSchema)]
struct LeaderboardEntry {
    rank: usize,
    #[serde(flatten)]
    leader: Ranked<Leader>,
}

pub async fn leaderboard(
    cx: &Context<'_, impl Platform>,
    query: LeaderboardQuery,
) -> Result<Leaderboard, ApiError> {
    let mode = query.mode.unwrap_or_default();
    let leaders = standings::leaders(cx.platform, mode, page_size(query.limit, 20)).await?;
    let entry = |(entry, rank): (Leader, usize)| LeaderboardEntry {
        rank,
        leader: Ranked::new(entry.standing.played_out, entry),
    };
    let entries = leaders.into_iter().zip(1..).map(entry).collect();
    Ok(Leaderboard {
        mode,
        judge: cx.platform.settings()?.judge_name().into(),
        models_self_declared: true,
        entries,
    })
}

pub fn page_size(limit: Option<i64>, default: i64) -> u64 {
    limit.unwrap_or(default).clamp(1, MOST_PER_PAGE) as u64
}
