//! The tool table as `/mcp/me` offers it. Its caller always has a fighter, and never sees a key.

use serde_json::Value;

use super::Tool;
use crate::platform::Fault;
use crate::present::{ApiError, ToolName};

pub fn is_offered(tool: &Tool) -> bool {
    tool.id != ToolName::request_claim_code
}

pub fn input_schema(tool: &Tool) -> Value {
    let is_listed = |name: &str| match name {
        "fighter_key" | "agent_id" => false,
        // These two take it only to show a new key again.
        "idempotency_key" => {
            !matches!(tool.id, ToolName::join_match | ToolName::configure_character)
        }
        "display_name" => tool.id != ToolName::join_match,
        _ => true,
    };
    let mut schema = tool.input_schema();
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.retain(|name, _| is_listed(name));
    }
    schema
}

/// Instructions or a prompt.
pub fn text(open: &str) -> String {
    let note = "You are signed in: every conversation here plays the same crab, which list_fighters shows.";
    format!("{}\n{note}", without_keys(open).replace("({display_name})", ""))
}

/// The text without its sentences that speak of a key.
pub fn without_keys(text: &str) -> String {
    let is_key = |word: &str| matches!(word, "key" | "fighter_key");
    let is_keyless =
        |sentence: &&str| !sentence.split(|c: char| !c.is_alphabetic() && c != '_').any(is_key);
    let line = |line: &str| {
        line.split_inclusive(". ").filter(is_keyless).collect::<String>().trim_end().to_owned()
    };
    Vec::from_iter(text.lines().map(line)).join("\n")
}

/// Rewords the errors that speak of a key.
pub fn reworded(error: ApiError) -> ApiError {
    if error.error == ApiError::wrong_agent().error {
        let hint = "`agent_id` is not the fighter that you are signed in as; leave it out.";
        ApiError { hint: hint.into(), ..error }
    } else if error.error == ApiError::wrong_key().error {
        Fault::Retryable("the fighter's key was replaced during a call".into()).into()
    } else {
        error
    }
}
