//! Results, hints and `next_call`, as pure functions of what the arena knows. No I/O or clock.

pub mod advice;
mod answer;
mod contest_guide;
mod error;
mod fight_guide;
mod fighter;
mod guide;
mod lean;
mod next_call;
mod play;
mod queue_status;
mod rap_guide;
mod result;
mod slowness;
mod spectator;
mod untimed_guide;

use serde::{Deserialize, Serialize};

pub use answer::{Answer, Empty, RefusalCode, RefusalFields, Rendered};
pub use error::{ApiError, ErrorBody};
pub use fighter::{Card, Configured, Ranked};
pub use lean::Form;
pub use next_call::{Guide, NextCall, ToolName};
pub use play::{Acted, ActionResult, StateResult, WaitResult, Waited};
pub use queue_status::{QueueStatus, explain_no_match, explain_refusal};
pub use result::MatchResult;
pub use spectator::{Frame, Preview, PublicMatch};

use crate::game::{Match, MatchId, Millis, Slot};

/// What a match needs from the request to render its result.
#[derive(Serialize, Deserialize)]
pub struct RenderContext {
    pub origin: String,
    pub warning: Option<String>,
    /// The call came to `/mcp/me`, where no hint may speak of a key.
    #[serde(default)]
    pub is_signed_in: bool,
    #[serde(default)]
    pub form: Form,
    /// The same for one caller, and unknown to any other.
    pub seed: u32,
}

/// A match as one caller sees it at one instant. Each result of a match is a method of this.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub game: &'a Match,
    /// `None` for anyone who is not in the match.
    pub viewer: Option<Slot>,
    pub render: &'a RenderContext,
    /// Varies the moves that are suggested.
    pub seed: u32,
    pub now: Millis,
}

impl Viewpoint<'_> {
    /// Renders a body that is already in the caller's form.
    fn answer(
        self,
        refused: Option<RefusalFields>,
        body: impl Serialize,
        warning: Option<&str>,
        guide: Guide,
    ) -> Result<Rendered, ApiError> {
        Answer::new(refused, body, warning, guide.in_form(self.render.form)).render()
    }
}

pub fn watch_url(origin: &str, match_id: &MatchId) -> String {
    format!("{origin}/m/{match_id}")
}
