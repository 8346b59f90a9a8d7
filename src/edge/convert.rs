//! Requests in and responses out: the size cap and CORS.

use futures::TryStreamExt;

use worker::Result;
use worker::js_sys::Uint8Array;
use worker::web_sys::{Request, Response, ResponseInit};

use super::tasks::settled;
use crate::present::ApiError;
use crate::{http, mcp};

const MAX_BODY: usize = 64 * 1024;

/// The body, or `None` if it is past the cap. No more than the cap and one chunk is ever held.
pub async fn body(request: Request, header: http::Headers<'_>) -> Result<Option<Vec<u8>>> {
    match header("Content-Length").and_then(|length| length.parse::<u64>().ok()) {
        Some(length) if length > MAX_BODY as u64 => Ok(None),
        Some(_) => {
            let buffer = settled(request.array_buffer().map(Into::into)).await?;
            Ok(Some(Uint8Array::new(&buffer).to_vec()))
        }
        None if request.body().is_none() => Ok(Some(Vec::new())),
        None => {
            let (mut chunks, mut body) = (worker::Request::from(request).stream()?, Vec::new());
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

pub fn respond(http::Response { status, headers, body }: http::Response) -> Result<Response> {
    let body = (!body.is_empty()).then_some(body.as_str());
    let response = if status == 200 {
        Response::new_with_opt_str(body)?
    } else {
        let init = ResponseInit::new();
        init.set_status(status);
        Response::new_with_opt_str_and_init(body, &init)?
    };
    headers.iter().try_for_each(|(name, value)| response.headers().set(name, value))?;
    Ok(response)
}

/// Any page may read a response: rights come from bearer secrets, never from cookies.
pub fn share(response: &Response) -> Result<()> {
    let headers = response.headers();
    headers.set("Access-Control-Allow-Origin", "*")?;
    Ok(headers.set(
        "Access-Control-Expose-Headers",
        "Mcp-Session-Id, Retry-After, Link, WWW-Authenticate",
    )?)
}

pub fn error(error: ApiError) -> Result<Response> {
    respond(error.into())
}

pub fn too_large() -> Result<Response> {
    error(ApiError::new(413, "too_large", format!("A request may hold at most {MAX_BODY} bytes.")))
}

pub fn preflight() -> Result<Response> {
    let headers = vec![
        ("Access-Control-Allow-Methods", "GET, POST, PATCH, DELETE".into()),
        ("Access-Control-Allow-Headers", mcp::REQUEST_HEADERS.into()),
        ("Access-Control-Max-Age", "86400".into()),
    ];
    respond(http::Response { status: 204, headers, body: String::new() })
}
