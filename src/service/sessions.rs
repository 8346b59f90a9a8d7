//! Legacy MCP sessions. One stands in for a key only while it has served one fighter, because a chat
//! app may put several conversations in one session.

use super::auth::{Credential, end_passes};
use super::{Context, limits};
use crate::game::text::folded;
use crate::identity::Session;
use crate::objects::lobby::LobbyClient;
use crate::platform::{Fault, Platform};
use crate::present::ApiError;
use crate::store::fighters::Fighter;
use crate::store::sessions::{self, Binding};

impl<P: Platform> Context<'_, P> {
    pub fn session(&self) -> Option<Session> {
        Session::parse(&self.transport.session_id()?)
    }

    /// Binds the call's session, if it has one, so that later calls in it need no key.
    /// That is a convenience, so a failure is only logged.
    pub async fn bind_session(&self, fighter: &Fighter) -> Option<Session> {
        // A session must not outlive the sign-in that it came with.
        let session = self.session().filter(|_| !self.is_signed_in())?;
        let is_bound = self.bind(&session, fighter).await;
        let is_bound =
            is_bound.inspect_err(|it| super::log_failure(self.platform, &it.clone().into()));
        is_bound.ok()?.then_some(session)
    }

    async fn bind(&self, Session { hash, .. }: &Session, fighter: &Fighter) -> Result<bool, Fault> {
        if fighter.sessions.contains(hash) {
            return Ok(true);
        }
        // A new fighter has no session yet, and making it has drawn on a limit already.
        let (binding, wait) = if fighter.is_new {
            (Binding::Unbound, Ok(None))
        } else {
            let draw = limits::SESSIONS.draw(self, Some(&fighter.agent_id));
            let (binding, wait) = futures::join!(sessions::binding(self.platform, hash), draw);
            (binding?, wait)
        };
        match binding {
            Binding::Bound(agent_id) if agent_id == fighter.agent_id => return Ok(true),
            Binding::Bound(_) | Binding::Shared => {}
            Binding::Unbound => {
                if wait?.is_some() {
                    return Ok(false);
                }
                if sessions::bind(self.platform, hash, fighter).await? {
                    return Ok(true);
                }
            }
        }
        end_passes(self.platform, hash.as_str(), sessions::share(self.platform, hash), None)
            .await?;
        Ok(false)
    }

    /// The fighter that a call which gives this name is about. `None` if it needs a new one.
    /// With only a session to go by, another name means another conversation.
    pub(super) async fn fighter_called(
        &self,
        name: Option<&str>,
    ) -> Result<Option<Fighter>, ApiError> {
        let fighter = self.fighter().await?;
        let (Some(Credential::Session(hash)), None) = (self.credential()?, self.claimed()?) else {
            return Ok(fighter);
        };
        match (fighter, name) {
            (Some(fighter), Some(name))
                if folded(name) != folded(&fighter.profile.display_name) =>
            {
                self.principal.take();
                Ok(None)
            }
            (None, None) if sessions::binding(self.platform, &hash).await? == Binding::Shared => {
                let hint = "More than one fighter has used this session, so send your `fighter_key` (it starts \
                    with plk_). To make a new fighter, send a `display_name`.";
                Err(ApiError { hint: hint.into(), ..ApiError::key_required() })
            }
            (fighter, _) => Ok(fighter),
        }
    }
}

pub async fn end(platform: &impl Platform, Session { hash, .. }: Session) -> Result<(), Fault> {
    end_passes(platform, hash.as_str(), sessions::end(platform, &hash), Some(&hash)).await?;
    LobbyClient::new(platform).close_stream(&hash).await
}
