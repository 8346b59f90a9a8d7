//! Hosted tournaments: who the host is, and its desk.

mod guests;
mod request;

use schemars::JsonSchema;
use serde::Serialize;
use url::Url;

pub use guests::{guest, take_back, visit};
pub use request::{Action, Request};

use super::{Context, auth};
use crate::identity::Hash;
use crate::league::contest::hosting::{Desk, Order, Preview};
use crate::league::contest::{ContestId, Creator, Heading, Invite};
use crate::objects::lobby::LobbyClient;
use crate::platform::{Fault, Platform, lan_host};
use crate::present::ApiError;
use crate::store;

#[derive(Serialize, JsonSchema)]
pub struct Controlled {
    /// If this is here, nothing has been done yet.
    pub preview: Option<Preview>,
    #[serde(flatten)]
    pub desk: HostDesk,
}

#[derive(Serialize, JsonSchema)]
pub struct HostDesk {
    #[serde(flatten)]
    pub desk: Desk,
    /// The page at which people enter. It has the invite in it.
    pub join_url: String,
}

/// A sign-in speaks for its account and for that account's fighters. A key speaks for one fighter.
async fn identities(cx: &Context<'_, impl Platform>) -> Result<Vec<Creator>, ApiError> {
    if cx.sign_in().is_none() {
        return Ok(vec![Creator::Fighter(cx.require_fighter().await?.agent_id)]);
    }
    let account_id = cx.account().await?.account_id;
    let fighters = store::fighters::of_account(cx.platform, &account_id).await?;
    let unbanned = fighters.into_iter().filter_map(|it| auth::unless_banned(it).ok());
    let fighters = unbanned.map(|fighter| Creator::Fighter(fighter.agent_id));
    Ok(fighters.chain([Creator::Person { account_id }]).collect())
}

async fn require_host(cx: &Context<'_, impl Platform>, id: &ContestId) -> Result<(), ApiError> {
    let host = async { Ok(LobbyClient::new(cx.platform).host_of(id).await?) };
    let (identities, host) = futures::try_join!(identities(cx), host)?;
    let hint = "Only the host who made this tournament can do that.";
    let is_host = identities.contains(&host.ok_or_else(not_hosted)?);
    is_host.then_some(()).ok_or_else(|| ApiError::new(403, "not_the_host", hint))
}

/// Those that the caller hosts, until they are closed.
pub async fn own(cx: &Context<'_, impl Platform>) -> Result<Vec<Heading>, ApiError> {
    Ok(LobbyClient::new(cx.platform).hosted_by(&identities(cx).await?).await?)
}

pub async fn desk(cx: &Context<'_, impl Platform>, id: &str) -> Result<HostDesk, ApiError> {
    let id = ContestId::parse(id).ok_or_else(not_hosted)?;
    require_host(cx, &id).await?;
    addressed(cx, LobbyClient::new(cx.platform).desk(&id).await?)
}

pub async fn control(
    cx: &Context<'_, impl Platform>,
    id: &str,
    request: Request,
) -> Result<Controlled, ApiError> {
    let id = ContestId::parse(id).ok_or_else(not_hosted)?;
    require_host(cx, &id).await?;
    let control = request.control()?;
    let key = Hash::of(&format!("{control:?}"), &token(cx, request.idempotency_key)?);
    let order = Order { control, confirm: request.confirm, key };
    let (obeyed, desk) =
        LobbyClient::new(cx.platform).control(&id, &order).await?.ok_or_else(not_hosted)?;
    let preview = obeyed.map_err(|why| ApiError::new(409, "control_denied", why.to_string()))?;
    Ok(Controlled { preview, desk: addressed(cx, Some(desk))? })
}

/// The arena's address for other people in the room, who cannot reach the host's `localhost`.
fn room_origin(cx: &Context<'_, impl Platform>) -> Result<String, Fault> {
    let origin = cx.transport.origin();
    let lan = lan_host(&|name| cx.platform.var(name)).map_err(Fault::Misconfigured)?;
    let local = Url::parse(&origin)
        .ok()
        .filter(|url| matches!(url.host_str(), Some("localhost" | "127.0.0.1")));
    Ok(match (lan, local.and_then(|url| url.port_or_known_default())) {
        (Some(host), Some(port)) => format!("http://{host}:{port}"),
        _ => origin,
    })
}

pub fn join_url(cx: &Context<'_, impl Platform>, invite: &Invite) -> Result<String, Fault> {
    Ok(format!("{}/j/{}", room_origin(cx)?, invite.code()))
}

fn addressed(cx: &Context<'_, impl Platform>, desk: Option<Desk>) -> Result<HostDesk, ApiError> {
    let desk = desk.ok_or_else(not_hosted)?;
    Ok(HostDesk { join_url: join_url(cx, &desk.invite)?, desk })
}

/// With no key from the caller one is made up, so that the Worker's own retries are safe.
fn token(cx: &Context<'_, impl Platform>, sent: Option<String>) -> Result<String, Fault> {
    sent.map_or_else(|| cx.platform.random().map(const_hex::encode), Ok)
}

fn not_hosted() -> ApiError {
    let hint = "No hosted tournament has that id or invite now. Copy it exactly; if it is right, \
        the tournament is closed or the host has taken the invite back.";
    ApiError::new(404, "not_hosted", hint)
}
