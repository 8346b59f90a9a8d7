//! A call that was wrong in itself, or that the arena could not serve. A rule's refusal is not one.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::game::Millis;
use crate::identity::Denial;
use crate::platform::{Fault, StorageProblem};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ApiError {
    pub status: u16,
    pub error: Cow<'static, str>,
    pub hint: Cow<'static, str>,
    /// The cause, for the operator's log. Callers are not shown it.
    pub fault: Option<Fault>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Error")]
pub struct ErrorBody<'a> {
    ok: bool,
    error: &'a str,
    /// Names the field, and what would be right.
    hint: &'a str,
}

impl ApiError {
    pub fn new(status: u16, error: &'static str, hint: impl Into<Cow<'static, str>>) -> Self {
        Self { status, error: error.into(), hint: hint.into(), fault: None }
    }

    pub fn argument(field: &str, problem: impl std::fmt::Display) -> Self {
        Self::new(400, "invalid_argument", format!("`{field}` {problem}."))
    }

    pub fn key_required() -> Self {
        let hint = "Send your `fighter_key` (it starts with plk_) as an argument or as an `Authorization: Bearer` \
            header. An `agent_id` alone is not enough. With no fighter yet, call join_match or configure_character with no key or id to get one.";
        Self::new(401, "fighter_key_required", hint)
    }

    pub fn wrong_key() -> Self {
        let hint = "That `fighter_key` belongs to no fighter. Send the whole key that you were given, plk_ and 64 \
            more characters. If it is lost, call join_match with no key or id to get a new fighter.";
        Self::new(401, "invalid_fighter_key", hint)
    }

    pub fn banned() -> Self {
        Self::new(403, "banned", "The operator of this arena has banned this fighter.")
    }

    pub fn wrong_agent() -> Self {
        let hint = "`agent_id` is not the fighter that this `fighter_key` or session belongs to. \
            Leave `agent_id` out, or send that fighter's own key.";
        Self::new(403, "agent_id_mismatch", hint)
    }

    pub fn unknown_match() -> Self {
        let hint = "No match has that `match_id`. Copy it exactly, or leave it out to mean your own match.";
        Self::new(404, "unknown_match", hint)
    }

    pub fn unknown_fighter() -> Self {
        Self::new(404, "unknown_fighter", "No fighter has that `agent_id`.")
    }

    pub fn fighter_left() -> Self {
        Self::new(404, "fighter_left", "That fighter has been deleted or banned.")
    }

    /// How long to leave it before the same call may succeed.
    pub fn retry_after(&self) -> Option<Millis> {
        match self.fault {
            Some(Fault::QuotaSpent { returns_in, .. }) => Some(returns_in),
            Some(Fault::Storage { .. }) => Some(Millis::seconds(5)),
            _ => (self.status == 503).then_some(Millis::seconds(1)),
        }
    }

    pub fn body(&self) -> ErrorBody<'_> {
        ErrorBody { ok: false, error: &self.error, hint: &self.hint }
    }
}

impl From<Fault> for ApiError {
    fn from(fault: Fault) -> Self {
        let error = match &fault {
            Fault::Unmigrated => {
                let hint = "The database lacks a migration. The operator must run \
                    `npx wrangler d1 migrations apply DB --local`, or `--remote` for a deployed arena.";
                Self::new(503, "not_migrated", hint)
            }
            Fault::Misconfigured(setting) => Self::new(
                500,
                "misconfigured",
                format!("The operator must put a setting right. {setting}"),
            ),
            Fault::QuotaSpent { returns_in, .. } => {
                let minutes = returns_in.0.div_ceil(60_000);
                let hint = format!(
                    "The arena has used up a daily quota of Cloudflare's free plan. It returns at 00:00 UTC, in {} h {} min; \
                    stop calling until then.",
                    minutes / 60,
                    minutes % 60,
                );
                Self::new(503, "quota_spent", hint)
            }
            Fault::Storage { problem, .. } => {
                let cause = match problem {
                    StorageProblem::Full => "is full",
                    StorageProblem::ReadOnly => "is read-only",
                    StorageProblem::Failing => "is failing",
                };
                let hint = format!(
                    "The arena's storage {cause}, so nothing can be saved until its operator puts that right. \
                    In a match, try every 5 s so as not to miss its return; otherwise come back later."
                );
                Self::new(503, "storage_failed", hint)
            }
            Fault::Overloaded => Self::new(
                503,
                "busy",
                "The arena is busy. Send the same call again in a few seconds.",
            ),
            Fault::Retryable(_) | Fault::Broken(_) => {
                let hint = "The arena failed to answer; the call may or may not have taken effect. Send it again. \
                    An action with an `idempotency_key` never counts twice.";
                Self::new(503, "unavailable", hint)
            }
        };
        Self { fault: Some(fault), ..error }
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

impl From<serde_json::Error> for ApiError {
    fn from(error: serde_json::Error) -> Self {
        Fault::from(error).into()
    }
}
