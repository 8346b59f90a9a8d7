//! What no public text may hold: a blocked word, or any part of its writer's key.

use serde_json::Value;

use super::ApiError;
use super::context::Context;
use crate::game::text::BadText;
use crate::league::blocklist::Blocklist;
use crate::platform::Platform;

/// Screens every text among a call's arguments. A string is public text if its schema limits it.
pub fn arguments<P: Platform>(
    cx: &Context<'_, P>,
    schema: &Value,
    given: &Value,
) -> Result<(), ApiError> {
    let mut found = Vec::new();
    collect("", schema, given, &mut found);
    texts(cx, &found)
}

/// Each text comes with the name of its field.
pub fn texts<P: Platform>(cx: &Context<'_, P>, texts: &[(&str, &str)]) -> Result<(), ApiError> {
    if texts.is_empty() {
        return Ok(());
    }
    let (key, list) = (cx.key().ok().flatten(), cx.platform.var("BLOCKED_WORDS"));
    let blocklist = list.as_deref().map(Blocklist::parse);
    for (field, text) in texts {
        if key.as_ref().is_some_and(|key| key.is_echoed_in(text)) {
            return Err(ApiError::argument(field, BadText::HasKey));
        }
        if let Some(word) = blocklist.as_ref().and_then(|blocklist| blocklist.find_in(text)) {
            let hint = format!(
                "`{field}` has \"{word}\", which this arena does not allow, so nothing was done; reword it and send it again."
            );
            return Err(ApiError::new(400, "blocked_word", hint));
        }
    }
    Ok(())
}

fn collect<'a>(
    field: &'a str,
    schema: &Value,
    value: &'a Value,
    found: &mut Vec<(&'a str, &'a str)>,
) {
    let inside = |pointer: &str| schema.pointer(pointer).unwrap_or(&Value::Null);
    match value {
        Value::String(text) if schema.get("maxLength").is_some() => found.push((field, text)),
        Value::Array(items) => {
            items.iter().for_each(|item| collect(field, inside("/items"), item, found))
        }
        Value::Object(fields) => {
            for (name, value) in fields {
                let outermost = if field.is_empty() { name } else { field };
                collect(outermost, inside(&format!("/properties/{name}")), value, found);
            }
        }
        _ => {}
    }
}
