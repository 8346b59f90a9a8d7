//! Which house fighters each fighter has beaten.

use super::{all, sql};
use crate::game::AgentId;
use crate::game::archive::Summary;
use crate::league::records::HouseWin;
use crate::platform::{Fault, Platform, Statement};

pub async fn of_fighter(db: &impl Platform, agent_id: &AgentId) -> Result<Vec<HouseWin>, Fault> {
    let query = "SELECT game_mode, house_id, match_id FROM house_wins WHERE agent_id = ?1";
    all(db, sql!(query, agent_id)).await
}

/// Nothing, unless the house lost. A winner who is deleted, or the house's own, gets no row.
pub(super) fn record(Summary { listing, outcome, .. }: &Summary) -> Option<Statement> {
    let winner = outcome.winner?;
    let [winner, loser] = [winner, winner.other()].map(|slot| &listing.fighters[slot].agent_id);
    loser.house_slug()?;
    Some(sql!(
        "INSERT OR IGNORE INTO house_wins
         SELECT agent_id, ?2, ?3, ?4 FROM fighters WHERE agent_id = ?1 AND status != 'deleted'",
        winner,
        listing.game_mode,
        loser,
        listing.match_id,
    ))
}
