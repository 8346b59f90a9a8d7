//! Cloudflare: the Worker, its three Durable Objects and their bindings. The only module that names
//! `worker`. It turns the platform's types into ours and back, and decides nothing.

mod cloud;
mod convert;
mod js;
mod judge_model;
mod object_platform;
mod objects;
mod sockets;
mod tasks;

use wasm_bindgen::prelude::*;
use worker::web_sys::{Request, Response};
use worker::{Env, Result, Url};

use crate::http::{self, origin};
use crate::platform::{Platform, public_url};
use crate::present::ApiError;
use crate::service::log_failure;
use cloud::Cloud;

/// In place of `#[event(fetch)]`, whose future would not be run by `tasks`.
#[wasm_bindgen(js_name = onRequest)]
pub fn on_request(request: Request, env: Env) -> std::result::Result<JsValue, JsValue> {
    tasks::run(async { Ok(serve(request, env).await?.into()) })
}

/// The answer to a request for which `on_request` threw.
#[wasm_bindgen(js_name = onFailure)]
pub fn on_failure(error: JsValue, env: Env) -> std::result::Result<Response, JsValue> {
    let error = ApiError::from(js::fault(error));
    log_failure(&Cloud::new(env, None), &error);
    let response = convert::error(error)?;
    convert::share(&response)?;
    Ok(response)
}

/// Does nothing, but the glue around any call replaces a dead instance first.
#[wasm_bindgen]
pub fn touch() {}

async fn serve(request: Request, env: Env) -> Result<Response> {
    let (method, headers) = (request.method(), request.headers());
    let header = |name: &str| js::header(headers.unchecked_ref(), name);
    let origin = header("Origin");
    let response = answer(request, env, &method, &header, origin.as_deref()).await?;
    // A read may be cached and later shown to a page. A socket's headers cannot be changed.
    if (origin.is_some() || is_read(&method)) && response.status() != 101 {
        convert::share(&response)?;
    }
    Ok(response)
}

async fn answer(
    request: Request,
    env: Env,
    method: &str,
    header: http::Headers<'_>,
    origin: Option<&str>,
) -> Result<Response> {
    let (url, cloud) = (Url::parse(&request.url())?, Cloud::new(env, Some(Clone::clone(&request))));
    // A wrong value is refused with the other settings.
    let public = public_url(&|name| cloud.var(name)).ok().flatten();
    if !is_read(method) || http::is_mcp(&url) {
        let allowed_hosts = || {
            let listed = ["ALLOWED_HOSTS", "LAN_HOST"]
                .map(|name| cloud.var(name).unwrap_or_default())
                .join(",");
            format!("{listed},{}", public.as_ref().map_or("", Url::as_str))
        };
        if let Err(forbidden) = origin::check(&url, origin, allowed_hosts) {
            return convert::error(ApiError::new(403, "forbidden_origin", forbidden.to_string()));
        }
    }
    let body = match method {
        "OPTIONS" => return convert::preflight(),
        _ if is_read(method) => Vec::new(),
        _ => match convert::body(request, header).await? {
            Some(body) => body,
            None => return convert::too_large(),
        },
    };
    let url = public.map(|public| origin::through_tunnel(public, &url)).unwrap_or(url);
    let request = http::Request { method, url: &url, header, body: &body };
    match http::streams::wanted_by(&request) {
        Some(stream) => Box::pin(sockets::open(cloud, &request, stream)).await,
        None => convert::respond(http::serve(&cloud, &request).await),
    }
}

fn is_read(method: &str) -> bool {
    matches!(method, "GET" | "HEAD" | "OPTIONS")
}
