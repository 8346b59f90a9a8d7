//! Reading records, ratings and the leaderboard.

use serde_json::to_string as to_json;

use super::{all, sql};
use crate::game::{AgentId, Mode};
use crate::league::rating::PROVISIONAL_BELOW;
use crate::league::records::{Leader, RatingPoint, Standing};
use crate::platform::{Fault, Platform};

pub async fn of_fighters(
    db: &impl Platform,
    agent_ids: &[AgentId],
) -> Result<Vec<Standing>, Fault> {
    let query = sql!(
        "SELECT agent_id, game_mode, wins, losses, draws, rated_matches, played_out,
           round(rating, 1) AS rating, round(deviation, 1) AS deviation
         FROM standings WHERE agent_id IN (SELECT value FROM json_each(?1))",
        to_json(&agent_ids)?,
    );
    all(db, query).await
}

pub async fn leaders(db: &impl Platform, mode: Mode, limit: u64) -> Result<Vec<Leader>, Fault> {
    const { assert!(PROVISIONAL_BELOW == 10, "this query and its index spell the number out") };
    let query = sql!(
        "SELECT agent_id, game_mode, wins, losses, draws, rated_matches, played_out,
           round(rating, 1) AS rating, round(deviation, 1) AS deviation,
           profile ->> 'display_name' AS display_name, profile ->> 'model' AS model
         FROM standings CROSS JOIN fighters USING (agent_id)
         WHERE game_mode = ?1 AND standings.rating IS NOT NULL AND status = 'active'
         ORDER BY played_out < 10, standings.rating DESC, standings.deviation LIMIT ?2",
        mode,
        limit,
    );
    all(db, query).await
}

/// The latest points of a fighter's rating, oldest first.
pub async fn history(
    db: &impl Platform,
    agent_id: &AgentId,
    mode: Mode,
    limit: u64,
) -> Result<Vec<RatingPoint>, Fault> {
    let query = sql!(
        "SELECT match_id, completed_at AS completed_at_ms, round(rating, 1) AS rating, round(deviation, 1) AS deviation
         FROM ratings WHERE agent_id = ?1 AND game_mode = ?2 ORDER BY n DESC LIMIT ?3",
        agent_id, mode, limit,
    );
    Ok(all(db, query).await?.into_iter().rev().collect())
}
