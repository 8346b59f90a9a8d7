//! The operator's decisions: bans, hidden text and registration codes.

use serde::de::IgnoredAny;
use serde_json::to_string as to_json;

use super::{all_json, first, first_of, search, sql};
use crate::game::{AgentId, MatchId, Millis, Profile};
use crate::identity::Hash;
use crate::platform::{Fault, Platform};

/// The epoch from which no session or remembered key works, unless there is no such fighter.
pub async fn ban(db: &impl Platform, agent_id: &AgentId) -> Result<Option<u32>, Fault> {
    let statement = sql!(
        "UPDATE fighters SET status = 'banned', key_epoch = key_epoch + 1
         WHERE agent_id = ?1 AND status != 'deleted' RETURNING json_quote(key_epoch) AS value",
        agent_id,
    );
    Ok(all_json(db, statement).await?.pop())
}

/// Whether there is such a fighter.
pub async fn unban(db: &impl Platform, agent_id: &AgentId) -> Result<bool, Fault> {
    let statement = sql!(
        "UPDATE fighters SET status = 'active' WHERE agent_id = ?1 AND status != 'deleted' RETURNING 1",
        agent_id,
    );
    Ok(first::<IgnoredAny>(db, statement).await?.is_some())
}

/// Whether there is such a fighter. A deleted one counts: its name is still in its matches.
pub async fn hide_fighter(db: &impl Platform, agent_id: &AgentId) -> Result<bool, Fault> {
    let statements = vec![
        sql!(
            "UPDATE fighters SET profile = ?2, name_shape = NULL WHERE agent_id = ?1 RETURNING 1",
            agent_id,
            to_json(&Profile::hidden())?,
        ),
        sql!(
            "INSERT OR IGNORE INTO hidden_fighters SELECT agent_id FROM fighters WHERE agent_id = ?1",
            agent_id
        ),
        search::forget(agent_id),
    ];
    Ok(first_of::<IgnoredAny>(db, statements).await?.is_some())
}

pub async fn hide_text(db: &impl Platform, match_id: &MatchId, seq: usize) -> Result<(), Fault> {
    let statement = sql!("INSERT OR IGNORE INTO hidden_texts VALUES (?1, ?2)", match_id, seq);
    db.query(statement).await.map(drop)
}

pub async fn issue_code(
    db: &impl Platform,
    code: &Hash,
    uses: u32,
    expires_at: Millis,
) -> Result<(), Fault> {
    let statement =
        sql!("INSERT INTO registration_codes VALUES (?1, ?2, ?3)", code, uses, expires_at);
    db.query(statement).await.map(drop)
}

pub async fn cancel_codes(db: &impl Platform) -> Result<(), Fault> {
    db.query(sql!("DELETE FROM registration_codes")).await.map(drop)
}

pub async fn has_code(db: &impl Platform, code: &Hash) -> Result<bool, Fault> {
    let query = sql!(
        "SELECT 1 FROM registration_codes WHERE code_hash = ?1 AND uses_left > 0 AND expires_at > ?2",
        code,
        db.now(),
    );
    Ok(first::<IgnoredAny>(db, query).await?.is_some())
}

/// Whether the code had a use left. A wrong one writes nothing.
pub async fn spend_code(db: &impl Platform, code: &Hash) -> Result<bool, Fault> {
    let statement = sql!(
        "UPDATE registration_codes SET uses_left = uses_left - 1
         WHERE code_hash = ?1 AND uses_left > 0 AND expires_at > ?2 RETURNING 1",
        code,
        db.now(),
    );
    Ok(first::<IgnoredAny>(db, statement).await?.is_some())
}
