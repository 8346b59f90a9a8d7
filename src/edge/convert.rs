//! Requests in and responses out: the size cap and CORS.

use std::cell::RefCell;
use std::rc::Rc;

use futures::TryStreamExt;
use wasm_bindgen::JsCast;
use worker::js_sys::Uint8Array;
use worker::web_sys::{Headers, Request, Response, ResponseInit};
use worker::{Result, Url};

use super::tasks::settled;
use crate::present::ApiError;
use crate::{http, mcp};

const MAX_BODY: usize = 64 * 1024;

thread_local! {
    /// The head of nearly every response. The runtime copies one quickest from another response.
    static PLAIN_JSON: Option<ResponseInit> = head(200, Some(http::JSON))
        .and_then(|head| Ok(Response::new_with_opt_str_and_init(None, &head)?.unchecked_into()))
        .ok();
    /// Nearly every request is to the same address as the one before.
    static LAST_URL: RefCell<Option<Rc<Url>>> = RefCell::default();
}

pub fn url(request: &Request) -> Result<Rc<Url>> {
    let text = request.url();
    let url = match LAST_URL.take().filter(|last| last.as_str() == text) {
        Some(last) => last,
        None => Url::parse(&text)?.into(),
    };
    LAST_URL.set(Some(url.clone()));
    Ok(url)
}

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

fn head(status: u16, content_type: Option<&str>) -> Result<ResponseInit> {
    let (head, headers) = (ResponseInit::new(), Headers::new()?);
    content_type.map_or(Ok(()), |kind| headers.set("Content-Type", kind))?;
    head.set_status(status);
    head.set_headers(headers.as_ref());
    Ok(head)
}

pub fn respond(http::Response { status, mut headers, body }: http::Response) -> Result<Response> {
    let content_type = headers.extract_if(.., |(name, _)| *name == "Content-Type").last();
    let head = match (status, content_type.as_ref().map(|(_, kind)| kind.as_str())) {
        (200, Some(http::JSON)) if let Some(kept) = PLAIN_JSON.with(Clone::clone) => kept,
        (status, content_type) => head(status, content_type)?,
    };
    let response = Response::new_with_opt_str_and_init((!body.is_empty()).then_some(&body), &head)?;
    headers.iter().try_for_each(|(name, value)| response.headers().set(name, value))?;
    Ok(response)
}

/// Any page may read a response: rights come from keys, never from cookies.
pub fn share(response: &Response) -> Result<()> {
    let headers = response.headers();
    headers.set("Access-Control-Allow-Origin", "*")?;
    Ok(headers.set("Access-Control-Expose-Headers", "Mcp-Session-Id, Retry-After, Link")?)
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
