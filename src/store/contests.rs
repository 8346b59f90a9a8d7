//! Finished challenges and tournaments. Those under way are in the Lobby.

use serde::Deserialize;
use serde_json::to_string as to_json;

use super::{all, first, json_text, sql};
use crate::game::AgentId;
use crate::game::text::HIDDEN;
use crate::league::contest::{ContestId, ContestView, Heading, Status};
use crate::league::records::TournamentCard;
use crate::platform::{Fault, Platform};

pub async fn keep(db: &impl Platform, view: &ContestView) -> Result<(), Fault> {
    let heading = &view.heading;
    let is_listed = u8::from(!heading.is_challenge && heading.status == Status::Complete);
    let statement = sql!(
        "INSERT INTO contests (contest_id, is_listed, heading, view) VALUES (?1, ?2, ?3, ?4)
         ON CONFLICT (contest_id) DO NOTHING",
        heading.tournament_id,
        is_listed,
        to_json(heading)?,
        to_json(view)?,
    );
    db.query(statement).await.map(drop)
}

pub async fn find(db: &impl Platform, id: &ContestId) -> Result<Option<ContestView>, Fault> {
    #[derive(Deserialize)]
    struct Row {
        #[serde(deserialize_with = "json_text")]
        view: ContestView,
        #[serde(deserialize_with = "json_text")]
        hidden: Vec<AgentId>,
    }
    let query = sql!(
        "SELECT view, (SELECT json_group_array(agent_id) FROM hidden_fighters WHERE agent_id IN
                        (SELECT value ->> 'agent_id' FROM json_each(contests.view, '$.standings'))) AS hidden
         FROM contests WHERE contest_id = ?1",
        id,
    );
    Ok(first(db, query).await?.map(|Row { mut view, hidden }| {
        for placing in
            view.standings.iter_mut().filter(|placing| hidden.contains(&placing.agent_id))
        {
            placing.display_name = HIDDEN.into();
        }
        view.counted()
    }))
}

pub async fn hide_name(db: &impl Platform, id: &ContestId) -> Result<(), Fault> {
    let statement = sql!(
        "UPDATE contests SET heading = json_remove(heading, '$.name'), view = json_remove(view, '$.name')
         WHERE contest_id = ?1",
        id,
    );
    db.query(statement).await.map(drop)
}

/// Newest first, each with its `n`.
pub async fn recent_tournaments(
    db: &impl Platform,
    before: Option<u64>,
    limit: u64,
) -> Result<Vec<(u64, TournamentCard)>, Fault> {
    #[derive(Deserialize)]
    struct Row {
        n: u64,
        #[serde(deserialize_with = "json_text")]
        heading: Heading,
        winner_name: Option<String>,
    }
    let query = sql!(
        "SELECT n, heading, (SELECT profile ->> 'display_name' FROM fighters
                             WHERE agent_id = heading ->> 'winner' AND status = 'active') AS winner_name
         FROM contests WHERE is_listed AND n < ?1 ORDER BY n DESC LIMIT ?2",
        before.unwrap_or(u64::MAX), limit,
    );
    let placed = |Row { n, heading, winner_name }| (n, TournamentCard::new(heading, winner_name));
    Ok(all(db, query).await?.into_iter().map(placed).collect())
}
