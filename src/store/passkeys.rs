//! Passkeys, and the challenges that they sign.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::accounts::Found;
use super::{all, first, sql};
use crate::game::Millis;
use crate::identity::AccountId;
use crate::platform::{Fault, Passkey, Platform, Statement};

/// What a challenge may be used for.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    SignUp,
    SignIn,
    Confirm,
    Add,
    Recover,
}

#[derive(Deserialize)]
pub struct Challenge {
    pub account_id: Option<AccountId>,
}

#[derive(Deserialize)]
pub struct Registered {
    #[serde(flatten)]
    pub passkey: Passkey,
    #[serde(flatten)]
    pub account: Found,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct ListedPasskey {
    pub passkey_id: String,
    created_at_ms: Millis,
    used_at_ms: Millis,
}

pub async fn issue_challenge(
    db: &impl Platform,
    challenge: &str,
    purpose: Purpose,
    account_id: Option<&AccountId>,
    life: Millis,
) -> Result<(), Fault> {
    let statements = vec![
        sql!(
            "INSERT INTO challenges VALUES (?1, ?2, ?3, ?4)",
            challenge,
            purpose,
            account_id,
            db.now() + life
        ),
        sql!("DELETE FROM challenges WHERE expires_at <= ?1", db.now()),
    ];
    db.transact(statements).await.map(drop)
}

pub async fn spend_challenge(
    db: &impl Platform,
    challenge: &str,
    purpose: Purpose,
) -> Result<Option<Challenge>, Fault> {
    let statement = sql!(
        "DELETE FROM challenges WHERE challenge = ?1 AND purpose = ?2 AND expires_at > ?3 RETURNING account_id",
        challenge,
        purpose,
        db.now(),
    );
    first(db, statement).await
}

pub async fn find(db: &impl Platform, passkey_id: &str) -> Result<Option<Registered>, Fault> {
    let query = sql!(
        "SELECT passkey_id, public_key, counter, account_id, is_banned
         FROM passkeys CROSS JOIN accounts USING (account_id) WHERE passkey_id = ?1",
        passkey_id,
    );
    first(db, query).await
}

pub async fn of_account(
    db: &impl Platform,
    account_id: &AccountId,
) -> Result<Vec<ListedPasskey>, Fault> {
    let query = sql!(
        "SELECT passkey_id, created_at AS created_at_ms, used_at AS used_at_ms
         FROM passkeys WHERE account_id = ?1 ORDER BY created_at",
        account_id,
    );
    all(db, query).await
}

pub async fn add(
    db: &impl Platform,
    account_id: &AccountId,
    passkey: &Passkey,
) -> Result<(), Fault> {
    db.query(insert(db, account_id, passkey)).await.map(drop)
}

pub(super) fn insert(db: &impl Platform, account_id: &AccountId, passkey: &Passkey) -> Statement {
    let Passkey { passkey_id, public_key, counter } = passkey;
    sql!(
        "INSERT INTO passkeys VALUES (?1, ?2, ?3, ?4, ?5, ?5)",
        passkey_id,
        account_id,
        public_key,
        counter,
        db.now()
    )
}

/// An account's last passkey stays.
pub fn remove(account_id: &AccountId, passkey_id: &str) -> Statement {
    sql!(
        "DELETE FROM passkeys WHERE account_id = ?1 AND passkey_id = ?2
           AND (SELECT count(*) FROM passkeys WHERE account_id = ?1) > 1",
        account_id,
        passkey_id,
    )
}
