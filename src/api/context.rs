//! One call on its way through the Worker: who makes it, and how it reaches the objects.

use std::cell::RefCell;

use serde::Serialize;
use url::Position;

use super::answer::{Answer, Empty, Guide, Refused, Reply};
use super::objects::{self, FromMatch, Voice};
use super::tools::{Common, Options};
use super::{ApiError, Request, limits};
use crate::arena::Patience;
use crate::arena::lobby::{self, Standing};
use crate::arena::ring::{Ask, Call, Order, Ring};
use crate::game::{AgentId, MatchId, Millis};
use crate::league::credentials::{Caller, Denial, FighterKey, Hash, Identity, Revocation, Session};
use crate::platform::{Address, Fault, Platform};
use crate::runtime::wire::{self, ToMatch};
use crate::store::fighters::{self, Fighter, Status};
use crate::store::{matches, sessions};

const LONGEST_WAIT: Millis = Millis::seconds(20);

pub struct Context<'a, P> {
    pub platform: &'a P,
    pub request: &'a Request<'a>,
    /// Set only for a call over MCP.
    pub mcp: Option<&'a crate::mcp::Context<'a>>,
    pub common: Common,
    pub options: Options,
    pub registration_code: Option<String>,
    pub warning: Option<String>,
    /// The database's word on the caller, once it has been asked.
    vouched: RefCell<Option<Identity>>,
}

/// The hash of what the caller authorises with.
enum Credential {
    Key(Hash),
    Session(Hash),
}

impl<'a, P: Platform> Context<'a, P> {
    pub fn new(
        platform: &'a P,
        request: &'a Request<'a>,
        mcp: Option<&'a crate::mcp::Context<'a>>,
    ) -> Self {
        let (common, options, registration_code) = Default::default();
        Self {
            platform,
            request,
            mcp,
            common,
            options,
            registration_code,
            warning: None,
            vouched: RefCell::default(),
        }
    }

    pub fn answer(&self, body: impl Serialize, guide: Guide) -> Reply {
        Answer::new(None, body, self.warning.as_deref(), guide).into_reply()
    }

    pub fn refuse(&self, refused: Refused, guide: Guide) -> Reply {
        Answer::new(Some(refused), Empty {}, self.warning.as_deref(), guide).into_reply()
    }

    pub fn origin(&self) -> String {
        let url = self.request.url;
        [url.scheme(), "://", &url[Position::BeforeHost..Position::AfterPort]].concat()
    }

    /// A wait as asked for, within the server's limits and what is left of a batch's.
    pub fn wait(&self, asked_ms: i64, shortest: Millis) -> Patience {
        let budget = self.mcp.and_then(|mcp| mcp.wait_budget_ms).map_or(LONGEST_WAIT, Millis);
        let timeout = Millis(asked_ms.max(0) as u64).clamp(shortest, LONGEST_WAIT).min(budget);
        Patience { timeout, until: self.platform.now() + timeout }
    }

    pub fn session(&self) -> Option<Session> {
        Session::parse(&self.mcp?.session()?)
    }

    pub fn claimed(&self) -> Result<Option<AgentId>, ApiError> {
        let parse = |id: &String| {
            AgentId::parse(id)
                .ok_or_else(|| ApiError::argument("agent_id", format!("must be {}", AgentId::RULE)))
        };
        self.common.agent_id.as_ref().map(parse).transpose()
    }

    /// The caller's fighter, from the database. `None` for a caller with no credential that counts.
    pub async fn fighter(&self) -> Result<Option<Fighter>, ApiError> {
        let Some(credential) = self.credential()? else { return Ok(None) };
        match (fighters::holder_of(self.platform, credential.hash()).await?, credential) {
            (None, Credential::Key(_)) => Err(ApiError::wrong_key()),
            (None, Credential::Session(_)) => Ok(None),
            (Some(fighter), _) if fighter.status == Status::Banned => Err(ApiError::new(
                403,
                "banned",
                "The operator of this arena has banned this fighter.",
            )),
            (Some(fighter), _) if self.claimed()?.is_some_and(|id| id != fighter.agent_id) => {
                Err(ApiError::wrong_agent())
            }
            (Some(fighter), _) => {
                self.vouched.replace(Some(fighter.identity()));
                Ok(Some(fighter))
            }
        }
    }

    pub async fn require_fighter(&self) -> Result<Fighter, ApiError> {
        self.fighter().await?.ok_or_else(ApiError::key_required)
    }

    /// Binds the call's session, if it has one, so that later calls in it need no key.
    pub async fn bind_session(&self, identity: &Identity) -> Result<Option<Session>, Fault> {
        let Some(session) = self.session() else { return Ok(None) };
        if sessions::is_bound(self.platform, &session.hash, identity).await? {
            return Ok(Some(session));
        }
        if limits::SESSIONS.draw(self, Some(&identity.agent_id)).await?.is_some() {
            return Ok(None);
        }
        if let Some(former) = sessions::bind(self.platform, &session.hash, identity).await? {
            revoke(self.platform, former, Revocation::Session(session.hash.clone())).await?;
        }
        Ok(Some(session))
    }

