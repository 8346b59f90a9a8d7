//! Reading finished matches, less what the operator has hidden, and deleting old ones.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{all, all_json, first, json_text, logs, sql};
use crate::game::archive::{Archive, Hiding, Summary};
use crate::game::{AgentId, MatchId, Millis, Pair, Slot};
use crate::league::rating::RatingEffect;
use crate::league::records::Finished;
use crate::moderation::hiding::{hide, hide_corner};
use crate::platform::{Fault, Platform, Statement};

const PRUNED_AT_A_TIME: u32 = 100;
/// A page is in memory several times over on its way out, and wasm memory never shrinks.
const PAGE_BYTES: u64 = 1_000_000;

pub struct Page {
    pub matches: Vec<ArchivedMatch>,
    /// If any were left off: the `n` that they come after.
    pub next: Option<u64>,
}

/// When a match ended, and its id.
pub type Appearance = (u64, String);

pub struct ArchivedMatch {
    pub archive: Archive,
    pub rating_effect: RatingEffect,
}

#[derive(Deserialize)]
struct ArchiveRow {
    #[serde(deserialize_with = "json_text")]
    archive: Archive,
    #[serde(deserialize_with = "json_text")]
    rating_effect: RatingEffect,
    #[serde(deserialize_with = "json_text")]
    hidden_fighters: Vec<AgentId>,
    #[serde(deserialize_with = "json_text")]
    hidden_texts: Vec<usize>,
    picks_a: u32,
    picks_b: u32,
}

#[derive(Deserialize)]
struct SummaryRow {
    n: u64,
    #[serde(deserialize_with = "json_text")]
    rating_effect: RatingEffect,
    #[serde(deserialize_with = "json_text")]
    summary: Summary,
    #[serde(deserialize_with = "json_text")]
    hidden_fighters: Vec<AgentId>,
}

/// The start of a query for a `SummaryRow` or an `ArchiveRow`, and then the rest of it.
macro_rules! select {
    (summaries $rest:literal) => {
        concat!("SELECT n, rating_effect, summary, ", select!(), $rest)
    };
    (archives $rest:literal) => {
        concat!(
            "SELECT archive, rating_effect, picks_a, picks_b,
               (SELECT json_group_array(seq) FROM hidden_texts WHERE match_id = matches.match_id) AS hidden_texts, ",
            select!(),
            $rest
        )
    };
    // D1 bills a row for each value in an IN list, and none for a look-up that misses.
    () => {
        "(SELECT json_group_array(agent_id) FROM (
            SELECT agent_id FROM hidden_fighters WHERE agent_id = summary ->> '$.fighters.a.agent_id' UNION ALL
            SELECT agent_id FROM hidden_fighters WHERE agent_id = summary ->> '$.fighters.b.agent_id'
          )) AS hidden_fighters "
    };
}

impl From<ArchiveRow> for ArchivedMatch {
    fn from(row: ArchiveRow) -> Self {
        let fighters = row.hidden_fighters.into_iter().map(Hiding::Fighter);
        let hidings = fighters.chain(row.hidden_texts.into_iter().map(Hiding::Text));
        let picks =
            Some(Pair { a: row.picks_a, b: row.picks_b }).filter(|it| *it != Pair::default());
        Self {
            archive: Archive { picks, ..hide(row.archive, hidings) },
            rating_effect: row.rating_effect,
        }
    }
}

impl From<SummaryRow> for Finished {
    fn from(SummaryRow { mut summary, rating_effect, hidden_fighters, .. }: SummaryRow) -> Self {
        hidden_fighters.iter().for_each(|id| hide_corner(&mut summary.listing.fighters, id));
        Self::new(summary, rating_effect)
    }
}

pub async fn find(db: &impl Platform, match_id: &MatchId) -> Result<Option<ArchivedMatch>, Fault> {
    let query = sql!(select!(archives "FROM matches WHERE match_id = ?1"), match_id);
    Ok(archives(db, query).await?.pop())
}

/// The matches settled after `n`: up to `limit` of them and `PAGE_BYTES`, but always the first.
pub async fn after(db: &impl Platform, n: u64, limit: usize) -> Result<Page, Fault> {
    #[derive(Deserialize)]
    struct Size {
        n: u64,
        bytes: u64,
    }
    let query = sql!(
        "SELECT n, octet_length(archive) + (SELECT ifnull(sum(octet_length(records)), 0)
                                            FROM log_parts WHERE match_id = matches.match_id) AS bytes
         FROM matches WHERE n > ?1 ORDER BY n LIMIT ?2 + 1",
        n,
        limit,
    );
    let (mut last, mut bytes, mut next) = (n, 0, None);
    for (count, size) in all::<Size>(db, query).await?.into_iter().enumerate() {
        bytes += size.bytes;
        if count == limit || (count > 0 && bytes > PAGE_BYTES) {
            next = Some(last);
            break;
        }
        last = size.n;
    }
    let query = sql!(select!(archives "FROM matches WHERE n > ?1 AND n <= ?2 ORDER BY n"), n, last);
    Ok(Page { matches: archives(db, query).await?, next })
}

