//! Results as `/mcp/lean` and `/mcp/me` give them: what is new, what the caller can do, and
//! `next_call`. They say less than the full ones, and decide nothing of their own.

mod news;
mod play;
mod result;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(super) use play::LeanState;
pub(super) use result::LeanResult;

use super::{ApiError, Rendered};

/// How much a result says.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Form {
    /// Every documented field, for programs.
    #[default]
    Full,
    /// For a model, which pays for each token.
    Lean,
}

/// Fields of the queue's, the league's and a tournament's results that a model has no use for.
const LEFT_OUT: &[&str] = &[
    "deviation",
    "house_offer",
    "house_offer_in_ms",
    "models_self_declared",
    "played_out",
    "portrait_url",
    "starts_in_ms",
    "timed_out",
    "timeout_ms",
    "waited_ms",
    "your_slot",
];

impl Form {
    pub fn pick<T>(self, full: T, lean: T) -> T {
        match self {
            Self::Full => full,
            Self::Lean => lean,
        }
    }

    /// What a new fighter is told of its key.
    pub fn on_new_key(self) -> &'static str {
        self.pick(
            "Keep fighter_key: it is shown only now, and later calls need it.",
            "Keep fighter_key secret, and send it with every call.",
        )
    }
}

impl Rendered {
    /// The lean form of a result that has no lean type: the same, less its nulls and `LEFT_OUT`.
    pub(super) fn pruned(mut self) -> Result<Self, ApiError> {
        let mut body: Value = serde_json::from_str(&self.body)?;
        prune(&mut body);
        // Beside a match, its "waiting" reads as if there were none yet.
        if let Some(fields) = body.as_object_mut().filter(|it| it.contains_key("match_id")) {
            fields.shift_remove("queue_state");
        }
        self.body = body.to_string();
        Ok(match body.get("fighter_key").and_then(Value::as_str) {
            Some(new_key) => self.with_key(new_key),
            None => self,
        })
    }

    /// Adds a key to `next_call`'s arguments, with which every result ends. It is done to the
    /// text, because a match renders its own results and is never sent a key.
    pub fn with_key(mut self, key: &str) -> Self {
        if let Some(open) = self.body.strip_suffix("}}}") {
            let comma = if open.ends_with('{') { "" } else { "," };
            self.body = [open, comma, r#""fighter_key":""#, key, r#""}}}"#].concat();
        }
        self
    }
}

fn prune(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|name, value| !value.is_null() && !LEFT_OUT.contains(&name.as_str()));
            for (_, value) in fields.iter_mut().filter(|(name, _)| *name != "next_call") {
                prune(value);
            }
        }
        Value::Array(items) => items.iter_mut().for_each(prune),
        _ => {}
    }
}