    /// Where the caller stands in the Lobby, after the request that `request` makes for it.
    pub async fn standing(
        &self,
        request: impl Fn(Caller) -> lobby::Request,
    ) -> Result<Standing, ApiError> {
        let send = async |caller: Option<Caller>| match wire::ask_lobby(
            self.platform,
            &request(caller.ok_or_else(ApiError::key_required)?),
        )
        .await?
        {
            lobby::Reply::Denied(denial) => Ok(Err(denial)),
            lobby::Reply::Standing(standing) => Ok(Ok(*standing)),
            _ => Err(unexpected()),
        };
        self.as_caller(send).await
    }

    /// One hop, when the match knows the credential. A caller with none is a spectator.
    pub async fn ask_match(&self, match_id: &MatchId, ask: Ask) -> Result<FromMatch, ApiError> {
        let send = async |caller: Option<Caller>| {
            if caller.is_none() && (matches!(ask, Ask::Act(_)) || self.common.agent_id.is_some()) {
                return Err(ApiError::key_required());
            }
            match self.call_match(match_id, Call { caller, ask: ask.clone() }).await? {
                FromMatch::Denied(denial) => Ok(Err(denial)),
                reply => Ok(Ok(reply)),
            }
        };
        self.as_caller(send).await
    }

    /// A match whose object has been wiped answers from its archive, through the same code.
    pub async fn call_match(&self, match_id: &MatchId, call: Call) -> Result<FromMatch, ApiError> {
        let digits = call.caller.as_ref().and_then(|caller| caller.credential.as_str().get(..8));
        let dice = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).unwrap_or(0);
        let voice = Voice { origin: self.origin(), warning: self.warning.clone(), dice };
        let message = ToMatch::Call((&call, &voice));
        match FromMatch::decode(
            wire::send(self.platform, Address::Match(match_id), &message).await?,
        )? {
            FromMatch::NotHere => Ok(match matches::find(self.platform, match_id).await? {
                Some(stored) => {
                    let ring = Ring::from_archive(stored.archive, stored.rating_effect);
                    objects::answer_at_once(ring, call, &voice, self.platform.now())
                }
                None => FromMatch::NotHere,
            }),
            reply => Ok(reply),
        }
    }

    /// Sends with the bare credential first. Only if the object does not know it is the database asked.
    async fn as_caller<T>(
        &self,
        send: impl AsyncFn(Option<Caller>) -> Result<Result<T, Denial>, ApiError>,
    ) -> Result<T, ApiError> {
        let (credential, claimed) = (self.credential()?, self.claimed()?);
        let caller = || {
            let (credential, vouched) =
                (credential.as_ref()?.hash().clone(), self.vouched.borrow().clone());
            Some(Caller { credential, vouched, claimed: claimed.clone() })
        };
        let mut reply = send(caller()).await?;
        if matches!(reply, Err(Denial::UnknownCredential)) {
            reply = send(self.fighter().await?.and_then(|_| caller())).await?;
        }
        reply.map_err(ApiError::from)
    }

    pub fn bearer(&self) -> Option<String> {
        let header = (self.request.header)("Authorization")?;
        let (scheme, token) = header.trim().split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().to_owned())
    }

    pub fn key(&self) -> Result<Option<FighterKey>, ApiError> {
        let sent = self.common.fighter_key.clone().or_else(|| self.bearer());
        sent.map(|key| FighterKey::parse(&key).ok_or_else(ApiError::wrong_key)).transpose()
    }

    fn credential(&self) -> Result<Option<Credential>, ApiError> {
        Ok(match self.key()? {
            Some(key) => Some(Credential::Key(key.hash())),
            None => self.session().map(|session| Credential::Session(session.hash)),
        })
    }
}

impl Credential {
    fn hash(&self) -> &Hash {
        let (Self::Key(hash) | Self::Session(hash)) = self;
        hash
    }
}

impl From<Denial> for ApiError {
    fn from(denial: Denial) -> Self {
        match denial {
            Denial::UnknownCredential => Self::wrong_key(),
            Denial::WrongAgent => Self::wrong_agent(),
        }
    }
}

/// Returns only when the Lobby and the fighter's matches have all dropped their copies.
pub async fn revoke(
    platform: &impl Platform,
    agent_id: AgentId,
    revocation: Revocation,
) -> Result<(), Fault> {
    let request = lobby::Request::Revoke(agent_id.clone(), revocation.clone());
    let lobby::Reply::Matches(matches) = wire::ask_lobby(platform, &request).await? else {
        return Err(unfitting());
    };
    let orders = matches
        .iter()
        .map(|id| wire::order(platform, id, Order::Revoke(agent_id.clone(), revocation.clone())));
    futures::future::try_join_all(orders).await.map(drop)
}

/// For a reply that does not fit its request, as when an object runs other code than the Worker.
pub fn unexpected() -> ApiError {
    unfitting().into()
}

fn unfitting() -> Fault {
    Fault::Broken("an object's reply did not fit the request".into())
}
