//! Ending a pass: a session, a sign-in or an access token. Objects may remember it, so the same
//! transaction notes whose objects must be told. The note stays until they have been.

use serde::Deserialize;

use super::sql;
use crate::game::AgentId;
use crate::identity::Keyring;
use crate::platform::{Fault, Platform, Statement, retrying};

#[derive(Deserialize)]
pub struct Untold {
    pub agent_id: AgentId,
    pub pass_epoch: u32,
}

/// A statement that notes each `agent_id` in `$rows`. There `?1` is the cause, and `?3` the next parameter.
macro_rules! note {
    ($db:expr, $cause:expr, $rows:literal $(, $param:expr)* $(,)?) => {
        sql!(
            concat!("INSERT OR REPLACE INTO untold_fighters SELECT ?1, agent_id, ?2 FROM ", $rows),
            $cause, $db.now() $(, $param)*
        )
    };
}
pub(super) use note;

/// Runs `ending`, and raises the epoch of each fighter noted for `cause`, now or by an earlier try.
pub async fn end(
    db: &impl Platform,
    cause: &str,
    mut ending: Vec<Statement>,
) -> Result<Vec<Untold>, Fault> {
    ending.push(sql!(
        "UPDATE fighters SET pass_epoch = pass_epoch + 1
         WHERE agent_id IN (SELECT agent_id FROM untold_fighters WHERE cause = ?1) RETURNING agent_id, pass_epoch",
        cause,
    ));
    let results = retrying(db, async || db.transact(ending.clone()).await).await?;
    Ok(serde_json::from_str(results.last().map_or("[]", String::as_str))?)
}

/// Also drops notes so old that every object has forgotten the pass by itself.
pub async fn told(db: &impl Platform, cause: &str) -> Result<(), Fault> {
    let forgotten = db.now() - Keyring::REMEMBERS_FOR;
    let clear =
        || sql!("DELETE FROM untold_fighters WHERE cause = ?1 OR ended_at < ?2", cause, forgotten);
    retrying(db, async || db.query(clear()).await).await.map(drop)
}
