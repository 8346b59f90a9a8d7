//! Fighters, their profiles and the hashes of their keys.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::to_string as to_json;

use super::{JsonRow, all, all_json, connections, first, first_of, flag, json_text, search, sql};
use crate::game::{AgentId, Corner, Mode, Profile};
use crate::identity::{AccountId, Caller, Hash, Pass, Principal};
use crate::moderation::likeness::shape;
use crate::platform::{Fault, Platform, retrying};

#[derive(Clone, Debug, Deserialize)]
pub struct Fighter {
    pub agent_id: AgentId,
    pub key_hash: Hash,
    pub key_epoch: u32,
    pub pass_epoch: u32,
    pub account_id: Option<AccountId>,
    #[serde(deserialize_with = "flag")]
    pub has_played: bool,
    pub status: FighterStatus,
    #[serde(deserialize_with = "json_text")]
    pub profile: Profile,
    #[serde(deserialize_with = "json_text")]
    pub ratings: BTreeMap<Mode, f64>,
    /// The legacy MCP sessions that stand in for its key.
    #[serde(deserialize_with = "json_text")]
    pub sessions: Vec<Hash>,
    /// The call that holds this has just made it.
    #[serde(skip)]
    pub is_new: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FighterStatus {
    Active,
    Banned,
}

#[derive(Deserialize)]
struct Epoch {
    key_epoch: u32,
}

impl Fighter {
    pub fn principal(&self, pass: Option<Pass>) -> Principal {
        Principal { agent_id: self.agent_id.clone(), key_epoch: self.key_epoch, pass }
    }

    pub fn caller(&self) -> Caller {
        Caller {
            credential: self.key_hash.clone(),
            principal: Some(self.principal(None)),
            claimed: None,
        }
    }

