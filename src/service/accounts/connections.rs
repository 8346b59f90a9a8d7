//! Connections: a person lets an MCP client play as one of their crabs, over OAuth.
//! The library speaks the protocol. What it would store or end is decided here.

use std::cell::Cell;

use serde_json::{Value, json};

use super::host;
use crate::game::{AgentId, Millis};
use crate::identity::{Hash, connection_id};
use crate::moderation::likeness::one_line;
use crate::platform::{
    Applicant, Approved, Fault, LibraryCall, LogEvent, OAuthRecord, OAuthRequest, Platform, Served,
    Validated,
};
use crate::present::ApiError;
use crate::service::auth::end_passes;
use crate::service::{Context, Stop, limits};
use crate::store::connections::{self, Connection};
use crate::store::fighters::{self, Fighter, FighterStatus};

pub const RESOURCE_PATH: &str = "/mcp/me";
/// It is not the root, because some clients sign in to `/mcp` if they find metadata there.
pub const ISSUER_PATH: &str = "/oauth";

const DAY_SECONDS: u32 = 24 * 60 * 60;
const MOST_CONNECTIONS: usize = 50;
const LONGEST_CLIENT_NAME: usize = 60;
/// Anyone may register a client, and its description is stored.
const LARGEST_REQUEST: usize = 8 * 1024;

/// The bearer token of a request to `/mcp/me`.
pub struct AccessToken {
    text: String,
    /// Whether it is good, once an object or the database has said.
    pub is_good: Cell<Option<bool>>,
}

impl AccessToken {
    pub fn new(text: String) -> Self {
        Self { text, is_good: Cell::new(None) }
    }

    /// A token is for one address, even where objects remember it.
    pub fn hash(&self, origin: &str) -> Hash {
        Hash::of("token", &format!("{origin} {}", self.text))
    }
}

/// The fighter that a token plays as, and when the token expires.
pub async fn holder_of(
    cx: &Context<'_, impl Platform>,
    token: &AccessToken,
) -> Result<(Fighter, Millis), ApiError> {
    let call = LibraryCall::Validate { server: server(cx)?, token: &token.text };
    let found = match call.send(cx.platform).await? {
        Ok(Validated { connection_id, expires_at }) => {
            fighters::of_connection(cx.platform, &connection_id).await?.zip(Some(expires_at))
        }
        Err(_) => None,
    };
    token.is_good.set(Some(found.is_some()));
    found.ok_or_else(wrong_token)
}

/// The answer to a request with no token.
pub fn sign_in_required(cx: &Context<'_, impl Platform>) -> ApiError {
    let hint = "This address needs an OAuth sign-in. To play with no account, use /mcp/lean.";
    host(cx).err().unwrap_or_else(|| ApiError::new(401, "sign_in_required", hint))
}

/// It asks nobody if a call has shown already whether the token is good.
pub async fn check_token(
    cx: &Context<'_, impl Platform>,
    token: &AccessToken,
) -> Result<(), ApiError> {
    match token.is_good.get() {
        Some(is_good) => is_good.then_some(()).ok_or_else(wrong_token),
        None => holder_of(cx, token).await.map(drop),
    }
}

/// Who is asking, for the consent page.
pub async fn applicant(
    cx: &Context<'_, impl Platform>,
    query: &str,
) -> Result<Applicant, ApiError> {
    limits::CLIENT_LOOKUPS.draw(cx, None).await?.map_or(Ok(()), too_many)?;
    let described = LibraryCall::Describe { server: server(cx)?, query }.send(cx.platform).await?;
    let applicant: Applicant = described.map_err(bad_request)?;
    let client_name = one_line(&applicant.client_name).chars().take(LONGEST_CLIENT_NAME).collect();
    Ok(Applicant { client_name, ..applicant })
}

/// Gives the address at which the client gets its code.
pub async fn connect(
    cx: &Context<'_, impl Platform>,
    query: &str,
    agent_id: &AgentId,
) -> Result<String, Stop> {
    let (db, account) = (cx.platform, cx.account().await?);
    let agent_id = super::fighter(db, &account, agent_id).await?.agent_id;
    let Applicant { client_name, redirect_host, .. } = applicant(cx, query).await?;
    if connections::of_account(db, &account.account_id).await?.len() >= MOST_CONNECTIONS {
        let hint = format!(
            "An account has at most {MOST_CONNECTIONS} connected apps. Disconnect one at /account."
        );
        return Err(ApiError::new(409, "too_many_connections", hint).into());
    }
    limits::ACCOUNT_STEPS.enforce(cx, None).await?;
    let connection_id = connection_id(db.random()?);
    let call = LibraryCall::Approve { server: server(cx)?, query, connection_id: &connection_id };
    let Approved { redirect_to, writes } = call.send(db).await?.map_err(bad_request)?;
    let connection =
        Connection { connection_id, agent_id, client_name, redirect_host, created_at_ms: db.now() };
    connections::create(db, &account.account_id, &connection, &writes).await?;
    db.log(LogEvent::ClientConnected { agent_id: connection.agent_id });
    Ok(redirect_to)
}

pub async fn disconnect(cx: &Context<'_, impl Platform>, id: &str) -> Result<(), ApiError> {
    let own = connections::of_account(cx.platform, &cx.account().await?.account_id).await?;
    if own.iter().any(|connection| connection.connection_id == id) {
        return Ok(end(cx.platform, id).await?);
    }
    // This may be the repeat of a call that failed half way.
    let hint = "No app of yours is connected under that id.";
    let was_untold = end_passes(cx.platform, id, Vec::new(), None).await?;
    was_untold.then_some(()).ok_or_else(|| ApiError::new(404, "unknown_connection", hint))
}

