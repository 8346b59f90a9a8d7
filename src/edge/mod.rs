//! Cloudflare: the Worker, its two Durable Objects and their bindings. The only module that names
//! `worker`. It turns the platform's types into ours and back, and decides nothing.

mod cloud;
mod http;
mod js;
mod objects;
mod room;
mod sockets;

use worker::{Context, Env, Method, Request, Response, Result, event};

use crate::api::{self, ApiError};
use crate::origin;
use crate::platform::Platform;
use cloud::Cloud;

#[event(fetch)]
async fn fetch(mut request: Request, env: Env, _context: Context) -> Result<Response> {
    let (cloud, method, url) = (Cloud::new(env), request.method(), request.url()?);
    let is_read = matches!(method, Method::Get | Method::Head | Method::Options);
    if !is_read || api::is_mcp(&url) {
        let allowed_hosts = || cloud.var("ALLOWED_HOSTS").unwrap_or_default();
        if let Err(forbidden) =
            origin::check(&url, http::header(&request, "Origin").as_deref(), allowed_hosts)
        {
            return http::error(ApiError::new(403, "forbidden_origin", forbidden.to_string()));
        }
    }
    let body = match method {
        Method::Options => return http::preflight(),
        _ if is_read => Vec::new(),
        _ => match http::body(&mut request).await? {
            Some(body) => body,
            None => return http::too_large(),
        },
    };
    let header = |name: &str| http::header(&request, name);
    let request = api::Request { method: method.as_ref(), url: &url, header: &header, body: &body };
    match api::streams::wanted_by(&request) {
        Some(stream) => sockets::open(cloud, &request, stream).await,
        None => http::respond(api::serve(&cloud, &request).await),
    }
}
