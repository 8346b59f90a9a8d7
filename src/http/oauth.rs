//! OAuth over HTTP: the addresses at which an MCP client signs in to `/mcp/me`.

use serde_json::json;

use super::exchange::{HttpTransport, JSON, response};
use super::{Request, Response};
use crate::platform::{OAuthRequest, Platform};
use crate::present::ApiError;
use crate::service::accounts::connections;
use crate::service::{Context, Transport, log_failure};

const RESOURCE_METADATA: &str = "/.well-known/oauth-protected-resource/mcp/me";
/// The consent page, `/oauth/authorize`, is one of the site's.
const LIBRARY_PATHS: [&str; 3] =
    ["/.well-known/oauth-authorization-server/oauth", "/oauth/register", "/oauth/token"];
const SENT_HEADERS: [&str; 2] = ["Content-Type", "Authorization"];
const RETURNED_HEADERS: [&str; 5] =
    ["Content-Type", "Cache-Control", "Pragma", "WWW-Authenticate", "Allow"];

pub fn has_path(path: &str) -> bool {
    path == RESOURCE_METADATA || LIBRARY_PATHS.contains(&path)
}

pub async fn serve(platform: &impl Platform, request: &Request<'_>) -> Response {
    let transport = HttpTransport::new(request);
    let served = answer(&Context::new(platform, &transport), request).await;
    served.unwrap_or_else(|error| refusal(platform, error))
}

async fn answer(
    cx: &Context<'_, impl Platform>,
    Request { method, url, header, body }: &Request<'_>,
) -> Result<Response, ApiError> {
    if url.path() == RESOURCE_METADATA {
        return Ok(response(200, JSON, connections::resource_metadata(cx)?.to_string()));
    }
    let request = OAuthRequest {
        method,
        url: cx.transport.origin() + url.path(),
        headers: SENT_HEADERS.iter().filter_map(|&name| Some((name, header(name)?))).collect(),
        body: &String::from_utf8_lossy(body),
    };
    let served = connections::serve(cx, request).await?;
    let returned = |(name, value): (String, _)| {
        Some((RETURNED_HEADERS.into_iter().find(|it| it.eq_ignore_ascii_case(&name))?, value))
    };
    let headers = served.headers.into_iter().filter_map(returned).collect();
    Ok(Response { status: served.status, headers, body: served.body })
}

/// Turns a request to `/mcp/me` away. A 401 tells its client where to sign in.
pub fn challenge(platform: &impl Platform, transport: &HttpTransport, error: ApiError) -> Response {
    let mut response = refusal(platform, error);
    if response.status == 401 {
        let fault = transport.access_token().map_or("", |_| ", error=\"invalid_token\"");
        let metadata = transport.origin() + RESOURCE_METADATA;
        let header = format!("Bearer resource_metadata=\"{metadata}\"{fault}");
        response.headers.push(("WWW-Authenticate", header));
    }
    response
}

/// In OAuth's own form, which its clients show.
fn refusal(platform: &impl Platform, error: ApiError) -> Response {
    log_failure(platform, &error);
    let body = json!({ "error": error.error, "error_description": error.hint }).to_string();
    Response { body, ..error.into() }
}
