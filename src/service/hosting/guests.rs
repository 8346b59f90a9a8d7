//! A guest's way into a hosted tournament, and back to its fighter.

use super::{not_hosted, token};
use crate::game::AgentId;
use crate::identity::Hash;
use crate::league::contest::Invite;
use crate::league::contest::hosting::{GuestView, Visit};
use crate::moderation::text::Name;
use crate::objects::lobby::LobbyClient;
use crate::platform::Platform;
use crate::present::ApiError;
use crate::service::fighters::Enrolled;
use crate::service::{Context, Stop, admission, auth, limits, new_keys};
use crate::store;

/// With a `name`, the shared invite is exchanged for a personal one.
pub async fn visit(
    cx: &Context<'_, impl Platform>,
    invite: &str,
    name: Option<Name>,
    idempotency_key: Option<String>,
) -> Result<Visit, Stop> {
    let lobby = || LobbyClient::new(cx.platform);
    let invite = Invite::parse(invite).ok_or_else(not_hosted)?;
    let visit = lobby().visit(&invite).await?.ok_or_else(not_hosted)?;
    let Some(name) = name.filter(|_| visit.guest.is_none()) else { return Ok(visit) };
    admission::check_name(cx, name.as_str(), None).await?;
    limits::GUESTS.enforce(cx, None).await?;
    // The name counts too, so that a weak key does not give one person another's invite.
    let token = Hash::of(name.as_str(), &token(cx, idempotency_key)?);
    let hint = "This tournament is over, or can take no more guests.";
    let personal = lobby().sign_up(&invite, &name.into(), &token).await?;
    let personal = personal.map_err(|_| ApiError::new(409, "no_more_guests", hint))?;
    Ok(lobby().visit(&personal).await?.ok_or_else(not_hosted)?)
}

/// The name of a personal invite's guest, and the fighter that the invite made with its secret.
pub async fn guest(
    cx: &Context<'_, impl Platform>,
    invite: &Invite,
) -> Result<(String, Option<AgentId>), ApiError> {
    let visit = LobbyClient::new(cx.platform).visit(invite).await?.ok_or_else(not_hosted)?;
    let GuestView { name, agent_id, .. } = visit.guest.ok_or_else(not_hosted)?;
    Ok((name, agent_id.filter(|_| visit.made_fighter)))
}

/// A chat that has restarted has lost its key. Unless an account has claimed its fighter since,
/// it gets the fighter back with a new key.
pub async fn take_back(
    cx: &Context<'_, impl Platform>,
    agent_id: &AgentId,
) -> Result<Option<Enrolled>, Stop> {
    let find = async || store::fighters::find(cx.platform, agent_id).await;
    let Some(fighter) = find().await?.filter(|it| it.account_id.is_none()) else { return Ok(None) };
    let key = new_keys::rotate(cx, &auth::unless_banned(fighter)?, &Default::default()).await?;
    Ok(find().await?.map(|fighter| Enrolled { fighter, new_key: Some(key.reveal()) }))
}
