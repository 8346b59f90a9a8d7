//! A call that was wrong in itself, or that the arena could not serve. A rule's refusal is not one.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::identity::Denial;
use crate::platform::Fault;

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
            header; an `agent_id` alone is not enough. With no fighter yet, call join_match with neither to get one.";
        Self::new(401, "fighter_key_required", hint)
    }

    pub fn wrong_key() -> Self {
        let hint = "That `fighter_key` belongs to no fighter. Send the whole key that you were given, plk_ and 64 \
            more characters. If it is lost, call join_match with no key or `agent_id` to get a new fighter.";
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
