//! Connected MCP clients, and the OAuth library's records. The library expects Workers KV, which can
//! be a minute stale and allows 1,000 writes a free day, so it is given this table in its place.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{all, passes, sql};
use crate::game::{AgentId, Millis};
use crate::identity::AccountId;
use crate::platform::{Fault, OAuthRecord, Platform, Statement};

/// How the library reads a record. It binds the name and the time.
pub const READ_RECORD: &str = "SELECT value FROM oauth_records WHERE name = ?1 AND expires_at > ?2";

/// The grant, and the newest access tokens. Several windows of one client may each hold their own.
const RECORDS_PER_CONNECTION: u32 = 9;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Connection {
    pub connection_id: String,
    pub agent_id: AgentId,
    pub client_name: String,
    pub redirect_host: String,
    pub created_at_ms: Millis,
}

/// It connects nothing if the fighter has left the account meanwhile.
/// It also drops the fighter's connections whose records have all expired.
pub async fn create(
    db: &impl Platform,
    account_id: &AccountId,
    connection: &Connection,
    records: &[OAuthRecord],
) -> Result<(), Fault> {
    let Connection { connection_id, agent_id, client_name, redirect_host, created_at_ms } =
        connection;
    let mut statements = keeping(db, records);
    statements.extend([
        sql!(
            "DELETE FROM connections WHERE agent_id = ?1
               AND NOT EXISTS (SELECT 1 FROM oauth_records WHERE connection_id = connections.connection_id)",
            agent_id,
        ),
        sql!(
            "INSERT INTO connections SELECT ?1, agent_id, ?3, ?4, ?5 FROM fighters
             WHERE agent_id = ?2 AND account_id = ?6 AND status = 'active'",
            connection_id, agent_id, client_name, redirect_host, created_at_ms, account_id,
        ),
    ]);
    db.transact(statements).await.map(drop)
}

pub async fn keep(db: &impl Platform, records: &[OAuthRecord]) -> Result<(), Fault> {
    db.transact(keeping(db, records)).await.map(drop)
}

fn keeping(db: &impl Platform, records: &[OAuthRecord]) -> Vec<Statement> {
    let put = |OAuthRecord { name, value, connection_id, expires_at }: &OAuthRecord| {
        sql!(
            "INSERT OR REPLACE INTO oauth_records VALUES (?1, ?2, ?3, ?4)",
            name,
            value,
            connection_id,
            expires_at
        )
    };
    let tidy = [
        sql!("DELETE FROM oauth_records WHERE expires_at <= ?1", db.now()),
        sql!(
            "DELETE FROM oauth_records WHERE name IN
               (SELECT name FROM oauth_records WHERE connection_id = ?1 ORDER BY expires_at DESC LIMIT -1 OFFSET ?2)",
            records.iter().find_map(|record| record.connection_id.as_ref()), RECORDS_PER_CONNECTION,
        ),
    ];
    records.iter().map(put).chain(tidy).collect()
}

pub async fn of_account(
    db: &impl Platform,
    account_id: &AccountId,
) -> Result<Vec<Connection>, Fault> {
    let query = sql!(
        "SELECT connection_id, agent_id, client_name, redirect_host, connections.created_at AS created_at_ms
         FROM fighters CROSS JOIN connections USING (agent_id)
         WHERE account_id = ?1 AND status IN ('active', 'banned')
           AND EXISTS (SELECT 1 FROM oauth_records WHERE connection_id = connections.connection_id AND expires_at > ?2)
         ORDER BY created_at_ms",
        account_id,
        db.now(),
    );
    all(db, query).await
}

pub(super) fn delete_all(agent_id: &AgentId) -> [Statement; 2] {
    [
        sql!(
            "DELETE FROM oauth_records WHERE connection_id IN (SELECT connection_id FROM connections WHERE agent_id = ?1)",
            agent_id
        ),
        sql!("DELETE FROM connections WHERE agent_id = ?1", agent_id),
    ]
}

/// The cause is the connection's id.
pub fn end(db: &impl Platform, connection_id: &str) -> Vec<Statement> {
    vec![
        passes::note!(db, connection_id, "connections WHERE connection_id = ?1"),
        sql!("DELETE FROM oauth_records WHERE connection_id = ?1", connection_id),
        sql!("DELETE FROM connections WHERE connection_id = ?1", connection_id),
    ]
}
