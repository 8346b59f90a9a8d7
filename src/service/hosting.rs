//! Hosted tournaments: who the host is, its controls, and its guests' way in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use super::fighters::Enrolled;
use super::{Context, Stop, admission, auth, limits, new_keys};
use crate::game::{AgentId, Decider, Millis};
use crate::identity::Hash;
use crate::league::contest::hosting::{Control, Desk, GuestView, Order, Preview, Visit};
use crate::league::contest::{ContestId, Creator, Heading, Invite, MAX_ENTRANTS};
use crate::moderation::text::Name;
use crate::objects::lobby::LobbyClient;
use crate::platform::{Fault, Platform, lan_host};
use crate::present::ApiError;
use crate::store;

const LONGEST_PAUSE_SECONDS: u64 = 3_600;

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    #[default]
    Start,
    Next,
    Walkover,
    Reinstate,
    Substitute,
    Replay,
    Remove,
    Cancel,
    Close,
    Fill,
    Seed,
    Resize,
    Invite,
    Revoke,
    OneAtATime,
    AllAtOnce,
    Pause,
    Resume,
    Decide,
}

/// An action, with whichever of the other fields it needs.
#[derive(Default, Deserialize, JsonSchema)]
pub struct Request {
    pub action: Action,
    /// A fixture's number, for `walkover`, `replay` and perhaps `next`.
    #[schemars(range(min = 1))]
    pub fixture: Option<usize>,
    /// An agent_id: who is given the `walkover`, or whom to `reinstate`, `remove` or `substitute`.
    pub fighter: Option<String>,
    /// For `substitute`: the agent_id of a reserve or a house fighter.
    pub replacement: Option<String>,
    /// For `seed`: agent_ids, top seed first. The rest keep their order.
    #[schemars(length(max = MAX_ENTRANTS))]
    pub order: Option<Vec<String>>,
    /// For `resize`.
    #[schemars(range(min = 2, max = MAX_ENTRANTS))]
    pub size: Option<usize>,
    /// For `invite`.
    pub name: Option<Name>,
    /// For `revoke`: a personal invite.
    pub guest: Option<String>,
    /// For `resume`: how long to wait before each match is called. Default 0.
    #[schemars(range(max = LONGEST_PAUSE_SECONDS))]
    pub pause_seconds: Option<u64>,
    /// For `decide`.
    pub decided_by: Option<Decider>,
    /// From the `preview` that a repair or `cancel` gives first.
    pub confirm: Option<String>,
    /// Makes a resend safe.
    pub idempotency_key: Option<String>,
}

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

pub async fn require_host(cx: &Context<'_, impl Platform>, id: &ContestId) -> Result<(), ApiError> {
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

/// The arena's address for other people in the room, who cannot reach the host's `localhost`.
pub fn room_origin(cx: &Context<'_, impl Platform>) -> Result<String, Fault> {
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

impl Request {
    fn control(&self) -> Result<Control, ApiError> {
        let fighter = || agent("fighter", self.fighter.as_ref());
        let place = self.fixture.map(|number| number.saturating_sub(1));
        Ok(match self.action {
            Action::Start => Control::Start,
            Action::Next => Control::Next(place),
            Action::Walkover => {
                Control::Walkover { fixture: needed("fixture", place)?, winner: fighter()? }
            }
            Action::Reinstate => Control::Reinstate(fighter()?),
            Action::Substitute => Control::Substitute {
                leaving: fighter()?,
                coming: agent("replacement", self.replacement.as_ref())?,
            },
            Action::Replay => Control::Replay(needed("fixture", place)?),
            Action::Remove => Control::Remove(fighter()?),
            Action::Cancel => Control::Cancel,
            Action::Close => Control::Close,
            Action::Fill => Control::Fill,
            Action::Seed => {
                let order = needed("order", self.order.as_ref())?.iter();
                Control::Seed(order.map(|id| agent("order", Some(id))).collect::<Result<_, _>>()?)
            }
            Action::Resize => Control::Resize(needed("size", self.size)?),
            Action::Invite => Control::Invite(needed("name", self.name.clone())?.into()),
            Action::Revoke => {
                let invite = Invite::parse(needed("guest", self.guest.as_ref())?);
                let wrong = || ApiError::argument("guest", "must be a personal invite");
                Control::Revoke(invite.filter(Invite::is_personal).ok_or_else(wrong)?)
            }
            Action::OneAtATime => Control::AtOnce(false),
            Action::AllAtOnce => Control::AtOnce(true),
            Action::Decide => Control::DecideBy(needed("decided_by", self.decided_by)?),
            Action::Pause => Control::Pause(None),
            Action::Resume => {
                Control::Pause(Some(Millis::seconds(self.pause_seconds.unwrap_or(0))))
            }
        })
    }
}

fn needed<T>(field: &str, value: Option<T>) -> Result<T, ApiError> {
    value.ok_or_else(|| ApiError::argument(field, "is missing, and this action needs it"))
}

fn agent(field: &str, id: Option<&String>) -> Result<AgentId, ApiError> {
    AgentId::parse(needed(field, id)?)
        .ok_or_else(|| ApiError::argument(field, "must be an agent_id"))
}
