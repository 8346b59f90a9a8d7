//! One call on its way through the Worker.

use std::cell::{OnceCell, RefCell};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::accounts::connections::AccessToken;
use crate::game::Millis;
use crate::identity::Principal;
use crate::objects::match_object::WaitLimit;
use crate::platform::{LogEvent, Platform};
use crate::present::{Answer, ApiError, Empty, Form, Guide, RefusalFields, Rendered};
use crate::store::fighters::Fighter;

const LONGEST_WAIT: Millis = Millis::seconds(20);

pub struct Context<'a, P> {
    pub platform: &'a P,
    pub transport: &'a dyn Transport,
    pub common: CommonArguments,
    pub options: ActionOptions,
    pub registration_code: Option<String>,
    pub warning: Option<String>,
    /// Whose the call's credential is, once the database has been asked.
    pub(super) principal: RefCell<Option<Principal>>,
    pub(super) fighter: OnceCell<Option<Fighter>>,
}

/// What a call's transport knows of it. Each is read on demand, as that may cross into JavaScript.
pub trait Transport {
    /// The arena's own address, as the caller reached it.
    fn origin(&self) -> String;
    fn bearer_token(&self) -> Option<String>;
    /// Only at `/mcp/me`.
    fn access_token(&self) -> Option<&AccessToken>;
    fn form(&self) -> Form;
    fn session_id(&self) -> Option<String>;
    fn client_address(&self) -> Option<String>;
    /// In a batch, how much longer the call may wait.
    fn wait_budget(&self) -> Option<Millis>;
}

/// Taken by every tool.
#[derive(Default, Deserialize, JsonSchema)]
pub struct CommonArguments {
    /// Your secret plk_ key.
    pub fighter_key: Option<String>,
    /// Public; never a key.
    pub agent_id: Option<String>,
    /// Default: your own.
    pub match_id: Option<String>,
}

/// Taken by actions.
#[derive(Default, Deserialize, JsonSchema)]
pub struct ActionOptions {
    /// Then wait up to this long (max 20000) until you can act again.
    pub wait_ms: Option<i64>,
    /// With wait_ms: your last next_seq.
    pub since_seq: Option<i64>,
    /// Makes a resend safe.
    pub idempotency_key: Option<String>,
    pub expected_state_version: Option<i64>,
    pub dry_run: Option<bool>,
}

/// Ends a call early, with an error or with a refusal.
pub enum Stop {
    Error(ApiError),
    Refusal(Rendered),
}

impl<'a, P: Platform> Context<'a, P> {
    pub fn new(platform: &'a P, transport: &'a dyn Transport) -> Self {
        let (common, options, registration_code, warning, principal, fighter) = Default::default();
        Self {
            platform,
            transport,
            common,
            options,
            registration_code,
            warning,
            principal,
            fighter,
        }
    }

    pub fn answer(&self, body: impl Serialize, guide: Guide) -> Result<Rendered, Stop> {
        Ok(self.render(None, body, guide)?)
    }

    pub fn render(
        &self,
        refused: Option<RefusalFields>,
        body: impl Serialize,
        guide: Guide,
    ) -> Result<Rendered, ApiError> {
        Answer::new(refused, body, self.warning.as_deref(), guide).render_in(self.transport.form())
    }

    pub fn refuse(&self, refused: RefusalFields, guide: Guide) -> Stop {
        self.refuse_with(refused, Empty {}, guide)
    }

    pub fn refuse_with(&self, refused: RefusalFields, body: impl Serialize, guide: Guide) -> Stop {
        self.render(Some(refused), body, guide).map_or_else(Stop::Error, Stop::Refusal)
    }

    /// A wait as asked for, within the server's limits and what is left of a batch's.
    pub fn wait(&self, asked_ms: i64, shortest: Millis) -> WaitLimit {
        let budget = self.transport.wait_budget().unwrap_or(LONGEST_WAIT);
        let timeout = Millis(asked_ms.max(0) as u64).clamp(shortest, LONGEST_WAIT).min(budget);
        WaitLimit { timeout, until: self.platform.now() + timeout }
    }
}

impl<E: Into<ApiError>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

impl Stop {
    pub fn into_result(self) -> Result<Rendered, ApiError> {
        match self {
            Self::Error(error) => Err(error),
            Self::Refusal(result) => Ok(result),
        }
    }
}

/// Logs an error if it is the arena's own failure, and not the caller's mistake.
pub fn log_failure(platform: &impl Platform, error: &ApiError) {
    if let Some(fault) = &error.fault {
        platform.log(LogEvent::CallFailed { fault: fault.to_string() });
    }
}
