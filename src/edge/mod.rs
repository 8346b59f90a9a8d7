//! The Worker: routing, the Durable Objects and D1. The only module that names `worker`.

mod http;
mod objects;
mod tools;

use worker::{Context, Env, Method, Request, Response, Result, event};

use crate::{mcp, origin};

#[event(fetch)]
async fn fetch(mut request: Request, env: Env, _context: Context) -> Result<Response> {
    let (method, path) = (request.method(), request.path());
    let is_mcp = matches!(path.as_str(), "/mcp" | "/mcp/");
    if is_mcp || !matches!(method, Method::Get | Method::Head | Method::Options) {
        let allowed_hosts =
            || env.var("ALLOWED_HOSTS").map(|hosts| hosts.to_string()).unwrap_or_default();
        if let Err(forbidden) = origin::check(
            &request.url()?,
            http::header(&request, "Origin").as_deref(),
            allowed_hosts,
        ) {
            return http::error(403, "forbidden_origin", &forbidden.to_string());
        }
    }
    match (&method, path.as_str()) {
        (Method::Options, _) => http::preflight(),
        _ if is_mcp => {
            let Some(body) = http::body(&mut request).await? else { return http::too_large() };
            let header = |name: &str| http::header(&request, name);
            let request = mcp::Request { method: method.as_ref(), header: &header, body: &body };
            let response = mcp::serve(&tools::Tools { env: &env }, request).await;
            http::respond(response.status, &response.headers, response.body)
        }
        (Method::Get, "/healthz") => http::json(200, r#"{"ok":true}"#.into()),
        _ => http::error(404, "not_found", "There is no such route. Agents connect to /mcp."),
    }
}
