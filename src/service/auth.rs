//! Which credential a call carries, whose it is, and taking credentials back.

use futures::future::try_join_all;

use super::Context;
use super::accounts;
use super::accounts::connections::{self, AccessToken};
use crate::game::AgentId;
use crate::identity::{Caller, Denial, FighterKey, Hash, Pass, Revocation};
use crate::objects::lobby::LobbyClient;
use crate::objects::match_object::MatchClient;
use crate::platform::{Fault, Platform, Statement};
use crate::present::ApiError;
use crate::store::fighters::{self, Fighter, FighterStatus};
use crate::store::passes::{self, Untold};

/// What the caller authorises with, and the hash by which objects know it. All but a key are passes.
pub(super) enum Credential<'a> {
    Key(Hash),
    Session(Hash),
    /// A browser's, for the one of its account's fighters that the call names.
    SignIn(Hash, AgentId),
    Token(Hash, &'a AccessToken),
}

impl Credential<'_> {
    pub fn hash(&self) -> &Hash {
        let (Self::Key(hash) | Self::Session(hash) | Self::SignIn(hash, _) | Self::Token(hash, _)) =
            self;
        hash
    }
}

impl<P: Platform> Context<'_, P> {
    /// Whether the call comes with an account's authority, from a browser or a connected client.
    pub fn is_signed_in(&self) -> bool {
        self.transport.access_token().is_some() || self.sign_in().is_some()
    }

    /// A signed-in call has none, whatever its arguments say.
    pub fn key(&self) -> Result<Option<FighterKey>, ApiError> {
        let bearer = self.transport.bearer_token();
        if self.transport.access_token().is_some()
            || accounts::sign_in_of(bearer.as_deref()).is_some()
        {
            return Ok(None);
        }
        let sent = self.common.fighter_key.clone().or(bearer);
        sent.map(|key| FighterKey::parse(&key).ok_or_else(ApiError::wrong_key)).transpose()
    }

    /// The `agent_id` argument. It authorises nothing.
    pub fn claimed(&self) -> Result<Option<AgentId>, ApiError> {
        let invalid = || ApiError::argument("agent_id", format!("must be {}", AgentId::RULE));
        self.common.agent_id.as_ref().map(|id| AgentId::parse(id).ok_or_else(invalid)).transpose()
    }

    pub(super) fn credential(&self) -> Result<Option<Credential<'_>>, ApiError> {
        Ok(if let Some(token) = self.transport.access_token() {
            Some(Credential::Token(token.hash(&self.transport.origin()), token))
        } else if let Some(key) = self.key()? {
            Some(Credential::Key(key.hash()))
        } else if let Some(sign_in) = self.sign_in() {
            let missing =
                || ApiError::argument("agent_id", "is missing; name one of your fighters");
            let agent_id = self.claimed()?.ok_or_else(missing)?;
            Some(Credential::SignIn(Hash::of(sign_in.as_str(), agent_id.as_str()), agent_id))
        } else {
            self.session().map(|session| Credential::Session(session.hash))
        })
    }

    /// The caller's fighter, from the database. `None` with no credential, or an unbound session.
    /// A call asks only once, so it can ask early, alongside another trip.
    pub async fn fighter(&self) -> Result<Option<Fighter>, ApiError> {
        if let Some(fighter) = self.fighter.get() {
            return Ok(fighter.clone());
        }
        let fighter = self.look_up_fighter().await?;
        Ok(self.fighter.get_or_init(|| fighter).clone())
    }

    /// Only here does a credential become a principal. Objects remember what this tells them.
    async fn look_up_fighter(&self) -> Result<Option<Fighter>, ApiError> {
        let Some(credential) = self.credential()? else { return Ok(None) };
        let (fighter, expires_at) = match &credential {
            Credential::Key(hash) => {
                let holder = fighters::holder_of(self.platform, hash).await?;
                (holder.ok_or_else(ApiError::wrong_key)?, None)
            }
            Credential::Session(hash) => match fighters::holder_of(self.platform, hash).await? {
                Some(fighter) => (fighter, None),
                None => return Ok(None),
            },
            Credential::SignIn(_, agent_id) => {
                let account = self.account().await?;
                let fighter = accounts::fighter(self.platform, &account, agent_id).await?;
                (fighter, Some(account.expires_at))
            }
            Credential::Token(_, token) => {
                connections::holder_of(self, token).await.map(|(it, end)| (it, Some(end)))?
            }
        };
        let fighter = unless_banned(fighter)?;
        if self.claimed()?.is_some_and(|id| id != fighter.agent_id) {
            return Err(ApiError::wrong_agent());
        }
        let pass = Some(Pass { epoch: fighter.pass_epoch, expires_at });
        let pass = pass.filter(|_| !matches!(credential, Credential::Key(_)));
        self.principal.replace(Some(fighter.principal(pass)));
        Ok(Some(fighter))
    }

    pub async fn require_fighter(&self) -> Result<Fighter, ApiError> {
        self.fighter().await?.ok_or_else(ApiError::key_required)
    }

    /// The call's own pass, if it has been looked up and found to be this fighter's.
    pub(super) fn pass_of(&self, agent_id: &AgentId) -> Option<(Hash, Pass)> {
        let pass = self.principal.borrow().as_ref().filter(|it| it.agent_id == *agent_id)?.pass?;
        Some((self.credential().ok()??.hash().clone(), pass))
    }

    /// Sends a request with the bare credential. Only if the object does not know it is the
    /// database asked, and the request sent again.
    pub(super) async fn as_caller<T, E: From<ApiError>>(
        &self,
        send: impl AsyncFn(Option<Caller>) -> Result<Result<T, Denial>, E>,
    ) -> Result<T, E> {
        let (credential, claimed) = (self.credential()?, self.claimed()?);
        let caller = || {
            let (credential, principal) =
                (credential.as_ref()?.hash().clone(), self.principal.borrow().clone());
            Some(Caller { credential, principal, claimed: claimed.clone() })
        };
        let mut reply = send(caller()).await?;
        if matches!(reply, Err(Denial::UnknownCredential)) {
            reply = send(self.look_up_fighter().await?.and_then(|_| caller())).await?;
        }
        if let (Some(Credential::Token(_, token)), Ok(_)) = (&credential, &reply) {
            token.is_good.set(Some(true));
        }
        Ok(reply.map_err(ApiError::from)?)
    }

    /// As `as_caller`, for a request that needs a credential.
    pub(super) async fn as_fighter<T>(
        &self,
        send: impl AsyncFn(&Caller) -> Result<Result<T, Denial>, Fault>,
    ) -> Result<T, ApiError> {
        self.as_caller(async |caller| Ok(send(&caller.ok_or_else(ApiError::key_required)?).await?))
            .await
    }
}

