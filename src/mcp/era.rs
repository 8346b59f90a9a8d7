//! Which era a request speaks, and the checks that the modern one asks for.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::json;

use super::Headers;
use super::message::{
    Call, HEADER_MISMATCH, INVALID_PARAMS, RpcError, UNSUPPORTED_VERSION, is_object, text,
};

pub const VERSION_HEADER: &str = "MCP-Protocol-Version";

const MODERN: &str = "2026-07-28";
const NEWEST_LEGACY: &str = "2025-11-25";
/// The only revision with batches, and the one that a missing version header means.
pub const OLDEST: &str = "2025-03-26";
pub const SUPPORTED: [&str; 4] = [MODERN, NEWEST_LEGACY, "2025-06-18", OLDEST];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Era {
    Legacy,
    Modern,
}

impl Era {
    pub fn of(call: &Call, header: Headers) -> Result<Self, RpcError> {
        if call.meta.version.is_some() || call.method == "server/discover" {
            return check_modern(call, header);
        }
        if call.method == "initialize" {
            return Ok(Self::Legacy);
        }
        match Self::claimed(header)? {
            Self::Modern => check_modern(call, header),
            Self::Legacy => Ok(Self::Legacy),
        }
    }

    /// Going by the version header alone.
    pub fn claimed(header: Headers) -> Result<Self, RpcError> {
        match header(VERSION_HEADER).as_deref().map_or(OLDEST, str::trim) {
            MODERN => Ok(Self::Modern),
            version if SUPPORTED.contains(&version) => Ok(Self::Legacy),
            version => Err(unsupported(version)),
        }
    }
}

/// The answer to `initialize`: the revision asked for if it is a legacy one, else the newest that is.
pub fn negotiate(requested: Option<&str>) -> &'static str {
    SUPPORTED
        .into_iter()
        .find(|&known| known != MODERN && Some(known) == requested)
        .unwrap_or(NEWEST_LEGACY)
}

fn check_modern(call: &Call, header: Headers) -> Result<Era, RpcError> {
    let missing = |key| {
        let why = format!("`params._meta` needs `io.modelcontextprotocol/{key}`.");
        RpcError::new(400, INVALID_PARAMS, why)
    };
    let version = text(call.meta.version).ok_or_else(|| missing("protocolVersion"))?;
    if !call.meta.capabilities.is_some_and(is_object) {
        return Err(missing("clientCapabilities"));
    }
    mirrors(VERSION_HEADER, header(VERSION_HEADER), &version)?;
    if version != MODERN {
        return Err(unsupported(&version));
    }
    mirrors("Mcp-Method", header("Mcp-Method"), &call.method)?;
    let subject = match &*call.method {
        "tools/call" | "prompts/get" => call.params.name,
        "resources/read" => call.params.uri,
        _ => None,
    };
    if let Some(subject) = text(subject) {
        mirrors("Mcp-Name", header("Mcp-Name").and_then(decode), &subject)?;
    }
    Ok(Era::Modern)
}

fn mirrors(name: &str, header: Option<String>, body: &str) -> Result<(), RpcError> {
    if header.as_deref().map(str::trim) == Some(body) {
        return Ok(());
    }
    let why = format!("The {name} header must be `{body}`, as in the body.");
    Err(RpcError::new(400, HEADER_MISMATCH, why))
}

/// A name that cannot travel in a header arrives as `=?base64?…?=`.
fn decode(value: String) -> Option<String> {
    match value.trim().strip_prefix("=?base64?").and_then(|rest| rest.strip_suffix("?=")) {
        Some(encoded) => String::from_utf8(STANDARD.decode(encoded).ok()?).ok(),
        None => Some(value),
    }
}

fn unsupported(version: &str) -> RpcError {
    let why = match SUPPORTED.contains(&version) {
        true => "That protocol version opens with `initialize`, and is not named in `_meta`.",
        false => "Unsupported protocol version.",
    };
    RpcError::new(400, UNSUPPORTED_VERSION, why)
        .with_data(json!({ "supported": SUPPORTED, "requested": version }))
}
