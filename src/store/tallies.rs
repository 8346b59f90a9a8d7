//! Counts over fixed windows of time: exact quotas, and how much has been played lately.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::to_string as to_json;

use super::{all, first, first_of, sql};
use crate::game::{Millis, Mode};
use crate::platform::{Fault, Platform, Statement};

const PLAYS_WINDOW: Millis = Millis::hours(2);
/// Plays are counted in slices this long, so the window is right to within one slice.
const PLAYS_SLICE_MS: u64 = 5 * 60 * 1_000;

pub struct Quota {
    pub limit: u32,
    pub window: Millis,
}

impl Quota {
    fn renewed_at(&self, now: Millis) -> Millis {
        now.next_multiple_after(self.window)
    }
}

#[derive(Deserialize)]
struct Count {
    count: u32,
}

/// Uses one of the quota called `name`. If none is left, gives the wait until it is renewed.
pub async fn draw(db: &impl Platform, name: &str, quota: Quota) -> Result<Option<Millis>, Fault> {
    let now = db.now();
    let expires_at = quota.renewed_at(now);
    let row = first_of::<Count>(db, vec![add_one(name, expires_at, quota.limit), drop_lapsed(now)])
        .await?;
    Ok(row.is_none_or(|row| row.count > quota.limit).then_some(expires_at - now))
}

/// As `draw`, but it uses none, and writes nothing.
pub async fn wait(db: &impl Platform, name: &str, quota: Quota) -> Result<Option<Millis>, Fault> {
    let (now, query) = (db.now(), "SELECT count FROM tallies WHERE name = ?1 AND expires_at = ?2");
    let row = first::<Count>(db, sql!(query, name, quota.renewed_at(now))).await?;
    Ok(row.filter(|row| row.count >= quota.limit).map(|_| quota.renewed_at(now) - now))
}

pub(super) fn count_play(mode: Mode, at: Millis) -> [Statement; 2] {
    let expires_at = Millis(at.0.next_multiple_of(PLAYS_SLICE_MS)) + PLAYS_WINDOW;
    [add_one(mode.as_str(), expires_at, u32::MAX), drop_lapsed(at)]
}

pub async fn recent_plays(db: &impl Platform) -> Result<BTreeMap<Mode, u32>, Fault> {
    #[derive(Deserialize)]
    struct Plays {
        mode: Mode,
        plays: u32,
    }
    let query = sql!(
        "SELECT value AS mode, (SELECT coalesce(sum(count), 0) FROM tallies WHERE name = value AND expires_at > ?2) AS plays
         FROM json_each(?1)",
        to_json(&Mode::ALL)?, db.now(),
    );
    Ok(all(db, query).await?.into_iter().map(|Plays { mode, plays }| (mode, plays)).collect())
}

/// At the limit it writes nothing and returns no row, so a flood costs no writes.
fn add_one(name: &str, expires_at: Millis, limit: u32) -> Statement {
    sql!(
        "INSERT INTO tallies (name, expires_at, count) VALUES (?1, ?2, 1)
         ON CONFLICT DO UPDATE SET count = count + 1 WHERE count < ?3 RETURNING count",
        name,
        expires_at,
        limit,
    )
}

fn drop_lapsed(now: Millis) -> Statement {
    sql!("DELETE FROM tallies WHERE expires_at <= ?1", now)
}
