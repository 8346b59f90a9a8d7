//! Reading records, ratings and the leaderboard.

use serde::{Deserialize, Serialize};
use serde_json::to_string as to_json;
use serde_json::value::RawValue;

use super::{all, all_json, sql};
use crate::game::{AgentId, Mode};
use crate::league::rating::PROVISIONAL_BELOW;
use crate::league::records::{Leader, RatingPoint, Standing};
use crate::platform::{Fault, Platform};

/// A rank is found by reading the row of each fighter above it.
const LAST_RANK_COUNTED: u32 = 500;
const _: () =
    assert!(PROVISIONAL_BELOW == 10, "these queries and their index spell the number out");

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

/// Where an entry stands on a leaderboard. The next page starts from this, as the fighter itself may move.
#[derive(Serialize, Deserialize)]
pub struct Cursor {
    rank: u32,
    is_provisional: i8,
    /// The rating and the deviation stay text, as `serde_json` may misread a number's last digit.
    exact: [Box<RawValue>; 2],
    agent_id: String,
}

/// Best first, each with its rank.
pub async fn leaders(
    db: &impl Platform,
    mode: Mode,
    after: Option<Cursor>,
    limit: u64,
) -> Result<Vec<(Cursor, (u32, Leader))>, Fault> {
    #[derive(Deserialize)]
    struct Row {
        is_provisional: i8,
        exact_rating: Box<RawValue>,
        exact_deviation: Box<RawValue>,
        #[serde(flatten)]
        leader: Leader,
    }
    let last = after.as_ref();
    let [rating, deviation] = [0, 1].map(|place| last?.exact.get(place)?.get().parse::<f64>().ok());
    // An index is sought in one direction at a time, so each way to come later is a query of its own.
    let query = sql!(
        "WITH board AS NOT MATERIALIZED (
           SELECT played_out < 10 AS is_provisional, rating AS exact_rating, deviation AS exact_deviation,
             agent_id, game_mode, wins, losses, draws, rated_matches, played_out,
             round(rating, 1) AS rating, round(deviation, 1) AS deviation,
             profile ->> 'display_name' AS display_name, profile ->> 'model' AS model
           FROM standings CROSS JOIN fighters USING (agent_id)
           WHERE game_mode = ?1 AND standings.rating IS NOT NULL AND status = 'active')
         SELECT * FROM (SELECT * FROM board WHERE is_provisional = ?3 AND exact_rating = ?4
                        AND (exact_deviation, agent_id) > (?5, ?6) ORDER BY exact_deviation, agent_id LIMIT ?2)
         UNION ALL SELECT * FROM (SELECT * FROM board WHERE is_provisional = ?3 AND exact_rating < ?4
                        ORDER BY exact_rating DESC, exact_deviation, agent_id LIMIT ?2)
         UNION ALL SELECT * FROM (SELECT * FROM board WHERE is_provisional > ?3
                        ORDER BY is_provisional, exact_rating DESC, exact_deviation, agent_id LIMIT ?2)
         LIMIT ?2",
        mode, limit, last.map_or(-1, |last| last.is_provisional), rating, deviation, last.map(|last| &last.agent_id),
    );
    let placed = |(above, row): (u32, Row)| {
        let Row { is_provisional, exact_rating, exact_deviation, leader } = row;
        let rank = last.map_or(0, |last| last.rank).saturating_add(above + 1);
        let (exact, agent_id) =
            ([exact_rating, exact_deviation], leader.standing.agent_id.to_string());
        (Cursor { rank, is_provisional, exact, agent_id }, (rank, leader))
    };
    Ok((0..).zip(all(db, query).await?).map(placed).collect())
}

/// An established fighter's rank, if it is within `LAST_RANK_COUNTED`.
pub async fn rank(
    db: &impl Platform,
    agent_id: &AgentId,
    mode: Mode,
) -> Result<Option<u32>, Fault> {
    let query = sql!(
        "SELECT json_quote(count(*)) AS value FROM (
           SELECT 1 FROM standings AS own CROSS JOIN standings AS other CROSS JOIN fighters
           WHERE own.agent_id = ?1 AND own.game_mode = ?2
             AND other.game_mode = ?2 AND (other.played_out < 10) = 0 AND other.rating >= own.rating
             AND (other.rating > own.rating OR (other.deviation, other.agent_id) <= (own.deviation, ?1))
             AND fighters.agent_id = other.agent_id AND status = 'active'
           LIMIT ?3 + 1)",
        agent_id, mode, LAST_RANK_COUNTED,
    );
    Ok(all_json(db, query).await?.pop().filter(|rank| (1..=LAST_RANK_COUNTED).contains(rank)))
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
