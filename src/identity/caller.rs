//! How an object works out which fighter is calling. The Lobby and a match do it the same way.

use serde::{Deserialize, Serialize};

use super::Hash;
use crate::game::AgentId;

/// The fighter that a credential belongs to, according to the database.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Principal {
    pub agent_id: AgentId,
    /// Goes up with each new key, ban and deletion.
    pub key_epoch: u32,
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
    fn holder_of(&self, credential: &Hash) -> Option<&AgentId>;

    /// As `Keyring::learn`. A fighter who has no keyring here passes, and is not remembered.
    fn learn(&mut self, credential: &Hash, principal: &Principal) -> bool;
}

impl Caller {
    pub fn identify(&self, keyrings: &mut impl Keyrings) -> Result<AgentId, Denial> {
        let holder = match &self.principal {
            Some(principal) => {
                keyrings.learn(&self.credential, principal).then_some(&principal.agent_id)
            }
            None => keyrings.holder_of(&self.credential),
        };
        let agent_id = holder.ok_or(Denial::UnknownCredential)?;
        match &self.claimed {
            Some(claimed) if claimed != agent_id => Err(Denial::WrongAgent),
            _ => Ok(agent_id.clone()),
        }
    }
}