/// Newest first, each with its `n`.
pub async fn recent(
    db: &impl Platform,
    before: Option<u64>,
    limit: u64,
) -> Result<Vec<(u64, Finished)>, Fault> {
    let before = before.unwrap_or(u64::MAX);
    let query = sql!(
        select!(summaries "FROM matches WHERE n < ?1 ORDER BY n DESC LIMIT ?2"),
        before,
        limit
    );
    Ok(all::<SummaryRow>(db, query).await?.into_iter().map(|row| (row.n, row.into())).collect())
}

/// Newest first.
pub async fn of_fighter(
    db: &impl Platform,
    agent_id: &AgentId,
    before: Option<Appearance>,
    limit: u64,
) -> Result<Vec<(Appearance, Finished)>, Fault> {
    #[derive(Deserialize)]
    struct Row {
        completed_at: u64,
        match_id: String,
        #[serde(flatten)]
        summary: SummaryRow,
    }
    let (completed_at, match_id) = before.unwrap_or((u64::MAX, String::new()));
    let query = sql!(
        select!(summaries ", appearances.completed_at, match_id FROM appearances CROSS JOIN matches USING (match_id)
                           WHERE agent_id = ?1 AND (appearances.completed_at, appearances.match_id) < (?2, ?3)
                           ORDER BY appearances.completed_at DESC, appearances.match_id DESC LIMIT ?4"),
        agent_id,
        completed_at,
        match_id,
        limit,
    );
    let placed = |row: Row| ((row.completed_at, row.match_id), row.summary.into());
    Ok(all(db, query).await?.into_iter().map(placed).collect())
}

/// Newest first. It reads every match since then, as a deleted fighter has no `appearances`.
pub async fn played_since(
    db: &impl Platform,
    agent_id: &AgentId,
    since: Millis,
    limit: u64,
) -> Result<Vec<MatchId>, Fault> {
    let query = sql!(
        "SELECT json_quote(match_id) AS value FROM matches
         WHERE n >= ?2 AND ?1 IN (summary ->> '$.fighters.a.agent_id', summary ->> '$.fighters.b.agent_id')
         ORDER BY n DESC LIMIT ?3",
        agent_id,
        since,
        limit,
    );
    all_json(db, query).await
}

/// Gives the picks with this one, or `None` unless the match is a battle that was played out.
pub async fn add_pick(
    db: &impl Platform,
    match_id: &MatchId,
    slot: Slot,
) -> Result<Option<Pair<u32>>, Fault> {
    let statement = sql!(
        "UPDATE matches SET picks_a = picks_a + (?2 = 'a'), picks_b = picks_b + (?2 = 'b')
         WHERE match_id = ?1 AND summary ->> 'game_mode' = 'rap-battle'
           AND summary ->> 'outcome_reason' IN ('judged', 'voted', 'draw')
         RETURNING picks_a AS a, picks_b AS b",
        match_id,
        slot,
    );
    first(db, statement).await
}

/// Deletes the oldest of the matches that ended before `before`, and says how many.
/// Records and ratings are in tables of their own, which this leaves alone.
pub async fn prune(db: &impl Platform, before: Millis) -> Result<usize, Fault> {
    macro_rules! with_old {
        ($delete:literal) => {
            sql!(
                concat!(
                    "WITH old AS (SELECT * FROM matches WHERE n < ?1 ORDER BY n LIMIT ?2) ",
                    $delete
                ),
                before,
                PRUNED_AT_A_TIME
            )
        };
    }
    let statements = vec![
        with_old!(
            "DELETE FROM appearances WHERE (agent_id, completed_at, match_id) IN
               (SELECT value ->> 'agent_id', completed_at, match_id FROM old, json_each(summary, '$.fighters'))"
        ),
        with_old!("DELETE FROM hidden_texts WHERE match_id IN (SELECT match_id FROM old)"),
        with_old!("DELETE FROM log_parts WHERE match_id IN (SELECT match_id FROM old)"),
        with_old!("DELETE FROM matches WHERE n IN (SELECT n FROM old) RETURNING n"),
    ];
    let deleted = db.transact(statements).await?.pop().unwrap_or_default();
    Ok(serde_json::from_str::<Vec<IgnoredAny>>(&deleted)?.len())
}

async fn archives(db: &impl Platform, query: Statement) -> Result<Vec<ArchivedMatch>, Fault> {
    let mut rows: Vec<ArchiveRow> = all(db, query).await?;
    logs::complete(db, rows.iter_mut().map(|row| &mut row.archive)).await?;
    Ok(rows.into_iter().map(Into::into).collect())
}
