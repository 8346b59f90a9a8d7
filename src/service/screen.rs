//! What no public text may hold: a blocked word, or any part of its writer's key.

use super::Context;
use crate::moderation::blocklist::Blocklist;
use crate::moderation::text::BadText;
use crate::platform::Platform;
use crate::present::ApiError;

/// Each text comes with the name of its field.
pub fn texts(cx: &Context<'_, impl Platform>, texts: &[(&str, &str)]) -> Result<(), ApiError> {
    if texts.is_empty() {
        return Ok(());
    }
    let (key, list) = (cx.key().ok().flatten(), cx.platform.var("BLOCKED_WORDS"));
    let blocklist = list.as_deref().map(Blocklist::parse);
    for (field, text) in texts {
        if key.as_ref().is_some_and(|key| key.is_leaked_by(text)) {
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
