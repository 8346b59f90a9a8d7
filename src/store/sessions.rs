//! Legacy MCP sessions that stand in for a fighter's key.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::fighters::Fighter;
use super::{first, first_of, passes, sql};
use crate::game::AgentId;
use crate::identity::Hash;
use crate::platform::{Fault, Platform, Statement};

/// Many clients open a session for each call, so only a fighter's last few are kept.
const KEPT_PER_FIGHTER: u32 = 8;
/// The `key_epoch` of a session that two fighters have used. It is no fighter's.
const SHARED: i64 = -1;

#[derive(PartialEq, Eq)]
pub enum Binding {
    Unbound,
    Bound(AgentId),
    Shared,
}

pub async fn binding(db: &impl Platform, session: &Hash) -> Result<Binding, Fault> {
    #[derive(Deserialize)]
    struct Row {
        agent_id: AgentId,
        key_epoch: i64,
    }
    let query = sql!(
        "SELECT agent_id, sessions.key_epoch FROM sessions CROSS JOIN fighters USING (agent_id)
         WHERE session_hash = ?1 AND sessions.key_epoch IN (?2, fighters.key_epoch)",
        session,
        SHARED,
    );
    Ok(match first(db, query).await? {
        None => Binding::Unbound,
        Some(Row { key_epoch: SHARED, .. }) => Binding::Shared,
        Some(Row { agent_id, .. }) => Binding::Bound(agent_id),
    })
}

/// False if another fighter has got there first.
pub async fn bind(db: &impl Platform, session: &Hash, to: &Fighter) -> Result<bool, Fault> {
    let statements = vec![
        sql!(
            "INSERT INTO sessions VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET agent_id = ?2, key_epoch = ?3, bound_at = ?4
             WHERE key_epoch != ?5
               AND (agent_id = ?2 OR key_epoch != (SELECT key_epoch FROM fighters WHERE agent_id = sessions.agent_id))
             RETURNING 1",
            session, to.agent_id, to.key_epoch, db.now(), SHARED,
        ),
        sql!(
            "DELETE FROM sessions WHERE session_hash IN
               (SELECT session_hash FROM sessions WHERE agent_id = ?1 ORDER BY bound_at DESC LIMIT -1 OFFSET ?2)",
            to.agent_id, KEPT_PER_FIGHTER,
        ),
    ];
    Ok(first_of::<IgnoredAny>(db, statements).await?.is_some())
}

/// The cause is the session's hash.
pub fn share(db: &impl Platform, session: &Hash) -> Vec<Statement> {
    vec![
        passes::note!(db, session, "sessions WHERE session_hash = ?1 AND key_epoch != ?3", SHARED),
        sql!(
            "UPDATE sessions SET key_epoch = ?2 WHERE session_hash = ?1 AND key_epoch != ?2",
            session,
            SHARED
        ),
    ]
}

/// The cause is the session's hash.
pub fn end(db: &impl Platform, session: &Hash) -> Vec<Statement> {
    vec![
        passes::note!(db, session, "sessions WHERE session_hash = ?1"),
        sql!("DELETE FROM sessions WHERE session_hash = ?1", session),
    ]
}
