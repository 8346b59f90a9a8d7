//! How `/mcp/me` differs from `/mcp/lean`: its caller always has a fighter, and never sees a key.

use serde_json::Value;

use super::Tool;
use crate::platform::Fault;
use crate::present::{ApiError, ToolName};

pub fn is_offered(tool: &Tool) -> bool {
    tool.id != ToolName::request_claim_code
}

pub fn keyless(tool: &Tool, mut schema: Value) -> Value {
    let is_listed = |name: &str| match name {
        "fighter_key" => false,
        "display_name" => tool.id != ToolName::join_match,
        _ => true,
    };
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.retain(|name, _| is_listed(name));
    }
    schema
}

/// A description without its sentences that speak of a key.
pub fn without_keys(text: &str) -> String {
    text.split_inclusive(". ").filter(|sentence| !sentence.contains("fighter_key")).collect()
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
