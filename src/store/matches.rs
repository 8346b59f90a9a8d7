//! Reading finished matches.

use serde::Deserialize;

use super::{all, all_json, first, json_text, sql};
use crate::arena::archive::{Archive, Summary};
use crate::game::{AgentId, MatchId};
use crate::league::rating::RatingEffect;
use crate::platform::{Fault, Platform};

#[derive(Deserialize)]
pub struct Stored {
    /// The order in which matches were settled.
    pub n: u64,
    #[serde(deserialize_with = "json_text")]
    pub archive: Archive,
    #[serde(deserialize_with = "json_text")]
    pub rating_effect: RatingEffect,
}

pub async fn find(db: &impl Platform, match_id: &MatchId) -> Result<Option<Stored>, Fault> {
    first(db, sql!("SELECT n, archive, rating_effect FROM matches WHERE match_id = ?1", match_id))
        .await
}

pub async fn after(db: &impl Platform, n: u64, limit: u64) -> Result<Vec<Stored>, Fault> {
    all(
        db,
        sql!(
            "SELECT n, archive, rating_effect FROM matches WHERE n > ?1 ORDER BY n LIMIT ?2",
            n,
            limit
        ),
    )
    .await
}

pub async fn recent(db: &impl Platform, limit: u64) -> Result<Vec<Summary>, Fault> {
    all_json(db, sql!("SELECT summary AS value FROM matches ORDER BY n DESC LIMIT ?1", limit)).await
}

/// Newest first.
pub async fn of_fighter(
    db: &impl Platform,
    agent_id: &AgentId,
    limit: u64,
) -> Result<Vec<Summary>, Fault> {
    let query = sql!(
        "SELECT summary AS value FROM appearances CROSS JOIN matches USING (match_id)
         WHERE agent_id = ?1 ORDER BY appearances.completed_at DESC LIMIT ?2",
        agent_id,
        limit,
    );
    all_json(db, query).await
}
