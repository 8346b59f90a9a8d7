//! Writing a finished match, its fighters' records and their ratings: together, and exactly once.

use serde::Deserialize;
use serde_json::to_string as to_json;

use super::{accounts, all, all_json, house_wins, logs, sql, tallies};
use crate::game::archive::{Archive, Summary};
use crate::game::{AgentId, OutcomeReason, Pair, Slot, Unrated};
use crate::league::rating::{self, MEETINGS_WINDOW, Rated, RatingEffect};
use crate::platform::{Fault, Platform, Statement};

/// A fighter's standing before the match.
#[derive(Clone, Copy, Default, Deserialize)]
struct Before {
    rated_matches: u32,
    #[serde(flatten)]
    rated: Rated,
}

/// Safe to repeat, and to race: the unique match id and the rating rows' keys abort the loser.
pub async fn settle(
    db: &impl Platform,
    summary: &Summary,
    archive: &Archive,
    unrated: Option<Unrated>,
) -> Result<RatingEffect, Fault> {
    let match_id = &summary.listing.match_id;
    let settled = sql!("SELECT rating_effect AS value FROM matches WHERE match_id = ?1", match_id);
    if let Some(effect) = all_json(db, settled).await?.pop() {
        return Ok(effect);
    }
    // The rest goes first, so that a match that can be found can be read whole.
    let archive = logs::keep_rest(db, archive).await?;
    let before = match unrated {
        Some(why) => Err(why),
        None if accounts::owns_both(db, &summary.listing.fighters).await? => {
            Err(Unrated::SameAccount)
        }
        None => standings_before(db, summary).await?,
    };
    let mut statements =
        Vec::from_iter(Slot::BOTH.into_iter().flat_map(|slot| record(summary, slot)));
    let effect = match before {
        Err(why) => RatingEffect::Unrated(why),
        Ok(before) => {
            let rated = Pair::from_fn(|slot| before[slot].rated);
            let after = rating::after_match(rated, summary.outcome);
            let rate = |slot| rate(summary, slot, before[slot].rated_matches + 1, after[slot]);
            statements.extend(Slot::BOTH.into_iter().flat_map(rate));
            RatingEffect::Changed(Pair::from_fn(|slot| {
                rating::rounded(after[slot].rating.rating - rated[slot].rating.rating)
            }))
        }
    };
    statements.extend(house_wins::record(summary));
    statements.extend(tallies::count_play(summary.listing.game_mode, summary.completed_at_ms));
    statements.push(sql!(
        "INSERT INTO matches (n, match_id, completed_at, summary, rating_effect, archive)
         VALUES (max(?2, coalesce((SELECT max(n) FROM matches), 0) + 1), ?1, ?2, ?3, ?4, ?5)",
        match_id,
        summary.completed_at_ms,
        to_json(summary)?,
        to_json(&effect)?,
        to_json(&archive)?,
    ));
    db.transact(statements).await.map(|_| effect)
}

/// Both fighters' standings, unless the league finds that they have met too often.
async fn standings_before(
    db: &impl Platform,
    summary: &Summary,
) -> Result<Result<Pair<Before>, Unrated>, Fault> {
    #[derive(Deserialize)]
    struct Row {
        agent_id: AgentId,
        #[serde(flatten)]
        before: Before,
        meetings: u32,
    }
    let fighters = &summary.listing.fighters;
    let query = sql!(
        "SELECT *, (SELECT count(*) FROM ratings INDEXED BY meetings
                    WHERE agent_id = rated.agent_id AND opponent_id = iif(rated.agent_id = ?1, ?2, ?1)
                      AND game_mode = ?3 AND completed_at > ?4) AS meetings
         FROM (SELECT agent_id, rated_matches, played_out, rating, deviation, volatility
               FROM standings WHERE agent_id IN (?1, ?2) AND game_mode = ?3 AND rated_matches > 0
               UNION ALL SELECT agent_id, rated_matches, played_out, rating, deviation, volatility
               FROM deleted_ratings WHERE agent_id IN (?1, ?2) AND game_mode = ?3) AS rated",
        fighters.a.agent_id, fighters.b.agent_id, summary.listing.game_mode, summary.completed_at_ms - MEETINGS_WINDOW,
    );
    let rows: Vec<Row> = all(db, query).await?;
    let before = |slot: Slot| {
        let row = rows.iter().find(|row| row.agent_id == fighters[slot].agent_id);
        row.map(|row| row.before).unwrap_or_default()
    };
    // A deleted fighter has no record of its meetings, but the other has.
    let meetings = rows.iter().map(|row| row.meetings).max().unwrap_or(0);
    Ok(rating::unrated_after(meetings).map_or(Ok(Pair::from_fn(before)), Err))
}

// A fighter deleted since the match began gets no new rows: that is the NOT EXISTS in each insert.

fn record(summary: &Summary, slot: Slot) -> [Statement; 2] {
    let (agent_id, outcome) = (&summary.listing.fighters[slot].agent_id, summary.outcome);
    let [won, lost] = [slot, slot.other()].map(|winner| u8::from(outcome.winner == Some(winner)));
    let drew = u8::from(outcome.outcome_reason == OutcomeReason::Draw);
    [
        sql!(
            "INSERT INTO appearances SELECT ?1, ?2, ?3
             WHERE NOT EXISTS (SELECT 1 FROM fighters WHERE agent_id = ?1 AND status = 'deleted')",
            agent_id, summary.completed_at_ms, summary.listing.match_id,
        ),
        sql!(
            "INSERT INTO standings (agent_id, game_mode, wins, losses, draws) SELECT ?1, ?2, ?3, ?4, ?5
             WHERE NOT EXISTS (SELECT 1 FROM fighters WHERE agent_id = ?1 AND status = 'deleted')
             ON CONFLICT DO UPDATE SET wins = wins + ?3, losses = losses + ?4, draws = draws + ?5",
            agent_id, summary.listing.game_mode, won, lost, drew,
        ),
    ]
}

fn rate(summary: &Summary, slot: Slot, n: u32, after: Rated) -> [Statement; 2] {
    let Rated { rating: after, played_out } = after;
    let (fighters, mode) = (&summary.listing.fighters, summary.listing.game_mode);
    [
        sql!(
            "INSERT INTO ratings SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8
             WHERE NOT EXISTS (SELECT 1 FROM fighters WHERE agent_id = ?1 AND status = 'deleted')",
            fighters[slot].agent_id,
            mode,
            n,
            summary.listing.match_id,
            fighters[slot.other()].agent_id,
            summary.completed_at_ms,
            after.rating,
            after.deviation,
        ),
        sql!(
            "UPDATE standings SET rated_matches = ?3, rating = ?4, deviation = ?5, volatility = ?6, played_out = ?7
             WHERE agent_id = ?1 AND game_mode = ?2",
            fighters[slot].agent_id,
            mode,
            n,
            after.rating,
            after.deviation,
            after.volatility,
            played_out,
        ),
    ]
}
