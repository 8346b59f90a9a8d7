//! D1, as SQLite in memory with the real migrations.

use rusqlite::limits::Limit;
use rusqlite::types::{Value as Sql, ValueRef};
use rusqlite::{Connection, params_from_iter};
use serde_json::{Map, Value};

use crate::platform::Statement;
use crate::store::MIGRATIONS;

/// The text of each of `store::MIGRATIONS`.
const SCRIPTS: [&str; MIGRATIONS.len()] = [
    include_str!("../../migrations/0001_init.sql"),
    include_str!("../../migrations/0002_log_parts.sql"),
    include_str!("../../migrations/0003_ratings.sql"),
    include_str!("../../migrations/0004_key_salts.sql"),
    include_str!("../../migrations/0005_accounts.sql"),
    include_str!("../../migrations/0006_finding.sql"),
    include_str!("../../migrations/0007_picks.sql"),
];
const LARGEST_ROW: i32 = 2_000_000;
const LEDGER: &str =
    "CREATE TABLE IF NOT EXISTS d1_migrations (id INTEGER PRIMARY KEY, name TEXT UNIQUE)";

/// Runs `dump`, and then the migrations that it lacks, as wrangler would.
pub fn open(dump: &str) -> rusqlite::Result<Connection> {
    let connection = Connection::open_in_memory()?;
    connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, LARGEST_ROW)?;
    connection.execute_batch(dump)?;
    connection.execute_batch(LEDGER)?;
    for (name, script) in MIGRATIONS.iter().zip(SCRIPTS) {
        if connection.execute("INSERT OR IGNORE INTO d1_migrations (name) VALUES (?1)", [name])? > 0
        {
            connection.execute_batch(script)?;
        }
    }
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}

pub fn transact(
    connection: &Connection,
    statements: &[Statement],
) -> rusqlite::Result<Vec<String>> {
    let transaction = connection.unchecked_transaction()?;
    let results = statements.iter().map(|statement| rows(&transaction, statement));
    let results = results.collect::<rusqlite::Result<_>>()?;
    transaction.commit().map(|()| results)
}

fn rows(connection: &Connection, statement: &Statement) -> rusqlite::Result<String> {
    let mut prepared = connection.prepare_cached(statement.sql)?;
    let columns: Vec<String> = prepared.column_names().map(Into::into).collect();
    let rows =
        prepared.query_map(params_from_iter(statement.params.iter().map(to_sql)), |row| {
            let column =
                |(place, name): (usize, &String)| Ok((name.clone(), to_json(row.get_ref(place)?)));
            columns.iter().enumerate().map(column).collect::<rusqlite::Result<Map<_, _>>>()
        })?;
    Ok(Value::from(rows.collect::<rusqlite::Result<Vec<_>>>()?).to_string())
}

/// D1 binds every number as a double.
fn to_sql(param: &Value) -> Sql {
    match param {
        Value::String(text) => Sql::Text(text.clone()),
        other => other.as_f64().map_or(Sql::Null, Sql::Real),
    }
}

fn to_json(column: ValueRef) -> Value {
    match column {
        ValueRef::Integer(whole) => whole.into(),
        ValueRef::Real(real) => real.into(),
        other => other.as_str().ok().into(),
    }
}
