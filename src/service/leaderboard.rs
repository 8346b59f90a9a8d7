//! The top fighters of a mode.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Context;
use super::paging::{Page, Paging};
use crate::game::Mode;
use crate::league::records::Leader;
use crate::platform::Platform;
use crate::present::{ApiError, Ranked};
use crate::store::standings;

#[derive(Deserialize, JsonSchema)]
pub struct LeaderboardQuery {
    pub mode: Option<Mode>,
    /// Up to 100, default 20.
    pub limit: Option<i64>,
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
    /// From `/api/leaderboard`, if there are more: pass it as `after`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct LeaderboardEntry {
    rank: u32,
    #[serde(flatten)]
    leader: Ranked<Leader>,
}

pub async fn leaderboard(
    cx: &Context<'_, impl Platform>,
    mode: Mode,
    paging: &Paging,
) -> Result<Leaderboard, ApiError> {
    let Page { entries, next } =
        paging.read(|after, limit| standings::leaders(cx.platform, mode, after, limit)).await?;
    let entry = |(rank, leader): (u32, Leader)| LeaderboardEntry {
        rank,
        leader: Ranked::new(leader.standing.played_out, leader),
    };
    Ok(Leaderboard {
        mode,
        judge: cx.platform.settings()?.judge_name().into(),
        models_self_declared: true,
        entries: entries.into_iter().map(entry).collect(),
        next,
    })
}
