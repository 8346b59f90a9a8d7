//! What no public text may hold: a blocked word, or any part of its writer's key.

use serde_json::Value;

use super::ApiError;
use super::args::Fitted;
use super::context::Context;
use super::schema::Shape;
use crate::game::text::BadText;
use crate::league::blocklist::Blocklist;
use crate::platform::Platform;

/// Screens every text among a call's arguments.
pub fn arguments<P: Platform>(
    cx: &Context<'_, P>,
    shape: &Shape,
    given: &Fitted,
) -> Result<(), ApiError> {
    let mut found = Vec::new();
    for (field, value) in given {
        collect(shape.properties.get(*field), value, &mut |text| found.push((*field, text)));
    }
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

fn collect<'a>(shape: Option<&Shape>, value: &'a Value, found: &mut dyn FnMut(&'a str)) {
    let Some(shape) = shape else { return };
    match value {
        Value::String(text) if shape.max_length.is_some() => found(text),
        Value::Array(items) => {
            items.iter().for_each(|item| collect(shape.items.as_deref(), item, found))
        }
        Value::Object(fields) => fields
            .iter()
            .for_each(|(name, value)| collect(shape.properties.get(name), value, found)),
        _ => {}
    }
}
