//! A log of any length, in rows of bounded size. Most fit in their match's own row.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::to_string as to_json;

use super::{all, json_text, sql};
use crate::game::archive::Archive;
use crate::game::{Event, Fact, MatchId, Record};
use crate::platform::{Fault, Platform};

/// D1 takes rows of 2 MB, but wrangler's export makes each row a statement, and those may have only 100 KB.
const PART_BYTES: usize = 50_000;
const PARTS_AT_A_TIME: usize = 40;

/// Stores all but the first part of the log, and gives the archive with only that. Safe to repeat.
pub(super) async fn keep_rest(db: &impl Platform, archive: &Archive) -> Result<Archive, Fault> {
    let Archive { format, setup, log, hidden, picks } = archive;
    let mut parts = parts(log)?.into_iter();
    let first = parts.next().unwrap_or_default();
    let (mut start, rest) = (first.len(), Vec::from_iter(parts));
    for batch in rest.chunks(PARTS_AT_A_TIME) {
        let mut statements = Vec::new();
        for part in batch {
            statements.push(sql!(
                "INSERT OR REPLACE INTO log_parts VALUES (?1, ?2, ?3, ?4)",
                setup.match_id,
                start,
                part.len(),
                to_json(part)?,
            ));
            start += part.len();
        }
        db.transact(statements).await?;
    }
    Ok(Archive {
        format: *format,
        setup: setup.clone(),
        log: first.into(),
        hidden: hidden.clone(),
        picks: *picks,
    })
}

/// Gives each archive the rest of its log. Where none lacks any, the database is not asked.
pub(super) async fn complete(
    db: &impl Platform,
    archives: impl Iterator<Item = &mut Archive>,
) -> Result<(), Fault> {
    #[derive(Deserialize)]
    struct Part {
        match_id: MatchId,
        start: usize,
        #[serde(deserialize_with = "json_text")]
        records: Vec<Record>,
    }
    let mut logs: BTreeMap<_, _> = archives
        .filter(|archive| !is_whole(&archive.log))
        .map(|archive| (archive.setup.match_id.clone(), &mut archive.log))
        .collect();
    if logs.is_empty() {
        return Ok(());
    }
    let query = sql!(
        "SELECT match_id, start, records FROM log_parts
         WHERE match_id IN (SELECT value FROM json_each(?1)) ORDER BY rowid",
        to_json(&Vec::from_iter(logs.keys()))?,
    );
    // Where parts overlap the newest counts, as it may have text hidden that the others show.
    let mut rest = BTreeMap::<MatchId, BTreeMap<usize, Record>>::new();
    for Part { match_id, start, records } in all(db, query).await? {
        rest.entry(match_id).or_default().extend((start..).zip(records));
    }
    for (match_id, log) in &mut logs {
        log.extend(rest.remove(match_id).unwrap_or_default().split_off(&log.len()).into_values());
    }
    let is_done = logs.values().all(|log| is_whole(log));
    is_done.then_some(()).ok_or(Fault::Retryable("a match was deleted while it was read".into()))
}

fn is_whole(log: &[Record]) -> bool {
    matches!(log.last(), Some(Record { fact: Fact::Event(Event::MatchComplete(_)), .. }))
}

fn parts(log: &[Record]) -> Result<Vec<&[Record]>, Fault> {
    let texts: Vec<String> = log.iter().map(to_json).collect::<Result<_, _>>()?;
    // SQL doubles each apostrophe.
    let mut sizes = texts.iter().map(|json| json.len() + json.matches('\'').count());
    let mut bytes = 0;
    let fills_part = |_: &Record| {
        bytes += sizes.next().unwrap_or_default();
        let is_full = bytes >= PART_BYTES;
        if is_full {
            bytes = 0;
        }
        is_full
    };
    Ok(log.split_inclusive(fills_part).collect())
}
