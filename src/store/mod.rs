//! The database: every SQL query, run through `Platform`. `migrations/` has the schema.
//! Each query reads rows in proportion to its page, as D1 bills the rows that it scans.

pub mod accounts;
pub mod claim_codes;
pub mod connections;
pub mod contests;
pub mod fighters;
pub mod house_wins;
pub mod key_salts;
mod logs;
pub mod matches;
pub mod moderation;
pub mod passes;
pub mod passkeys;
pub mod search;
pub mod sessions;
pub mod settlement;
pub mod sign_ins;
pub mod standings;
pub mod tallies;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

use crate::platform::{Fault, Platform, Statement};

/// The files of `migrations/`, in order.
pub const MIGRATIONS: &[&str] = &[
    "0001_init.sql",
    "0002_log_parts.sql",
    "0003_ratings.sql",
    "0004_key_salts.sql",
    "0005_accounts.sql",
    "0006_finding.sql",
    "0007_picks.sql",
];

/// A query whose parameters are `?1`, `?2` and so on. Text is only ever bound, never spliced.
macro_rules! sql {
    ($sql:expr $(, $param:expr)* $(,)?) => {
        $crate::platform::Statement { sql: $sql, params: vec![$(serde_json::json!($param)),*] }
    };
}
use sql;

async fn all<T: DeserializeOwned>(db: &impl Platform, query: Statement) -> Result<Vec<T>, Fault> {
    Ok(serde_json::from_str(&db.query(query).await?)?)
}

async fn first<T: DeserializeOwned>(
    db: &impl Platform,
    query: Statement,
) -> Result<Option<T>, Fault> {
    Ok(all(db, query).await?.into_iter().next())
}

/// The first row that the first query of a transaction gives.
async fn first_of<T: DeserializeOwned>(
    db: &impl Platform,
    statements: Vec<Statement>,
) -> Result<Option<T>, Fault> {
    let results = db.transact(statements).await?;
    Ok(serde_json::from_str::<Vec<T>>(results.first().map_or("[]", String::as_str))?
        .into_iter()
        .next())
}

/// A row whose one column, `value`, is JSON text.
#[derive(Deserialize)]
#[serde(bound = "T: DeserializeOwned")]
struct JsonRow<T> {
    #[serde(deserialize_with = "json_text")]
    value: T,
}

async fn all_json<T: DeserializeOwned>(
    db: &impl Platform,
    query: Statement,
) -> Result<Vec<T>, Fault> {
    Ok(all(db, query).await?.into_iter().map(|JsonRow { value }| value).collect())
}

fn json_text<'de, D: Deserializer<'de>, T: DeserializeOwned>(column: D) -> Result<T, D::Error> {
    serde_json::from_str(&String::deserialize(column)?).map_err(D::Error::custom)
}

/// SQLite has no booleans.
fn flag<'de, D: Deserializer<'de>>(column: D) -> Result<bool, D::Error> {
    Ok(u8::deserialize(column)? != 0)
}

/// Fails unless the database answers, and wrangler's ledger has every one of our migrations.
pub async fn check(db: &impl Platform) -> Result<(), Fault> {
    let applied: Vec<String> =
        all_json(db, sql!("SELECT json_quote(name) AS value FROM d1_migrations")).await?;
    let is_applied = |name: &&str| applied.iter().any(|applied| applied == name);
    MIGRATIONS.iter().all(is_applied).then_some(()).ok_or(Fault::Unmigrated)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_migration_is_listed() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/migrations")).unwrap();
        let mut files: Vec<_> = folder.map(|file| file.unwrap().file_name()).collect();
        files.sort();
        assert_eq!(files, super::MIGRATIONS);
    }
}
