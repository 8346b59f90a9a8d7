//! Cloudflare: the Worker, its two Durable Objects and their bindings. The only module that names
//! `worker`. It turns the platform's types into ours and back, and decides nothing.

mod cloud;
mod http;
mod js;
mod objects;
mod room;
mod sockets;
mod tasks;

use wasm_bindgen::prelude::*;
use worker::web_sys::{Request, Response};
use worker::{Env, Result};

use crate::api::{self, ApiError};
use crate::origin;
use crate::platform::Platform;
use cloud::Cloud;

/// The Worker. One instance serves every request, where `#[event(fetch)]` would make one for each.
#[wasm_bindgen]
#[derive(Default)]
pub struct Front;

#[wasm_bindgen]
impl Front {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self
    }

    pub fn fetch(&self, request: Request, env: Env) -> std::result::Result<JsValue, JsValue> {
        tasks::run(async { Ok(serve(request, env).await?.into()) })
    }
}

async fn serve(request: Request, env: Env) -> Result<Response> {
    let cloud = Cloud::new(env, Some(Clone::clone(&request)));
    let (method, url, headers) = (request.method(), http::url(&request)?, request.headers());
    let header = |name: &str| headers.get(name).ok().flatten();
    let is_read = matches!(method.as_str(), "GET" | "HEAD" | "OPTIONS");
    if !is_read || api::is_mcp(&url) {
        let allowed_hosts = || cloud.var("ALLOWED_HOSTS").unwrap_or_default();
        if let Err(forbidden) = origin::check(&url, header("Origin").as_deref(), allowed_hosts) {
            return http::error(ApiError::new(403, "forbidden_origin", forbidden.to_string()));
        }
    }
    let body = match method.as_str() {
        "OPTIONS" => return http::preflight(),
        _ if is_read => Vec::new(),
        _ => match http::body(request, &header).await? {
            Some(body) => body,
            None => return http::too_large(),
        },
    };
    let request = api::Request { method: &method, url: &url, header: &header, body: &body };
    match api::streams::wanted_by(&request) {
        Some(stream) => Box::pin(sockets::open(cloud, &request, stream)).await,
        None => http::respond(api::serve(&cloud, &request).await),
    }
}
