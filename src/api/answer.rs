//! The shape that every tool's result shares.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use super::Response;
use crate::arena::to_json;
use crate::game::{AgentId, MatchId, Millis, Reason, Refusal};

pub const JSON: &str = "application/json";

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{T}Answer")]
pub struct Answer<'a, T> {
    ok: bool,
    #[serde(flatten)]
    refusal: Option<Refused>,
    #[serde(flatten)]
    body: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<&'a str>,
    #[serde(flatten)]
    guide: Guide,
}

/// The body of a result that has nothing to add.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Empty {}

/// What to do next. It never holds a key, or any other fighter's text.
#[derive(Serialize, JsonSchema)]
pub struct Guide {
    pub hint: Cow<'static, str>,
    pub next_call: NextCall,
}

/// The best next step. Add your key, and the `text` of a bar.
#[derive(Serialize, JsonSchema)]
pub struct NextCall {
    tool: &'static str,
    #[serde(serialize_with = "as_object")]
    #[schemars(with = "Map<String, Value>")]
    arguments: Vec<(&'static str, Value)>,
}

fn as_object<S: Serializer>(fields: &[(&str, Value)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(fields.iter().map(|(name, value)| (name, value)))
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Refused {
    reason: Why,
    /// Whether the same call may succeed later.
    retryable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    retry_after_ms: Option<Millis>,
}

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    NotPairedYet,
    NoMatch,
    MatchNotOver,
    AlreadyPaired,
    AlreadyEngaged,
    QueueFull,
    ArenaFull,
    ArenaBusy,
    TooManyTournaments,
    InviteClosed,
    InviteForAnother,
    DryRunUnsupported,
    #[serde(untagged)]
    Rule(Reason),
}

/// A result, serialised once and passed along as text from there on.
#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub ok: bool,
    pub status: u16,
    pub retry_after: Option<Millis>,
    #[serde(skip)]
    pub body: String,
}

impl NextCall {
    pub fn to(tool: &'static str) -> Self {
        Self { tool, arguments: Vec::new() }
    }

    pub fn to_lobby(agent_id: Option<&AgentId>) -> Self {
        Self::to("join_match").by(agent_id).with("match_id", "lobby")
    }

    pub fn accept_house(agent_id: Option<&AgentId>) -> Self {
        Self::to_lobby(agent_id).with("accept_house", true)
    }

    pub fn by(self, agent_id: Option<&AgentId>) -> Self {
        agent_id.into_iter().fold(self, |call, agent_id| call.with("agent_id", agent_id))
    }

    pub fn in_match(self, match_id: &MatchId) -> Self {
        self.with("match_id", match_id)
    }

    pub fn with(mut self, name: &'static str, value: impl Serialize) -> Self {
        self.arguments.push((name, serde_json::json!(value)));
        self
    }

    pub fn because(self, hint: impl Into<Cow<'static, str>>) -> Guide {
        Guide { hint: hint.into(), next_call: self }
    }
}

impl Guide {
    /// For a result that says nothing of where its caller stands.
    pub fn carry_on(agent_id: Option<&AgentId>, hint: impl Into<Cow<'static, str>>) -> Self {
        match agent_id {
            Some(_) => NextCall::to("query_my_next_match").by(agent_id).because(hint),
            None => NextCall::to_lobby(None).because(hint),
        }
    }
}

impl Why {
    pub fn for_good(self) -> Refused {
        Refused { reason: self, retryable: false, retry_after_ms: None }
    }

    pub fn for_now(self) -> Refused {
        Refused { reason: self, retryable: true, retry_after_ms: None }
    }
}

impl Refused {
    pub fn throttled(wait: Millis) -> Self {
        Self::by_rule(Reason::RateLimited.for_the_next(wait), true)
    }

    /// `passes` says whether a refusal with no known end can still end.
    pub fn by_rule(refusal: Refusal, passes: bool) -> Self {
        let retryable = passes || refusal.retry_after.is_some();
        Self { reason: Why::Rule(refusal.reason), retryable, retry_after_ms: refusal.retry_after }
    }
}

impl<'a, T: Serialize> Answer<'a, T> {
    pub fn new(refusal: Option<Refused>, body: T, warning: Option<&'a str>, guide: Guide) -> Self {
        Self { ok: refusal.is_none(), refusal, body, warning, guide }
    }

    pub fn into_reply(self) -> Reply {
        let is_throttle = |refused: &Refused| {
            matches!(refused.reason, Why::Rule(Reason::ActionCadence | Reason::RateLimited))
        };
        let throttle = self.refusal.filter(is_throttle);
        Reply {
            ok: self.ok,
            status: if throttle.is_some() { 429 } else { 200 },
            retry_after: throttle.and_then(|refused| refused.retry_after_ms),
            body: to_json(&self),
        }
    }
}

impl Reply {
    pub fn json(value: &impl Serialize) -> Self {
        Self { ok: true, status: 200, retry_after: None, body: to_json(value) }
    }

    pub fn into_response(self) -> Response {
        response(self.status, self.retry_after, JSON, self.body)
    }
}

pub fn response(
    status: u16,
    retry_after: Option<Millis>,
    content_type: &str,
    body: String,
) -> Response {
    let retry_after = retry_after.map(|wait| ("Retry-After", wait.0.div_ceil(1_000).to_string()));
    Response {
        status,
        headers: [("Content-Type", content_type.into())].into_iter().chain(retry_after).collect(),
        body,
    }
}
