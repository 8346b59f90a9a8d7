//! The public interface. Tools and routes are each declared once, in a table; MCP, REST, OpenAPI
//! and the tool reference all come from those. Reaches the world only through `Platform`.

mod admission;
mod answer;
mod args;
mod context;
mod error;
mod limits;
mod manual;
mod mcp_app;
mod mcp_server;
pub mod objects;
mod present;
pub mod routes;
mod schema;
mod screen;
pub mod streams;
pub mod tools;

use url::Url;

pub use crate::mcp::{Headers, Response};
use crate::platform::Platform;
pub use answer::JSON;
pub use error::ApiError;

pub struct Request<'a> {
    /// In upper case.
    pub method: &'a str,
    pub url: &'a Url,
    pub header: Headers<'a>,
    pub body: &'a [u8],
}

pub fn is_mcp(url: &Url) -> bool {
    matches!(url.path(), "/mcp" | "/mcp/")
}

pub async fn serve(platform: &impl Platform, request: &Request<'_>) -> Response {
    if is_mcp(request.url) {
        mcp_server::serve(platform, request).await
    } else {
        routes::serve(platform, request).await
    }
}
