//! The MCP App on `watch_match`: a page that links to the match, and loads the site's stage from
//! this arena if its host allows that.

use serde_json::{Value, json};

use crate::mcp::{Contents, Resource};
use crate::present::ToolName;

pub const URI: &str = "ui://pinchline/match.html";
const MIME_TYPE: &str = "text/html;profile=mcp-app";

pub const RESOURCE: Resource = Resource {
    uri: URI,
    name: "stage",
    description: "The stage that hosts with MCP Apps show for watch_match.",
    mime_type: MIME_TYPE,
};

/// A tool's `_meta`. The flat key is for older hosts.
pub fn link(tool: ToolName) -> Option<Value> {
    (tool == ToolName::watch_match)
        .then(|| json!({ "ui": { "resourceUri": URI }, "ui/resourceUri": URI }))
}

pub fn contents(origin: &str) -> Contents {
    let sockets = origin.replacen("http", "ws", 1);
    let csp = json!({ "connectDomains": [origin, sockets], "resourceDomains": [origin] });
    let origin = html_escape::encode_double_quoted_attribute(origin);
    Contents {
        mime_type: MIME_TYPE,
        text: include_str!("../../web/embed.html")
            .replace("\"%handshake%\";", include_str!("../../web/handshake.ts"))
            .replace("%origin%", &origin),
        meta: Some(json!({ "ui": { "csp": csp } })),
    }
}
