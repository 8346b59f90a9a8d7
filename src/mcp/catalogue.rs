//! What a server offers, serialised once so that listing it is a copy.

use serde::Serialize;
use serde_json::{Value, json};

use super::era::SUPPORTED;

pub struct Offer {
    pub name: &'static str,
    pub version: &'static str,
    pub instructions: &'static str,
    /// A list of [`Tool`], as JSON.
    pub tools: &'static str,
    pub prompts: Vec<Prompt>,
    pub resources: Vec<Resource>,
    pub resource_templates: Vec<ResourceTemplate>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Tool {
    pub name: &'static str,
    pub description: String,
    pub input_schema: Value,
    pub annotations: Annotations,
    #[serde(rename = "_meta", skip_serializing_if = "Option::is_none")]
    pub meta: Option<Value>,
}

/// These are sent even when false, because the protocol's defaults make a tool look dangerous.
#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Annotations {
    pub read_only_hint: bool,
    pub destructive_hint: bool,
    /// Its default, false, is harmless.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idempotent_hint: Option<bool>,
    pub open_world_hint: bool,
}

#[derive(Serialize)]
pub struct Prompt {
    pub name: &'static str,
    pub description: &'static str,
    pub arguments: Vec<PromptArgument>,
}

#[derive(Serialize)]
pub struct PromptArgument {
    pub name: &'static str,
    pub description: &'static str,
    pub required: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Resource {
    pub uri: &'static str,
    pub name: &'static str,
    pub description: &'static str,
    pub mime_type: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ResourceTemplate {
    pub uri_template: &'static str,
    pub name: &'static str,
    pub description: &'static str,
    pub mime_type: &'static str,
}

/// An [`Offer`] ready to send. Each string is the members of a JSON object, without its braces.
pub struct Catalogue {
    pub(super) initialize: String,
    pub(super) discover: String,
    /// What every modern result ends with.
    pub(super) signature: String,
    pub(super) tool_list: String,
    pub(super) prompt_list: String,
    pub(super) resource_list: String,
    pub(super) template_list: String,
    pub(super) prompts: Vec<Prompt>,
}

impl Catalogue {
    pub fn new(offer: Offer) -> Self {
        let info = json!({ "name": offer.name, "version": offer.version });
        let instructions = offer.instructions;
        Self {
            // Only a legacy session has a stream, and what it carries are log messages.
            initialize: members(json!({
                "serverInfo": info,
                "capabilities": { "tools": {}, "prompts": {}, "resources": {}, "logging": {} },
                "instructions": instructions,
            })),
            discover: members(json!({
                "supportedVersions": SUPPORTED,
                "capabilities": { "tools": {}, "prompts": {}, "resources": {} },
                "instructions": instructions,
            })),
            signature: members(
                json!({ "resultType": "complete", "_meta": { "io.modelcontextprotocol/serverInfo": info } }),
            ),
            tool_list: format!("\"tools\":{}", offer.tools.trim_end()),
            prompt_list: members(json!({ "prompts": offer.prompts })),
            resource_list: members(json!({ "resources": offer.resources })),
            template_list: members(json!({ "resourceTemplates": offer.resource_templates })),
            prompts: offer.prompts,
        }
    }
}

/// A JSON object without its braces, so that it can be joined to other members.
pub(super) fn members(object: Value) -> String {
    object
        .to_string()
        .strip_prefix('{')
        .and_then(|rest| rest.strip_suffix('}'))
        .unwrap_or_default()
        .into()
}
