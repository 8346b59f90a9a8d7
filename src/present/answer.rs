//! The shape that every tool's result shares.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::to_string as to_json;

use super::{ApiError, Form, Guide};
use crate::game::{Millis, Reason, Refusal};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{T}Answer")]
pub struct Answer<'a, T> {
    ok: bool,
    #[serde(flatten)]
    refusal: Option<RefusalFields>,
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

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct RefusalFields {
    reason: RefusalCode,
    /// Whether the same call may succeed later.
    retryable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    retry_after_ms: Option<Millis>,
}

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RefusalCode {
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
    InviteRequired,
    BrawlIsRealTime,
    DryRunUnsupported,
    #[serde(untagged)]
    Rule(Reason),
}

/// A result, serialised once and passed along as text from there on.
#[derive(Serialize, Deserialize)]
pub struct Rendered {
    pub ok: bool,
    pub status: u16,
    pub retry_after: Option<Millis>,
    #[serde(skip)]
    pub body: String,
}

impl RefusalCode {
    pub fn for_good(self) -> RefusalFields {
        RefusalFields { reason: self, retryable: false, retry_after_ms: None }
    }

    pub fn for_now(self) -> RefusalFields {
        RefusalFields { reason: self, retryable: true, retry_after_ms: None }
    }
}

impl RefusalFields {
    pub fn throttled(wait: Millis) -> Self {
        Self::by_rule(Reason::RateLimited.for_the_next(wait), true)
    }

    /// `is_temporary` says whether a refusal with no known end may still end.
    pub fn by_rule(refusal: Refusal, is_temporary: bool) -> Self {
        let retryable = is_temporary || refusal.retry_after.is_some();
        Self {
            reason: RefusalCode::Rule(refusal.reason),
            retryable,
            retry_after_ms: refusal.retry_after,
        }
    }
}

impl<'a, T: Serialize> Answer<'a, T> {
    pub fn new(
        refusal: Option<RefusalFields>,
        body: T,
        warning: Option<&'a str>,
        guide: Guide,
    ) -> Self {
        Self { ok: refusal.is_none(), refusal, body, warning, guide }
    }

    /// For a body that has only a full form, from which the lean one is cut.
    pub fn render_in(self, form: Form) -> Result<Rendered, ApiError> {
        let rendered = Self { guide: self.guide.in_form(form), ..self }.render()?;
        if form == Form::Lean { rendered.pruned() } else { Ok(rendered) }
    }

    pub(super) fn render(self) -> Result<Rendered, ApiError> {
        let is_throttle = |refused: &RefusalFields| {
            matches!(refused.reason, RefusalCode::Rule(Reason::ActionCadence | Reason::RateLimited))
        };
        let throttle = self.refusal.filter(is_throttle);
        Ok(Rendered {
            ok: self.ok,
            status: if throttle.is_some() { 429 } else { 200 },
            retry_after: throttle.and_then(|refused| refused.retry_after_ms),
            body: to_json(&self)?,
        })
    }
}

impl Rendered {
    pub fn json(value: &impl Serialize) -> Result<Self, ApiError> {
        Ok(Self { ok: true, status: 200, retry_after: None, body: to_json(value)? })
    }
}
