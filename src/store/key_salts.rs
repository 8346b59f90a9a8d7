//! The salts that let a repeated call make the same key as the first.

use super::{JsonRow, all_json, first_of, sql};
use crate::game::Millis;
use crate::identity::Hash;
use crate::platform::{Fault, Platform, retrying};

const KEPT_FOR: Millis = Millis::hours(1);

pub async fn find(db: &impl Platform, request: &Hash) -> Result<Option<String>, Fault> {
    let query = sql!(
        "SELECT json_quote(salt) AS value FROM key_salts WHERE request_hash = ?1 AND expires_at > ?2",
        request,
        db.now(),
    );
    Ok(all_json(db, query).await?.pop())
}

/// Of two calls at once, both get the first one's salt.
pub async fn find_or_make(db: &impl Platform, request: &Hash) -> Result<String, Fault> {
    let keep = async || {
        let (salt, now) = (const_hex::encode(db.random()?), db.now());
        let statements = vec![
            sql!(
                "INSERT INTO key_salts VALUES (?1, ?2, ?3)
                 ON CONFLICT DO UPDATE SET salt = iif(expires_at > ?4, salt, ?2), expires_at = ?3
                 RETURNING json_quote(salt) AS value",
                request,
                salt,
                now + KEPT_FOR,
                now,
            ),
            sql!("DELETE FROM key_salts WHERE expires_at <= ?1", now),
        ];
        let row = first_of::<JsonRow<String>>(db, statements).await?;
        row.map(|row| row.value).ok_or(Fault::Broken("no salt was stored".into()))
    };
    retrying(db, keep).await
}
