//! Reaching an event's room, for a phone that has only a door code and for the event's screen.

use super::play;
use crate::league::contest::ContestId;
use crate::league::door::DoorCode;
use crate::objects::lobby::LobbyClient;
use crate::objects::room::{Admitted, Cue, PhoneId, RoomClient, ScreenView};
use crate::platform::Platform;
use crate::present::ApiError;

/// It draws on no limit of the caller's address, as a whole room may have only one.
pub async fn enter(
    platform: &impl Platform,
    door_code: &str,
    phone: &PhoneId,
) -> Result<Admitted, ApiError> {
    let wrong = || {
        let hint = "No room has that code now. Use the one that is on the event's screen.";
        ApiError::new(404, "wrong_door_code", hint)
    };
    let code = DoorCode::parse(door_code).ok_or_else(wrong)?;
    let events = LobbyClient::new(platform).census().await?.tournaments;
    for event in events.iter().map(|it| &it.tournament_id).filter(|id| code.may_be_for(id)) {
        if let Some(admitted) = RoomClient::new(platform, event).admit(&code, phone).await?? {
            return Ok(admitted);
        }
    }
    Err(wrong())
}

/// The room is told once who is in a match, so that no phone has to ask the match itself.
pub async fn follow(
    platform: &impl Platform,
    event: &ContestId,
    cue: &Cue,
) -> Result<ScreenView, ApiError> {
    let view = RoomClient::new(platform, event).follow(cue, &None).await??;
    match (&cue.match_id, &view.room.showing) {
        (Some(match_id), None) => {
            let listing = play::preview(platform, match_id).await?.listing;
            RoomClient::new(platform, event).follow(cue, &Some(listing)).await?
        }
        _ => Ok(view),
    }
}
