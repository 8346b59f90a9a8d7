//! How an object works out which fighter is calling. The Lobby and a match do it the same way.

use serde::{Deserialize, Serialize};

use super::Hash;
use crate::game::{AgentId, Millis};

/// The fighter that a credential belongs to, according to the database.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Principal {
    pub agent_id: AgentId,
    /// Goes up with each new key, ban and deletion.
    pub key_epoch: u32,
    /// `None` for a key.
    pub pass: Option<Pass>,
}

/// The terms of a credential that stands in for a key: a session, a sign-in or an access token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pass {
    /// Goes up each time that one of the fighter's passes ends.
    pub epoch: u32,
    pub expires_at: Option<Millis>,
}

/// Who a call says it is from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caller {
    pub credential: Hash,
    /// Set once the Worker has looked the credential up in the database.
    pub principal: Option<Principal>,
    /// The `agent_id` argument, which must agree with the credential.
    pub claimed: Option<AgentId>,
}

/// Why an object will not serve a caller.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Denial {
    UnknownCredential,
    /// The credential is another fighter's than the one claimed.
    WrongAgent,
}

/// The keyrings that one object holds.
pub trait Keyrings {
    fn holder_of(&self, credential: &Hash, now: Millis) -> Option<&AgentId>;

    /// As `Keyring::learn`. A fighter who has no keyring here passes, and is not remembered.
    fn learn(&mut self, credential: &Hash, principal: &Principal, now: Millis) -> bool;
}

impl Caller {
    pub fn identify(&self, keyrings: &mut impl Keyrings, now: Millis) -> Result<AgentId, Denial> {
        let holder = match &self.principal {
            Some(principal) => {
                keyrings.learn(&self.credential, principal, now).then_some(&principal.agent_id)
            }
            None => keyrings.holder_of(&self.credential, now),
        };
        let agent_id = holder.ok_or(Denial::UnknownCredential)?;
        match &self.claimed {
            Some(claimed) if claimed != agent_id => Err(Denial::WrongAgent),
            _ => Ok(agent_id.clone()),
        }
    }
}
