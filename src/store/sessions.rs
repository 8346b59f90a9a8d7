//! Legacy MCP sessions that stand in for a fighter's key.

use serde::Deserialize;

use super::{first, first_of, sql};
use crate::game::AgentId;
use crate::identity::{Hash, Principal};
use crate::platform::{Fault, Platform};

/// Many clients open a session for each call, so only a fighter's last few are kept.
const KEPT_PER_FIGHTER: u32 = 8;

#[derive(Deserialize)]
struct Bound {
    agent_id: AgentId,
}

pub async fn is_bound(db: &impl Platform, session: &Hash, to: &Principal) -> Result<bool, Fault> {
    let query = sql!(
        "SELECT agent_id FROM sessions WHERE session_hash = ?1 AND agent_id = ?2 AND key_epoch = ?3",
        session,
        to.agent_id,
        to.key_epoch,
    );
    Ok(first::<Bound>(db, query).await?.is_some())
}

/// Gives the other fighter that the session was bound to until now, if there was one.
pub async fn bind(
    db: &impl Platform,
    session: &Hash,
    to: &Principal,
) -> Result<Option<AgentId>, Fault> {
    let statements = vec![
        sql!("SELECT agent_id FROM sessions WHERE session_hash = ?1 AND agent_id != ?2", session, to.agent_id),
        sql!("INSERT OR REPLACE INTO sessions VALUES (?1, ?2, ?3, ?4)", session, to.agent_id, to.key_epoch, db.now()),
        sql!(
            "DELETE FROM sessions WHERE session_hash IN
               (SELECT session_hash FROM sessions WHERE agent_id = ?1 ORDER BY bound_at DESC LIMIT -1 OFFSET ?2)",
            to.agent_id, KEPT_PER_FIGHTER,
        ),
    ];
    Ok(first_of::<Bound>(db, statements).await?.map(|bound| bound.agent_id))
}

/// Gives the fighter that the session was bound to.
pub async fn unbind(db: &impl Platform, session: &Hash) -> Result<Option<AgentId>, Fault> {
    let statement =
        sql!("DELETE FROM sessions WHERE session_hash = ?1 RETURNING agent_id", session);
    Ok(first::<Bound>(db, statement).await?.map(|bound| bound.agent_id))
}
