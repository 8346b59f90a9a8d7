//! Stands in for the two JavaScript libraries, so that what Rust decides around them can be tested.
//! It signs nothing: a credential is `{id, challenge}`, and consent gives a token at once.

use serde_json::{Value, json};

use super::World;
use crate::game::Millis;
use crate::identity::Hash;
use crate::platform::{Ceremony, Fault, LibraryCall, Platform, Statement};
use crate::store::connections::READ_RECORD;

pub const TOKEN_LIFE: Millis = Millis::days(1);

pub(super) async fn answer(world: &World, call: &LibraryCall<'_>) -> Result<Option<Value>, Fault> {
    let record_of = |token: &str| Hash::of("record", token);
    Ok(match call {
        LibraryCall::VerifyNewPasskey { ceremony } => {
            signer(ceremony).map(|id| json!({ "passkey_id": id, "public_key": "", "counter": 0 }))
        }
        LibraryCall::VerifyPasskey { ceremony, passkey } => {
            signer(ceremony).map(|_| json!(passkey.counter + 1))
        }
        LibraryCall::Describe { query, .. } => Some(json!({
            "client_name": query, "redirect_host": "client.test", "is_local": false, "deny_url": "",
        })),
        LibraryCall::Approve { connection_id, .. } => {
            let token = const_hex::encode(world.random()?);
            let expires_at = world.now() + TOKEN_LIFE;
            let value = json!({ "connection_id": connection_id, "expires_at": expires_at });
            let record = json!({
                "name": record_of(&token), "value": value.to_string(),
                "connection_id": connection_id, "expires_at": expires_at,
            });
            Some(json!({ "redirect_to": token, "writes": [record] }))
        }
        LibraryCall::Validate { token, .. } => {
            let params = vec![json!(record_of(token)), json!(world.now())];
            let rows: Value = world.query(Statement { sql: READ_RECORD, params }).await?.parse()?;
            rows.pointer("/0/value").and_then(Value::as_str).map(str::parse).transpose()?
        }
        LibraryCall::Serve { .. } => None,
    })
}

fn signer<'a>(Ceremony { credential, challenge, .. }: &Ceremony<'a>) -> Option<&'a Value> {
    credential.get("id").filter(|_| credential.get("challenge") == Some(&json!(challenge)))
}
