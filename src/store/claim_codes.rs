//! The codes in claim links. `fighters::of_claim_code` reads one, and `accounts::adopt` spends it.

use super::fighters::Fighter;
use super::sql;
use crate::game::Millis;
use crate::identity::Hash;
use crate::platform::{Fault, Platform};

pub async fn issue(
    db: &impl Platform,
    code: &Hash,
    fighter: &Fighter,
    expires_at: Millis,
) -> Result<(), Fault> {
    let Fighter { agent_id, key_epoch, .. } = fighter;
    let statements = vec![
        sql!(
            "INSERT INTO claim_codes VALUES (?1, ?2, ?3, ?4)",
            code,
            agent_id,
            key_epoch,
            expires_at
        ),
        sql!("DELETE FROM claim_codes WHERE expires_at <= ?1", db.now()),
    ];
    db.transact(statements).await.map(drop)
}
