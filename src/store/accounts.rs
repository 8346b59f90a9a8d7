//! Accounts, and which fighters they own.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::fighters::Fighter;
use super::{connections, first, first_of, flag, passes, passkeys, sign_ins, sql};
use crate::game::{AgentId, Corner, Pair};
use crate::identity::{AccountId, Hash};
use crate::platform::{Fault, Passkey, Platform, Statement, retrying};

/// Signing out tells the objects of each, and Cloudflare allows a request 1,000 calls.
pub const MOST_FIGHTERS: usize = 25;

#[derive(Deserialize)]
pub struct Found {
    pub account_id: AccountId,
    #[serde(deserialize_with = "flag")]
    pub is_banned: bool,
}

/// All that lets someone into an account that is new, or newly recovered.
pub struct Access {
    pub passkey: Passkey,
    pub recovery_hash: Hash,
    pub sign_in_hash: Hash,
}

pub async fn create(
    db: &impl Platform,
    account_id: &AccountId,
    access: &Access,
    has_invitation: bool,
) -> Result<(), Fault> {
    let statements = vec![
        sql!(
            "INSERT INTO accounts (account_id, recovery_hash, has_invitation, created_at) VALUES (?1, ?2, ?3, ?4)",
            account_id,
            access.recovery_hash,
            u8::from(has_invitation),
            db.now(),
        ),
        passkeys::insert(db, account_id, &access.passkey),
        sign_ins::insert(db, account_id, &access.sign_in_hash),
    ];
    db.transact(statements).await.map(drop)
}

pub async fn by_recovery_code(db: &impl Platform, code: &Hash) -> Result<Option<Found>, Fault> {
    first(db, sql!("SELECT account_id, is_banned FROM accounts WHERE recovery_hash = ?1", code))
        .await
}

/// Replaces every way into the account. Of two recoveries with one code, the second finds no
/// `recovery_hash` to set, which aborts it.
pub fn recover(
    db: &impl Platform,
    account_id: &AccountId,
    old_code: &Hash,
    access: &Access,
) -> Vec<Statement> {
    let mut statements = vec![
        sql!(
            "UPDATE accounts SET recovery_hash = iif(recovery_hash IN (?2, ?3), ?3, NULL) WHERE account_id = ?1",
            account_id,
            old_code,
            access.recovery_hash,
        ),
        sql!("DELETE FROM passkeys WHERE account_id = ?1", account_id),
        passkeys::insert(db, account_id, &access.passkey),
        sign_ins::insert(db, account_id, &access.sign_in_hash),
    ];
    statements.extend(sign_ins::end_others(db, account_id, &access.sign_in_hash));
    statements
}

pub async fn replace_recovery_code(
    db: &impl Platform,
    account_id: &AccountId,
    code: &Hash,
) -> Result<(), Fault> {
    let update =
        || sql!("UPDATE accounts SET recovery_hash = ?2 WHERE account_id = ?1", account_id, code);
    retrying(db, async || db.query(update()).await).await.map(drop)
}

/// Whether the signed-in account's registration code still covered a fighter.
pub async fn spend_invitation(db: &impl Platform, sign_in: &Hash) -> Result<bool, Fault> {
    let statement = sql!(
        "UPDATE accounts SET has_invitation = 0
         WHERE account_id = (SELECT account_id FROM sign_ins WHERE sign_in_hash = ?1) AND has_invitation RETURNING 1",
        sign_in,
    );
    Ok(first::<IgnoredAny>(db, statement).await?.is_some())
}

/// Whether the fighter is now the account's. It is not if it has changed hands or keys since it was
/// read, or the account has filled up or been banned.
pub async fn adopt(
    db: &impl Platform,
    account_id: &AccountId,
    fighter: &Fighter,
) -> Result<bool, Fault> {
    let adopt = async || {
        let statements = vec![
            sql!(
                "UPDATE fighters SET account_id = ?1
                 WHERE agent_id = ?2 AND key_epoch = ?3 AND coalesce(account_id, ?1) = ?1
                   AND EXISTS (SELECT 1 FROM accounts WHERE account_id = ?1 AND NOT is_banned)
                   AND (SELECT count(*) FROM fighters
                        WHERE account_id = ?1 AND status IN ('active', 'banned') AND agent_id != ?2) < ?4
                 RETURNING 1",
                account_id, fighter.agent_id, fighter.key_epoch, MOST_FIGHTERS,
            ),
            sql!(
                "DELETE FROM claim_codes
                 WHERE agent_id = (SELECT agent_id FROM fighters WHERE agent_id = ?1 AND account_id IS NOT NULL)",
                fighter.agent_id,
            ),
        ];
        first_of::<IgnoredAny>(db, statements).await
    };
    Ok(retrying(db, adopt).await?.is_some())
}

/// A deleted fighter counts, so that deleting it does not shield its account from a ban.
pub async fn owner_of(db: &impl Platform, agent_id: &AgentId) -> Result<Option<AccountId>, Fault> {
    let query = sql!(
        "SELECT account_id, is_banned FROM fighters CROSS JOIN accounts USING (account_id) WHERE agent_id = ?1",
        agent_id,
    );
    Ok(first::<Found>(db, query).await?.map(|found| found.account_id))
}

/// Whether one account has both fighters, or had when they were deleted.
pub(super) async fn owns_both(db: &impl Platform, fighters: &Pair<Corner>) -> Result<bool, Fault> {
    let query = sql!(
        "SELECT 1 FROM fighters AS a, fighters AS b WHERE a.agent_id = ?1 AND b.agent_id = ?2 AND a.account_id = b.account_id",
        fighters.a.agent_id,
        fighters.b.agent_id,
    );
    Ok(first::<IgnoredAny>(db, query).await?.is_some())
}

pub async fn set_banned(
    db: &impl Platform,
    account_id: &AccountId,
    is_banned: bool,
) -> Result<(), Fault> {
    let statement = sql!(
        "UPDATE accounts SET is_banned = ?2 WHERE account_id = ?1",
        account_id,
        u8::from(is_banned)
    );
    db.query(statement).await.map(drop)
}

/// Takes a fighter out of its account, and ends its connections. The cause is the fighter's id.
pub fn release(db: &impl Platform, agent_id: &AgentId) -> Vec<Statement> {
    let mut statements = vec![
        passes::note!(
            db,
            agent_id,
            "fighters WHERE agent_id = ?1 AND account_id IS NOT NULL AND status != 'deleted'"
        ),
        sql!(
            "UPDATE fighters SET account_id = NULL WHERE agent_id = ?1 AND account_id IS NOT NULL AND status != 'deleted'",
            agent_id
        ),
    ];
    statements.extend(connections::delete_all(agent_id));
    statements
}

/// For an account whose fighters are deleted. One that has joined it since is left unclaimed.
pub async fn delete(db: &impl Platform, account_id: &AccountId) -> Result<(), Fault> {
    let statements = [
        "UPDATE fighters SET account_id = NULL WHERE account_id = ?1 AND status IN ('active', 'banned')",
        "DELETE FROM passkeys WHERE account_id = ?1",
        "DELETE FROM sign_ins WHERE account_id = ?1",
        "DELETE FROM accounts WHERE account_id = ?1",
    ];
    let delete = async || db.transact(statements.map(|it| sql!(it, account_id)).into()).await;
    retrying(db, delete).await.map(drop)
}
