//! MCP over Streamable HTTP, every revision on one endpoint. Uses nothing else in the crate.
//!
//! The revisions fall into two eras. *Legacy* ones open with `initialize` and may keep a session;
//! in the *modern* one each request describes itself in `params._meta` and in its headers.

mod catalogue;
mod era;
mod message;
mod methods;
#[cfg(test)]
mod tests;
mod transport;

use std::collections::BTreeMap;

use serde_json::value::RawValue;

pub use catalogue::{
    Annotations, Catalogue, Offer, Prompt, PromptArgument, Resource, ResourceTemplate, Tool,
};
pub use transport::serve;

/// The request headers that a browser must be allowed to send.
pub const REQUEST_HEADERS: &str =
    "Content-Type, Authorization, MCP-Protocol-Version, Mcp-Method, Mcp-Name, Mcp-Session-Id";
const SESSION_HEADER: &str = "Mcp-Session-Id";

/// Looks a header up by name. Headers are read on demand, as each read may cross into JavaScript.
pub type Headers<'a> = &'a dyn Fn(&str) -> Option<String>;

pub struct Request<'a> {
    /// The HTTP method, in upper case.
    pub method: &'a str,
    pub header: Headers<'a>,
    pub body: &'a [u8],
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    /// Empty for 202 and 204, which must be sent with no body.
    pub body: String,
}

/// What a tool call knows about the request that carried it.
pub struct Context<'a> {
    /// In a batch, how much longer this call may wait; the calls of a batch share one budget.
    pub wait_budget_ms: Option<u64>,
    era: era::Era,
    header: Headers<'a>,
}

impl Context<'_> {
    /// The legacy session id, as the client sent it: it may be one that was never issued.
    pub fn session(&self) -> Option<String> {
        (self.era == era::Era::Legacy).then(|| session(self.header)).flatten()
    }
}

/// The session whose notifications a `GET` asks for. Any other `GET` is for `serve` to refuse.
pub fn listener(header: Headers) -> Option<String> {
    era::Era::claimed(header).ok().and(session(header))
}

fn session(header: Headers) -> Option<String> {
    header(SESSION_HEADER).filter(|id| !id.is_empty())
}

#[derive(Debug, PartialEq, Eq)]
pub enum ToolOutcome {
    /// A JSON object. It goes out twice: as `structuredContent` and as text.
    Json(String),
    /// It goes out once, as text.
    Text(String),
    /// Something that the model can put right. It goes out as text, with `isError`.
    Error(String),
    UnknownTool,
}

pub struct Contents {
    pub mime_type: &'static str,
    pub text: String,
    pub meta: Option<serde_json::Value>,
}

/// The application behind the endpoint.
#[allow(async_fn_in_trait, reason = "Workers are single-threaded, so no future need be Send")]
pub trait Server {
    fn catalogue(&self) -> &Catalogue;

    /// `arguments` is a JSON object, or absent.
    async fn call_tool(
        &self,
        name: &str,
        arguments: Option<&RawValue>,
        context: &Context<'_>,
    ) -> ToolOutcome;

    /// The text of a prompt, or what is wrong with an argument. It is asked only for a listed
    /// prompt, with its required arguments present.
    fn prompt(&self, name: &str, arguments: BTreeMap<String, String>) -> Result<String, String>;

    /// `None` if there is no such resource. An error is the server's own failure.
    async fn read_resource(&self, uri: &str) -> Result<Option<Contents>, String>;

    /// An unguessable id in visible ASCII, if the client is to have a session.
    fn new_session(&self) -> Option<String>;

    /// False if the session may still work, so that the client should ask again.
    async fn end_session(&self, id: &str) -> bool;

    /// Read only in a batch, to share out its wait budget.
    fn now_ms(&self) -> u64;
}
