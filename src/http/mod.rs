//! The public interface. Tools and routes are each declared once, in a table; MCP, REST, OpenAPI
//! and the tool reference all come from those. What a call does is in `service`.

mod args;
mod exchange;
mod manual;
mod mcp_app;
mod mcp_server;
mod oauth;
pub mod origin;
pub mod routes;
mod schema;
pub mod streams;
pub mod tool_lists;
pub mod tools;

pub use crate::mcp::{Headers, Response};
pub use exchange::{JSON, Request, is_mcp};

use crate::platform::Platform;

pub async fn serve(platform: &impl Platform, request: &Request<'_>) -> Response {
    if is_mcp(request.url) {
        mcp_server::serve(platform, request).await
    } else if oauth::has_path(request.url.path()) {
        Box::pin(oauth::serve(platform, request)).await
    } else {
        routes::serve(platform, request).await
    }
}
