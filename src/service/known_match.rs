//! The short way for a call that names no match: straight to where its credential last played.
//!
//! The Lobby frees a fighter only once its match is over. So a match that is still live is the very
//! one that the Lobby would name, and any other turns the call away before it has had an effect.

use super::Context;
use super::play::{self, Unanswered};
use crate::league::position::Position;
use crate::objects::match_object::{Ask, Call};
use crate::platform::{KnownMatch, Platform};
use crate::present::{ApiError, Rendered};

/// Keeps what the Lobby has just said of the caller.
pub(super) fn note(cx: &Context<'_, impl Platform>, position: &Position) {
    let Ok(Some(credential)) = cx.credential() else { return };
    let known_matches = cx.platform.known_matches();
    let Some(match_id) = position.live_match().cloned() else {
        return known_matches.remove(credential.hash());
    };
    let (agent_id, follows_another) = (position.agent_id.clone(), !position.just_ended.is_empty());
    known_matches.insert(credential.hash(), KnownMatch { agent_id, match_id, follows_another });
}

/// `NotHere` if only the Lobby can say which match is meant.
pub(super) async fn ask(
    cx: &Context<'_, impl Platform>,
    ask: &Ask,
) -> Result<Rendered, Unanswered> {
    let known_matches = cx.platform.known_matches();
    cx.as_caller(async |caller| {
        let caller = caller.ok_or_else(ApiError::key_required)?;
        let credential = caller.credential.clone();
        let KnownMatch { agent_id, match_id, .. } = (known_matches.get(&credential))
            .filter(|known| !known.follows_another || ask.repeatable_act().is_none())
            .ok_or(Unanswered::NotHere)?;
        let call = Call { caller: Some(caller), ask: ask.clone(), only_if_playing: Some(agent_id) };
        // After a fault too, so that an old match which cannot be reached does not hide a new one.
        play::send(cx, &match_id, &call).await.inspect_err(|_| known_matches.remove(&credential))
    })
    .await
}
