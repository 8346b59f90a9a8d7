//! What a route is, and how a request reaches one. `table` lists them all.

mod about;
mod account;
mod check;
mod fighters;
mod hosting;
mod judge;
mod league;
mod matches;
mod openapi;
mod operator;
mod pages;
mod portrait;
mod rooms;
mod table;

pub use openapi::document as openapi;

use self::table::{Handler, ROUTES, run};
use super::args;
use super::exchange::HttpTransport;
use super::schema::Schema;
use super::{Request, Response, tools};
use crate::platform::Platform;
use crate::present::{ApiError, Rendered};
use crate::service::{Context, Stop, log_failure};

type RouteResult = Result<Response, Stop>;

struct Route {
    handler: Handler,
    name: &'static str,
    method: &'static str,
    /// `{id}` stands for one segment.
    path: &'static str,
    summary: &'static str,
    /// From the query of a GET, and from the JSON body otherwise.
    arguments: fn() -> &'static Schema,
    status: u16,
    content_type: &'static str,
}

const JSON_LINES: &str = "application/x-ndjson";
const TEXT: &str = "text/plain; charset=utf-8";
const HTML: &str = "text/html; charset=utf-8";
const SVG: &str = "image/svg+xml";
const TOOLS_PATH: &str = "/api/tools/";
/// Every route under it takes the operator's secret, and does not exist without one.
const OPERATOR_PATH: &str = "/api/operator/";
const ACCOUNT_PATH: &str = "/api/account";

/// A plain route's result.
#[derive(serde::Serialize, schemars::JsonSchema)]
#[schemars(rename = "{T}Reply")]
struct Plain<T> {
    ok: bool,
    #[serde(flatten)]
    body: T,
}

fn ok(body: impl serde::Serialize) -> RouteResult {
    Ok(Rendered::json(&Plain { ok: true, body })?.into())
}

pub(super) async fn serve(platform: &impl Platform, request: &Request<'_>) -> Response {
    let transport = HttpTransport::new(request);
    let routed = route(Context::new(platform, &transport), request).await;
    let mut response =
        routed.or_else(|stop| stop.into_result().map(Into::into)).unwrap_or_else(|error| {
            log_failure(platform, &error);
            error.into()
        });
    if request.url.path().starts_with(ACCOUNT_PATH) {
        response.headers.push(("Cache-Control", "no-store".into()));
    }
    response
}

async fn route(cx: Context<'_, impl Platform>, request: &Request<'_>) -> RouteResult {
    let Request { method, url, body, .. } = *request;
    let (method, path) =
        (if method == "HEAD" { "GET" } else { method }, url.path().trim_end_matches('/'));
    if let Some(name) = path.strip_prefix(TOOLS_PATH) {
        let unknown = || {
            let hint = "There is no such tool. /openapi.json lists them all.";
            ApiError::new(404, "unknown_tool", hint)
        };
        return match (tools::find(name).ok_or_else(unknown)?, method) {
            (tool, "POST") => Ok(tool.call(cx, body).await?.into()),
            _ => Ok(wrong_method("POST".into())),
        };
    }
    if path.starts_with(OPERATOR_PATH) {
        operator::authorise(&cx)?;
    }
    if path.starts_with(ACCOUNT_PATH) {
        account::check_origin(&cx, (request.header)("Origin"))?;
    }
    let at_path: Vec<_> =
        ROUTES.iter().filter_map(|route| Some((route, route.id_in(path)?))).collect();
    match at_path.iter().find(|(route, _)| route.method == method) {
        // A key in a URL would end up in logs, so a query is never a credential.
        Some((route, id)) if method == "GET" => {
            let query = url.query_pairs().filter(|(name, _)| name != "fighter_key");
            run(route, cx, id, query.map(|(name, value)| (name.into(), value.into())).collect())
                .await
        }
        Some((route, id)) => run(route, cx, id, args::fields(body)?).await,
        None if method == "GET"
            && let Some(page) = pages::fixed(&cx, path) =>
        {
            Ok(page)
        }
        None if at_path.is_empty() && wants_page(request) => Ok(pages::missing(&cx)),
        None if at_path.is_empty() => Err(not_found().into()),
        None => Ok(wrong_method(
            at_path.iter().map(|(route, _)| route.method).collect::<Vec<_>>().join(", "),
        )),
    }
}

/// Whether a person has opened this address in a browser.
fn wants_page(request: &Request) -> bool {
    let is_api = request.url.path_segments().and_then(|mut path| path.next()) == Some("api");
    !is_api && (request.header)("Accept").is_some_and(|types| types.contains("text/html"))
}

fn not_found() -> ApiError {
    let hint = "There is no such route. Models connect to /mcp/lean and programs to /mcp, /llms.txt is their guide, and /openapi.json lists the rest.";
    ApiError::new(404, "not_found", hint)
}

fn wrong_method(allowed: String) -> Response {
    let mut response: Response =
        ApiError::new(405, "method_not_allowed", format!("This route takes {allowed}.")).into();
    response.headers.push(("Allow", allowed));
    response
}

impl Route {
    /// If `path` is this route's: the segment at `{id}`, or nothing where it has none.
    fn id_in<'a>(&self, path: &'a str) -> Option<&'a str> {
        match self.path.split_once("{id}") {
            Some((before, after)) => {
                path.strip_prefix(before)?.strip_suffix(after).filter(|id| !id.contains('/'))
            }
            None => (self.path == path).then_some(""),
        }
    }
}
