//! Finished challenges and tournaments. Those under way are in the Lobby.

use super::{all_json, sql};
use crate::arena::to_json;
use crate::league::contest::{ContestId, ContestView, Heading, Status};
use crate::platform::{Fault, Platform};

pub async fn keep(db: &impl Platform, view: &ContestView) -> Result<(), Fault> {
    let heading = &view.heading;
    let is_listed = u8::from(!heading.is_challenge && heading.status == Status::Complete);
    let statement = sql!(
        "INSERT OR IGNORE INTO contests (contest_id, is_listed, heading, view) VALUES (?1, ?2, ?3, ?4)",
        heading.tournament_id,
        is_listed,
        to_json(heading),
        to_json(view),
    );
    db.query(statement).await.map(drop)
}

pub async fn find(db: &impl Platform, id: &ContestId) -> Result<Option<ContestView>, Fault> {
    Ok(all_json(db, sql!("SELECT view AS value FROM contests WHERE contest_id = ?1", id))
        .await?
        .pop())
}

pub async fn recent_tournaments(db: &impl Platform, limit: u64) -> Result<Vec<Heading>, Fault> {
    all_json(
        db,
        sql!(
            "SELECT heading AS value FROM contests WHERE is_listed ORDER BY n DESC LIMIT ?1",
            limit
        ),
    )
    .await
}
