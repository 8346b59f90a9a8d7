//! Signed-in browsers.

use serde::Deserialize;

use super::{all_json, first, flag, passes, sql};
use crate::game::Millis;
use crate::identity::{AccountId, Hash};
use crate::platform::{Fault, Platform, Statement};

const LIFE: Millis = Millis::days(90);
const KEPT_PER_ACCOUNT: u32 = 20;

/// An account, as one of its browsers has signed in to it.
#[derive(Deserialize)]
pub struct Account {
    pub account_id: AccountId,
    #[serde(deserialize_with = "flag")]
    pub is_banned: bool,
    pub sign_in_hash: Hash,
    /// When this browser last showed a passkey.
    pub confirmed_at: Millis,
    pub expires_at: Millis,
}

pub async fn find(db: &impl Platform, sign_in: &Hash) -> Result<Option<Account>, Fault> {
    let query = sql!(
        "SELECT account_id, is_banned, sign_in_hash, confirmed_at, expires_at
         FROM sign_ins CROSS JOIN accounts USING (account_id) WHERE sign_in_hash = ?1 AND expires_at > ?2",
        sign_in,
        db.now(),
    );
    first(db, query).await
}

pub async fn count(db: &impl Platform, account_id: &AccountId) -> Result<u32, Fault> {
    let query = sql!(
        "SELECT json_quote(count(*)) AS value FROM sign_ins WHERE account_id = ?1 AND expires_at > ?2",
        account_id,
        db.now(),
    );
    Ok(all_json(db, query).await?.pop().unwrap_or(0))
}

/// Signs a browser in, or notes that it has shown a passkey again. It does nothing if the passkey
/// has been removed meanwhile.
pub async fn confirm(
    db: &impl Platform,
    passkey_id: &str,
    counter: u32,
    sign_in: &Hash,
) -> Result<(), Fault> {
    let now = db.now();
    let statements = vec![
        sql!("UPDATE passkeys SET counter = ?2, used_at = ?3 WHERE passkey_id = ?1", passkey_id, counter, now),
        sql!(
            "INSERT OR REPLACE INTO sign_ins SELECT ?2, account_id, ?3, ?4 FROM passkeys WHERE passkey_id = ?1",
            passkey_id, sign_in, now, now + LIFE,
        ),
        sql!(
            "DELETE FROM sign_ins WHERE sign_in_hash IN
               (SELECT sign_in_hash FROM sign_ins WHERE account_id = (SELECT account_id FROM passkeys WHERE passkey_id = ?1)
                ORDER BY expires_at DESC LIMIT -1 OFFSET ?2)",
            passkey_id, KEPT_PER_ACCOUNT,
        ),
    ];
    db.transact(statements).await.map(drop)
}

pub(super) fn insert(db: &impl Platform, account_id: &AccountId, sign_in: &Hash) -> Statement {
    let now = db.now();
    sql!(
        "INSERT OR REPLACE INTO sign_ins VALUES (?1, ?2, ?3, ?4)",
        sign_in,
        account_id,
        now,
        now + LIFE
    )
}

/// The cause is the sign-in's hash.
pub fn end(db: &impl Platform, sign_in: &Hash) -> Vec<Statement> {
    vec![
        passes::note!(
            db,
            sign_in,
            "sign_ins CROSS JOIN fighters USING (account_id) WHERE sign_in_hash = ?1 AND status = 'active'"
        ),
        sql!("DELETE FROM sign_ins WHERE sign_in_hash = ?1", sign_in),
    ]
}

/// The cause is the account's id.
pub fn end_others(db: &impl Platform, account_id: &AccountId, but: &Hash) -> Vec<Statement> {
    vec![
        passes::note!(
            db,
            account_id,
            "fighters WHERE account_id = ?1 AND status = 'active'
               AND EXISTS (SELECT 1 FROM sign_ins WHERE account_id = ?1 AND sign_in_hash != ?3)",
            but,
        ),
        sql!("DELETE FROM sign_ins WHERE account_id = ?1 AND sign_in_hash != ?2", account_id, but),
    ]
}
