//! Requests in and responses out: the size cap and CORS.

use futures::TryStreamExt;
use worker::{Headers, Request, Response, ResponseBuilder, Result};

use crate::api::{self, ApiError};
use crate::mcp;

const MAX_BODY: usize = 64 * 1024;

pub fn header(request: &Request, name: &str) -> Option<String> {
    request.headers().get(name).ok().flatten()
}

/// The body, or `None` if it is past the cap. No more than the cap and one chunk is ever held.
pub async fn body(request: &mut Request) -> Result<Option<Vec<u8>>> {
    match header(request, "Content-Length").and_then(|length| length.parse::<u64>().ok()) {
        Some(length) if length > MAX_BODY as u64 => Ok(None),
        Some(_) => request.bytes().await.map(Some),
        None if request.inner().body().is_none() => Ok(Some(Vec::new())),
        None => {
            let (mut chunks, mut body) = (request.stream()?, Vec::new());
            while let Some(chunk) = chunks.try_next().await? {
                body.extend(chunk);
                if body.len() > MAX_BODY {
                    return Ok(None);
                }
            }
            Ok(Some(body))
        }
    }
}

/// Any page may read a response: rights come from keys, never from cookies.
pub fn head(status: u16, headers: &[(&str, String)]) -> Result<ResponseBuilder> {
    let all = Headers::new();
    all.set("Access-Control-Allow-Origin", "*")?;
    all.set("Access-Control-Expose-Headers", "Mcp-Session-Id, Retry-After, Link")?;
    for (name, value) in headers {
        all.set(name, value)?;
    }
    Ok(ResponseBuilder::new().with_status(status).with_headers(all))
}

pub fn respond(api::Response { status, headers, body }: api::Response) -> Result<Response> {
    let head = head(status, &headers)?;
    Ok(if body.is_empty() { head.empty() } else { head.fixed(body.into_bytes()) })
}

pub fn error(error: ApiError) -> Result<Response> {
    respond(error.into_response())
}

pub fn too_large() -> Result<Response> {
    error(ApiError::new(413, "too_large", format!("A request may hold at most {MAX_BODY} bytes.")))
}

pub fn preflight() -> Result<Response> {
    let headers = [
        ("Access-Control-Allow-Methods", "GET, POST, PATCH, DELETE".into()),
        ("Access-Control-Allow-Headers", mcp::REQUEST_HEADERS.into()),
        ("Access-Control-Max-Age", "86400".into()),
    ];
    Ok(head(204, &headers)?.empty())
}
