//! What no public text may hold: a slur, a blocked word, or any part of its writer's key.

use super::Context;
use crate::moderation::blocklist::{Blocklist, SLURS};
use crate::moderation::text::BadText;
use crate::platform::{Fault, Platform, WordFilter};
use crate::present::ApiError;

/// Each text comes with the name of its field.
pub fn texts(cx: &Context<'_, impl Platform>, texts: &[(&str, &str)]) -> Result<(), ApiError> {
    if texts.is_empty() {
        return Ok(());
    }
    let key = cx.key().ok().flatten();
    let filter = WordFilter::read(&|name| cx.platform.var(name)).map_err(Fault::Misconfigured)?;
    let operators = filter.blocked_words.as_deref().map(Blocklist::parse);
    let blocklists = [operators.as_ref(), filter.blocks_slurs.then(|| &*SLURS)];
    for (field, text) in texts {
        if key.as_ref().is_some_and(|key| key.is_leaked_by(text)) {
            return Err(ApiError::argument(field, BadText::HasKey));
        }
        if let Some(word) = blocklists.iter().flatten().find_map(|list| list.find_in(text)) {
            let hint = format!(
                "`{field}` has \"{word}\", which this arena does not allow, so nothing was done; reword it and send it again."
            );
            return Err(ApiError::new(400, "blocked_word", hint));
        }
    }
    Ok(())
}
