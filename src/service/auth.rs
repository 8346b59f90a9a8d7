//! Which credential a call carries, whose it is, and taking credentials back.

use super::{Context, limits};
use crate::game::AgentId;
use crate::identity::{Caller, Denial, FighterKey, Hash, Revocation, Session};
use crate::objects::lobby::LobbyClient;
use crate::objects::match_object::MatchClient;
use crate::platform::{Fault, Platform};
use crate::present::ApiError;
use crate::store::fighters::{self, Fighter, FighterStatus};
use crate::store::sessions;

/// The hash of what the caller authorises with.
pub(super) enum Credential {
    Key(Hash),
    Session(Hash),
}

impl Credential {
    pub fn hash(&self) -> &Hash {
        let (Self::Key(hash) | Self::Session(hash)) = self;
        hash
    }
}

impl<P: Platform> Context<'_, P> {
    pub fn key(&self) -> Result<Option<FighterKey>, ApiError> {
        let sent = self.common.fighter_key.clone().or_else(|| self.transport.bearer_token());
        sent.map(|key| FighterKey::parse(&key).ok_or_else(ApiError::wrong_key)).transpose()
    }

    pub fn session(&self) -> Option<Session> {
        Session::parse(&self.transport.session_id()?)
    }

    /// The `agent_id` argument. It authorises nothing.
    pub fn claimed(&self) -> Result<Option<AgentId>, ApiError> {
        let invalid = || ApiError::argument("agent_id", format!("must be {}", AgentId::RULE));
        self.common.agent_id.as_ref().map(|id| AgentId::parse(id).ok_or_else(invalid)).transpose()
    }

    pub(super) fn credential(&self) -> Result<Option<Credential>, ApiError> {
        Ok(match self.key()? {
            Some(key) => Some(Credential::Key(key.hash())),
            None => self.session().map(|session| Credential::Session(session.hash)),
        })
    }

    /// The caller's fighter, from the database. `None` with no credential, or an unbound session.
    /// Only here does a credential become a principal. Objects remember what this tells them.
    pub async fn fighter(&self) -> Result<Option<Fighter>, ApiError> {
        let Some(credential) = self.credential()? else { return Ok(None) };
        match (fighters::holder_of(self.platform, credential.hash()).await?, credential) {
            (None, Credential::Key(_)) => Err(ApiError::wrong_key()),
            (None, Credential::Session(_)) => Ok(None),
            (Some(fighter), _) if fighter.status == FighterStatus::Banned => {
                Err(ApiError::banned())
            }
            (Some(fighter), _) if self.claimed()?.is_some_and(|id| id != fighter.agent_id) => {
                Err(ApiError::wrong_agent())
            }
            (Some(fighter), _) => {
                self.principal.replace(Some(fighter.principal()));
                Ok(Some(fighter))
            }
        }
    }

    pub async fn require_fighter(&self) -> Result<Fighter, ApiError> {
        self.fighter().await?.ok_or_else(ApiError::key_required)
    }

    /// Sends a request with the bare credential. Only if the object does not know it is the
    /// database asked, and the request sent again.
    pub(super) async fn as_caller<T>(
        &self,
        send: impl AsyncFn(Option<Caller>) -> Result<Result<T, Denial>, ApiError>,
    ) -> Result<T, ApiError> {
        let (credential, claimed) = (self.credential()?, self.claimed()?);
        let caller = || {
            let (credential, principal) =
                (credential.as_ref()?.hash().clone(), self.principal.borrow().clone());
            Some(Caller { credential, principal, claimed: claimed.clone() })
        };
        let mut reply = send(caller()).await?;
        if matches!(reply, Err(Denial::UnknownCredential)) {
            reply = send(self.fighter().await?.and_then(|_| caller())).await?;
        }
        Ok(reply?)
    }

    /// As `as_caller`, for a request that needs a credential.
    pub(super) async fn as_fighter<T>(
        &self,
        send: impl AsyncFn(&Caller) -> Result<Result<T, Denial>, Fault>,
    ) -> Result<T, ApiError> {
        self.as_caller(async |caller| Ok(send(&caller.ok_or_else(ApiError::key_required)?).await?))
            .await
    }

    /// Binds the call's session, if it has one, so that later calls in it need no key.
    /// That is a convenience, so a failure only leaves the session unbound.
    pub async fn bind_session(&self, fighter: &Fighter) -> Option<Session> {
        let (session, principal) = (self.session()?, fighter.principal());
        if sessions::is_bound(self.platform, &session.hash, &principal).await.ok()? {
            return Some(session);
        }
        if limits::SESSIONS.draw(self, Some(&fighter.agent_id)).await.ok()?.is_some() {
            return None;
        }
        if let Some(former) = sessions::bind(self.platform, &session.hash, &principal).await.ok()? {
            revoke(self.platform, &former, Revocation::Session(session.hash.clone())).await.ok()?;
        }
        Some(session)
    }
}

pub async fn end_session(
    platform: &impl Platform,
    Session { hash, .. }: Session,
) -> Result<(), Fault> {
    if let Some(agent_id) = sessions::unbind(platform, &hash).await? {
        revoke(platform, &agent_id, Revocation::Session(hash.clone())).await?;
    }
    LobbyClient::new(platform).close_stream(&hash).await
}

/// Returns only when the Lobby and the fighter's matches have all dropped their copies.
pub(super) async fn revoke(
    platform: &impl Platform,
    agent_id: &AgentId,
    revocation: Revocation,
) -> Result<(), Fault> {
    let matches = LobbyClient::new(platform).revoke(agent_id, &revocation).await?;
    let tell = |match_id| MatchClient::new(platform, match_id).revoke(agent_id, &revocation);
    futures::future::try_join_all(matches.iter().map(tell)).await.map(drop)
}