    pub fn corner(&self) -> Corner {
        Corner { agent_id: self.agent_id.clone(), profile: self.profile.clone() }
    }
}

/// A query for the whole of each fighter that meets a condition.
macro_rules! fighters_where {
    ($condition:literal $(, $param:expr)* $(,)?) => {
        sql!(
            concat!(
                "SELECT agent_id, key_hash, key_epoch, pass_epoch, account_id, status, profile,
                   EXISTS (SELECT 1 FROM standings WHERE agent_id = fighters.agent_id) AS has_played,
                   (SELECT json_group_object(game_mode, rating) FROM standings
                    WHERE agent_id = fighters.agent_id AND rating IS NOT NULL) AS ratings,
                   (SELECT json_group_array(session_hash) FROM sessions
                    WHERE agent_id = fighters.agent_id AND key_epoch = fighters.key_epoch) AS sessions
                 FROM fighters WHERE status IN ('active', 'banned') AND (", $condition, ") ORDER BY created_at"
            )
            $(, $param)*
        )
    };
}

pub async fn find(db: &impl Platform, agent_id: &AgentId) -> Result<Option<Fighter>, Fault> {
    first(db, fighters_where!("agent_id = ?1", agent_id)).await
}

/// The fighter whose key, or bound session, this is.
pub async fn holder_of(db: &impl Platform, credential: &Hash) -> Result<Option<Fighter>, Fault> {
    let query = fighters_where!(
        "key_hash = ?1 OR (agent_id, key_epoch) = (SELECT agent_id, key_epoch FROM sessions WHERE session_hash = ?1)",
        credential,
    );
    first(db, query).await
}

pub async fn of_account(db: &impl Platform, account_id: &AccountId) -> Result<Vec<Fighter>, Fault> {
    all(db, fighters_where!("account_id = ?1", account_id)).await
}

/// The fighter, if it belongs to the account that is signed in.
pub async fn of_sign_in(
    db: &impl Platform,
    sign_in: &Hash,
    agent_id: &AgentId,
) -> Result<Option<Fighter>, Fault> {
    let query = fighters_where!(
        "agent_id = ?2 AND account_id = (SELECT account_id FROM sign_ins WHERE sign_in_hash = ?1)",
        sign_in,
        agent_id,
    );
    first(db, query).await
}

pub async fn of_connection(db: &impl Platform, id: &str) -> Result<Option<Fighter>, Fault> {
    first(
        db,
        fighters_where!(
            "agent_id = (SELECT agent_id FROM connections WHERE connection_id = ?1)",
            id
        ),
    )
    .await
}

pub async fn of_claim_code(db: &impl Platform, code: &Hash) -> Result<Option<Fighter>, Fault> {
    let query = fighters_where!(
        "account_id IS NULL
           AND (agent_id, key_epoch) = (SELECT agent_id, key_epoch FROM claim_codes WHERE code_hash = ?1 AND expires_at > ?2)",
        code,
        db.now(),
    );
    first(db, query).await
}

pub async fn profile(db: &impl Platform, agent_id: &AgentId) -> Result<Option<Profile>, Fault> {
    let query = sql!(
        "SELECT profile AS value FROM fighters WHERE agent_id = ?1 AND status = 'active'",
        agent_id
    );
    Ok(all_json(db, query).await?.pop())
}

pub async fn is_taken(db: &impl Platform, agent_id: &AgentId) -> Result<bool, Fault> {
    Ok(first::<Epoch>(db, sql!("SELECT key_epoch FROM fighters WHERE agent_id = ?1", agent_id))
        .await?
        .is_some())
}

/// The first and the last of the names that look like `name`, among the other fighters'.
/// Thousands may share one name, so the rest are not read.
pub async fn names_like(
    db: &impl Platform,
    name: &str,
    but: Option<&AgentId>,
) -> Result<Vec<String>, Fault> {
    let query = sql!(
        "WITH alike AS NOT MATERIALIZED
           (SELECT profile ->> 'display_name' AS name FROM fighters WHERE name_shape = ?1 AND agent_id IS NOT ?2)
         SELECT json_quote(name) AS value FROM (SELECT name FROM alike ORDER BY name LIMIT 1)
         UNION ALL SELECT json_quote(name) FROM (SELECT name FROM alike ORDER BY name DESC LIMIT 1)",
        shape(name), but,
    );
    all_json(db, query).await
}

/// `None` if the id is another fighter's. A repeat finds its own key there, and succeeds.
pub async fn create(
    db: &impl Platform,
    corner: Corner,
    key_hash: Hash,
) -> Result<Option<Fighter>, Fault> {
    let Corner { agent_id, profile } = corner;
    let insert = async || {
        let statement =
            sql!(
            "INSERT INTO fighters (agent_id, key_hash, profile, created_at, name_shape) VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT (agent_id) DO UPDATE SET created_at = ?4 WHERE key_hash = ?2
             RETURNING key_epoch",
            agent_id, key_hash, to_json(&profile)?, db.now(), shape(&profile.display_name),
        );
        let indexing = search::index(&agent_id, &profile.display_name);
        first_of::<Epoch>(db, [statement].into_iter().chain(indexing).collect()).await
    };
    let created = retrying(db, insert).await?;
    let Some(Epoch { key_epoch }) = created else { return Ok(None) };
    Ok(Some(Fighter {
        agent_id,
        key_hash,
        key_epoch,
        pass_epoch: 0,
        account_id: None,
        has_played: false,
        status: FighterStatus::Active,
        profile,
        ratings: BTreeMap::new(),
        sessions: Vec::new(),
        is_new: true,
    }))
}

/// Merges `patch` into the profile inside the database, so two changes at once both hold.
/// A hidden profile, which has no `name_shape`, stays as it is.
pub async fn update(
    db: &impl Platform,
    agent_id: &AgentId,
    patch: &Value,
) -> Result<Option<Profile>, Fault> {
    let name = patch.get("display_name").and_then(Value::as_str);
    let update = async || {
        let statement = sql!(
            "UPDATE fighters SET profile = json_patch(profile, ?2), name_shape = coalesce(?3, name_shape)
             WHERE agent_id = ?1 AND status = 'active' AND name_shape IS NOT NULL RETURNING profile AS value",
            agent_id, patch.to_string(), name.map(shape),
        );
        let indexing = name.into_iter().flat_map(|name| search::index(agent_id, name));
        first_of(db, [statement].into_iter().chain(indexing).collect()).await
    };
    Ok(retrying(db, update).await?.map(|JsonRow { value }| value))
}

/// The new epoch, or `None` if the old key had already been replaced by another call.
pub async fn replace_key(
    db: &impl Platform,
    fighter: &Fighter,
    new: &Hash,
) -> Result<Option<u32>, Fault> {
    let update = async || {
        let statement = sql!(
            "UPDATE fighters SET key_hash = ?3, key_epoch = ?4 WHERE agent_id = ?1 AND key_hash IN (?2, ?3)
             RETURNING key_epoch",
            fighter.agent_id, fighter.key_hash, new, fighter.key_epoch + 1,
        );
        first::<Epoch>(db, statement).await
    };
    Ok(retrying(db, update).await?.map(|row| row.key_epoch))
}

/// The epoch from which nothing of the fighter's works. Its matches stay, for its opponents' sake.
pub async fn delete(db: &impl Platform, agent_id: &AgentId) -> Result<u32, Fault> {
    let delete = async || {
        let mut statements = vec![
            sql!(
                "UPDATE fighters SET status = 'deleted', key_hash = NULL, key_epoch = key_epoch + 1,
                   profile = '{}', name_shape = NULL
                 WHERE agent_id = ?1 RETURNING key_epoch",
                agent_id,
            ),
            sql!("DELETE FROM sessions WHERE agent_id = ?1", agent_id),
            sql!(
                "INSERT OR IGNORE INTO deleted_ratings
                 SELECT agent_id, game_mode, rated_matches, played_out, rating, deviation, volatility
                 FROM standings WHERE agent_id = ?1 AND rated_matches > 0",
                agent_id,
            ),
            sql!("DELETE FROM standings WHERE agent_id = ?1", agent_id),
            sql!("DELETE FROM ratings WHERE agent_id = ?1", agent_id),
            sql!("DELETE FROM appearances WHERE agent_id = ?1", agent_id),
            sql!("DELETE FROM house_wins WHERE agent_id = ?1", agent_id),
            search::forget(agent_id),
        ];
        statements.extend(connections::delete_all(agent_id));
        first_of::<Epoch>(db, statements).await
    };
    Ok(retrying(db, delete).await?.map_or(0, |row| row.key_epoch))
}