pub(super) fn unless_banned(fighter: Fighter) -> Result<Fighter, ApiError> {
    if fighter.status == FighterStatus::Banned { Err(ApiError::banned()) } else { Ok(fighter) }
}

/// Runs `ending`, and returns only when no object remembers what it ended. After a failure, a repeat
/// with the same `cause` finishes the work. Gives whether there was anyone to tell.
pub(super) async fn end_passes(
    platform: &impl Platform,
    cause: &str,
    ending: Vec<Statement>,
    session: Option<&Hash>,
) -> Result<bool, Fault> {
    let untold = passes::end(platform, cause, ending).await?;
    tell_of_ended_passes(platform, cause, &untold, session).await.map(|()| !untold.is_empty())
}

pub(super) async fn tell_of_ended_passes(
    platform: &impl Platform,
    cause: &str,
    untold: &[Untold],
    session: Option<&Hash>,
) -> Result<(), Fault> {
    if untold.is_empty() {
        return Ok(());
    }
    let ended = |epoch| Revocation::PassesBefore { epoch, session: session.cloned() };
    try_join_all(untold.iter().map(|it| revoke(platform, &it.agent_id, ended(it.pass_epoch))))
        .await?;
    passes::told(platform, cause).await
}

/// Returns only when the Lobby and the fighter's matches have all dropped their copies.
pub(super) async fn revoke(
    platform: &impl Platform,
    agent_id: &AgentId,
    revocation: Revocation,
) -> Result<(), Fault> {
    let matches = LobbyClient::new(platform).revoke(agent_id, &revocation).await?;
    let tell = |match_id| MatchClient::new(platform, match_id).revoke(agent_id, &revocation);
    try_join_all(matches.iter().map(tell)).await.map(drop)
}
