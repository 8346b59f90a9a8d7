//! One client of a fighter: how it sends its calls, and how it loses its credentials.
//! Every reply is checked against the revocations that the arena has acknowledged.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::game::Millis;
use crate::platform::Platform;
use crate::sim::{Agent, Called, World};

pub const OPERATOR_SECRET: &str = "the-operator-of-the-fault-simulation";
const REFUSALS: [&str; 3] = ["fighter_key_required", "invalid_fighter_key", "banned"];

#[derive(Clone, Copy, PartialEq)]
pub enum Protocol {
    Rest,
    ModernMcp,
    /// Sends its key only to join, or when the session alone has been refused.
    LegacyMcp,
}

/// What has been done to one fighter's credentials. All its clients share this.
#[derive(Default)]
pub struct Credentials {
    pub key: String,
    /// Keys that may be refused, as somebody has at least tried to revoke them.
    in_doubt: BTreeSet<String>,
    /// Keys and sessions that must be refused.
    revoked: BTreeSet<String>,
    is_banned: bool,
    was_ever_banned: bool,
    pub deleted_at: Option<Millis>,
    /// How often each kind of revocation was acknowledged.
    pub revocations: BTreeMap<&'static str, usize>,
}

impl Credentials {
    pub fn has_changed_key(&self) -> bool {
        !self.in_doubt.is_empty()
    }
}

pub struct Client<'a> {
    pub world: World,
    pub agent: Agent,
    pub agent_id: String,
    pub protocol: Protocol,
    pub credentials: &'a RefCell<Credentials>,
}

impl Client<'_> {
    /// `None` once the fighter is out of this client's reach.
    pub async fn call(&mut self, tool: &str, arguments: &Value) -> Result<Option<Called>, String> {
        if self.protocol == Protocol::LegacyMcp && self.agent.session().is_none() {
            self.agent.open_session().await;
        }
        if self.protocol == Protocol::LegacyMcp && tool != "join_match" {
            let called = self.send(None, tool, arguments).await?;
            if !is_refused(&called) {
                return Ok(Some(called));
            }
        }
        loop {
            let called = self.send(self.agent.key.clone(), tool, arguments).await?;
            if !is_refused(&called) {
                return Ok(Some(called));
            }
            let newest = Some(self.credentials.borrow().key.clone());
            if std::mem::replace(&mut self.agent.key, newest.clone()) == newest {
                return Ok(None);
            }
        }
    }

    pub async fn rotate_key(&mut self, here: &Value) -> Result<(), String> {
        let (old, path) = (self.doubt_key(), format!("/api/fighters/{}/key", self.agent_id));
        let secret = self.world.random().map(const_hex::encode).unwrap_or_default();
        let (mut owner, body) = (self.agent.clone(), json!({ "idempotency_key": secret }));
        if until_served(&mut owner, "POST", &path, body).await != 200 {
            return Ok(());
        }
        self.credentials.borrow_mut().key = owner.key.unwrap_or_default();
        self.acknowledged("rotation", old);
        self.try_old_credentials(here).await
    }

    pub async fn end_session(&mut self, here: &Value) -> Result<(), String> {
        let Some(session) = self.agent.session().map(String::from) else { return Ok(()) };
        until_served(&mut self.agent, "DELETE", "/mcp", json!({})).await;
        self.acknowledged("session", session);
        self.try_old_credentials(here).await?;
        self.agent.open_session().await;
        Ok(())
    }

    pub async fn delete_fighter(&mut self, here: &Value) -> Result<(), String> {
        self.doubt_key();
        let path = format!("/api/fighters/{}", self.agent_id);
        if until_served(&mut self.agent, "DELETE", &path, json!({})).await == 200 {
            self.credentials.borrow_mut().deleted_at = Some(self.world.now());
            self.count("deletion");
        }
        self.try_old_credentials(here).await
    }

    /// Once for each fighter, so that two clients' bans cannot overlap.
    pub async fn get_banned_for_a_while(&mut self, here: &Value) -> Result<(), String> {
        if std::mem::replace(&mut self.credentials.borrow_mut().was_ever_banned, true) {
            return Ok(());
        }
        let mut operator = Agent::new(&self.world);
        operator.key = Some(OPERATOR_SECRET.into());
        let path = format!("/api/operator/fighters/{}/ban", self.agent_id);
        if until_served(&mut operator, "POST", &path, json!({})).await == 200 {
            self.credentials.borrow_mut().is_banned = true;
            self.count("ban");
            self.try_old_credentials(here).await?;
            self.credentials.borrow_mut().is_banned = false;
            until_served(&mut operator, "DELETE", &path, json!({})).await;
        }
        Ok(())
    }

    /// Sends one call with `key`, or with the session alone.
    async fn send(
        &self,
        key: Option<String>,
        tool: &str,
        arguments: &Value,
    ) -> Result<Called, String> {
        let credential = key.as_deref().or(self.agent.session()).unwrap_or_default();
        let is_revoked = || {
            let known = self.credentials.borrow();
            known.is_banned || known.deleted_at.is_some() || known.revoked.contains(credential)
        };
        // With its id, a caller whose session is gone is refused, and not made a new fighter.
        let (mut agent, mut arguments, was_revoked) =
            (self.agent.clone(), arguments.clone(), is_revoked());
        if let Some(fields) = arguments.as_object_mut() {
            fields.insert("agent_id".into(), self.agent_id.clone().into());
        }
        agent.key = key.clone();
        let called = match self.protocol {
            Protocol::Rest => agent.call(tool, arguments).await,
            Protocol::ModernMcp | Protocol::LegacyMcp => agent.call_over_mcp(tool, arguments).await,
        };
        let known = self.credentials.borrow();
        let may_be_refused =
            key.is_none() || known.was_ever_banned || known.in_doubt.contains(credential);
        match is_refused(&called) {
            true if !may_be_refused => Err(format!("{tool} refused a good key: {called:?}")),
            false if was_revoked && is_revoked() && called.status != 503 => {
                Err(format!("{tool} took the revoked credential {credential}: {called:?}"))
            }
            _ => Ok(called),
        }
    }

    /// In the Lobby, and in the match that `here` names.
    async fn try_old_credentials(&self, here: &Value) -> Result<(), String> {
        let session = self.agent.session().map(|_| None);
        for key in [self.agent.key.clone()].into_iter().chain(session) {
            self.send(key.clone(), "query_my_next_match", &json!({})).await?;
            self.send(key, "query_match_state", here).await?;
        }
        Ok(())
    }

    fn doubt_key(&self) -> String {
        let key = self.agent.key.clone().unwrap_or_default();
        self.credentials.borrow_mut().in_doubt.insert(key.clone());
        key
    }

    fn acknowledged(&self, kind: &'static str, credential: String) {
        self.credentials.borrow_mut().revoked.insert(credential);
        self.count(kind);
    }

    fn count(&self, kind: &'static str) {
        *self.credentials.borrow_mut().revocations.entry(kind).or_default() += 1;
    }
}

fn is_refused(called: &Called) -> bool {
    called.body.get("error").and_then(Value::as_str).is_some_and(|error| REFUSALS.contains(&error))
}

/// Gives the status.
async fn until_served(agent: &mut Agent, method: &str, path: &str, body: Value) -> u16 {
    loop {
        match agent.request(method, path, body.clone()).await.status {
            503 => continue,
            status => return status,
        }
    }
}