/// The library's own endpoints: its metadata, registration, tokens and revocation.
pub async fn serve(
    cx: &Context<'_, impl Platform>,
    request: OAuthRequest<'_>,
) -> Result<Served, ApiError> {
    if request.body.len() > LARGEST_REQUEST {
        let hint = format!("An OAuth request may hold at most {LARGEST_REQUEST} bytes.");
        return Err(ApiError::new(413, "invalid_request", hint));
    }
    if request.method == "POST" && request.url.ends_with("/token") {
        check_may_look_up(cx, request.body).await?;
    }
    let given_up = connection_in(request.body, &["token"]);
    let call = LibraryCall::Serve { server: server(cx)?, request };
    let served: Served = call.send(cx.platform).await?.map_err(bad_request)?;
    match (&served.withdrawn, given_up) {
        (Some(connection_id), _) => end(cx.platform, connection_id).await?,
        // This may be the repeat of a revocation that failed half way.
        (None, Some(id)) => drop(end_passes(cx.platform, &id, Vec::new(), None).await?),
        (None, None) => {}
    }
    if !served.writes.is_empty() {
        check_may_write(cx, &served.writes).await?;
        connections::keep(cx.platform, &served.writes).await?;
    }
    Ok(served)
}

/// Where clients find out who signs them in.
pub fn resource_metadata(cx: &Context<'_, impl Platform>) -> Result<Value, ApiError> {
    let origin = host(cx).map(|_| cx.transport.origin())?;
    Ok(json!({
        "resource": format!("{origin}{RESOURCE_PATH}"),
        "resource_name": "Pinchline",
        "authorization_servers": [format!("{origin}{ISSUER_PATH}")],
        "bearer_methods_supported": ["header"],
    }))
}

async fn end(platform: &impl Platform, connection_id: &str) -> Result<(), Fault> {
    let ending = connections::end(platform, connection_id);
    end_passes(platform, connection_id, ending, None).await.map(drop)
}

/// A code or a token starts with the id of its connection.
fn connection_in(form: &str, fields: &[&str]) -> Option<String> {
    url::form_urlencoded::parse(form.as_bytes()).find_map(|(name, secret)| {
        Some(secret.split_once(':').filter(|_| fields.contains(&&*name))?.0.to_owned())
    })
}

/// The library looks a client up before it checks the code or the token. A request for a real
/// connection is counted by its fighter, as tokens are, and any other by its address.
async fn check_may_look_up(cx: &Context<'_, impl Platform>, form: &str) -> Result<(), ApiError> {
    let fighter = match connection_in(form, &["code", "refresh_token", "token"]) {
        Some(id) => fighters::of_connection(cx.platform, &id).await?.map(|it| it.agent_id),
        None => None,
    };
    limits::CLIENT_LOOKUPS.draw(cx, fighter.as_ref()).await?.map_or(Ok(()), too_many)
}

/// Tokens are counted by fighter, as all the users of a chat app come from a few addresses.
async fn check_may_write(
    cx: &Context<'_, impl Platform>,
    writes: &[OAuthRecord],
) -> Result<(), ApiError> {
    let wait = match writes.iter().find_map(|record| record.connection_id.as_ref()) {
        None => limits::CLIENTS.draw(cx, None).await?,
        Some(id) => {
            let hint = "This connection has ended, or its fighter is banned.";
            let fighter = fighters::of_connection(cx.platform, id).await?;
            let fighter = fighter.filter(|fighter| fighter.status == FighterStatus::Active);
            let fighter = fighter.ok_or_else(|| ApiError::new(400, "invalid_grant", hint))?;
            limits::TOKENS.draw(cx, Some(&fighter.agent_id)).await?
        }
    };
    wait.map_or(Ok(()), too_many)
}

fn too_many(wait: Millis) -> Result<(), ApiError> {
    let hint = format!("Too many requests this hour; try again in {wait}.");
    Err(ApiError::new(429, "temporarily_unavailable", hint))
}

/// The library's options.
fn server(cx: &Context<'_, impl Platform>) -> Result<Value, ApiError> {
    let origin = host(cx).map(|_| cx.transport.origin())?;
    let issuer = format!("{origin}{ISSUER_PATH}");
    Ok(json!({
        "issuer": issuer,
        "resources": [format!("{origin}{RESOURCE_PATH}")],
        "authorizeEndpoint": format!("{issuer}/authorize"),
        "tokenEndpoint": format!("{issuer}/token"),
        "clientRegistrationEndpoint": format!("{issuer}/register"),
        // Some clients never refresh a token. Its owner can end it at any time.
        "accessTokenTTL": 90 * DAY_SECONDS,
        "refreshTokenTTL": 365 * DAY_SECONDS,
        "refreshTokenIdleTTL": 365 * DAY_SECONDS,
        // It is renewed only once it is half spent, and must outlast a refresh token.
        "clientRegistrationTTL": 2 * 365 * DAY_SECONDS,
        "clientIdMetadataDocumentEnabled": true,
        // That would store a copy of any document that anyone names.
        "clientIdMetadataDocumentFallback": false,
        // Cursor's redirect is cursor://.
        "allowPrivateUseRedirectUris": true,
    }))
}

fn wrong_token() -> ApiError {
    let hint = "That access token is wrong, expired or revoked. Sign in again.";
    ApiError::new(401, "invalid_token", hint)
}

fn bad_request(why: String) -> ApiError {
    let hint = format!(
        "The app's request to connect was refused. {}. Remove the arena from the app, and add it again.",
        why.trim_end_matches('.')
    );
    ApiError::new(400, "invalid_authorization_request", hint)
}
