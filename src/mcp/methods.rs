//! The protocol's methods: one call in, one serialised reply out.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::{json, value::RawValue};

use super::catalogue::members;
use super::era::{Era, negotiate};
use super::message::{
    Call, INTERNAL_ERROR, INVALID_PARAMS, METHOD_NOT_FOUND, Params, RESOURCE_NOT_FOUND, RpcError,
    is_object, text,
};
use super::{Context, Server, ToolOutcome};

/// The catalogue changes only with a deploy.
const CACHE_FOR_ALL: &str = r#","ttlMs":300000,"cacheScope":"public""#;
const DO_NOT_CACHE: &str = r#","ttlMs":0,"cacheScope":"private""#;

pub async fn answer(
    server: &impl Server,
    call: &Call<'_>,
    context: &Context<'_>,
) -> Result<String, RpcError> {
    let (catalogue, params, era) = (server.catalogue(), &call.params, context.era);
    // The members of the result object, and the caching hints that a modern result adds to them.
    let (fields, caching): (Cow<str>, _) = match (&*call.method, era) {
        ("tools/call", _) => (call_tool(server, params, context).await?.into(), ""),
        ("tools/list", _) => (only_page(&catalogue.tool_list, params)?, CACHE_FOR_ALL),
        ("prompts/list", _) => (only_page(&catalogue.prompt_list, params)?, CACHE_FOR_ALL),
        ("prompts/get", _) => (get_prompt(server, params)?.into(), ""),
        ("resources/list", _) => (only_page(&catalogue.resource_list, params)?, CACHE_FOR_ALL),
        ("resources/templates/list", _) => {
            (only_page(&catalogue.template_list, params)?, CACHE_FOR_ALL)
        }
        ("resources/read", _) => (read_resource(server, params, era).await?.into(), DO_NOT_CACHE),
        ("server/discover", Era::Modern) => (catalogue.discover.as_str().into(), CACHE_FOR_ALL),
        // The level is not kept: the only messages are a fighter's notices, which it must not miss.
        ("ping" | "logging/setLevel", Era::Legacy) => ("".into(), ""),
        ("initialize", Era::Legacy) => {
            let version = negotiate(text(params.version).as_deref());
            (format!(r#""protocolVersion":"{version}",{}"#, catalogue.initialize).into(), "")
        }
        (method, _) => {
            // To a legacy client, 404 would mean that its session has ended.
            let status = if era == Era::Modern { 404 } else { 200 };
            let why = format!("There is no method `{method}`.");
            return Err(RpcError::new(status, METHOD_NOT_FOUND, why));
        }
    };
    let [caching, comma, signature] =
        if era == Era::Modern { [caching, ",", &catalogue.signature] } else { [""; 3] };
    // Joined as text: serde would scan a tool's result again, which makes a read 6% slower.
    let (head, result) = (r#"{"jsonrpc":"2.0","id":"#, r#","result":{"#);
    Ok([head, call.id.get(), result, &fields, caching, comma, signature, "}}"].concat())
}

fn invalid(message: impl Into<String>) -> RpcError {
    RpcError::new(200, INVALID_PARAMS, message)
}

fn required<'a>(member: Option<&'a RawValue>, name: &str) -> Result<Cow<'a, str>, RpcError> {
    text(member).ok_or_else(|| invalid(format!("`params.{name}` must be a string.")))
}

fn only_page<'a>(list: &'a str, params: &Params) -> Result<Cow<'a, str>, RpcError> {
    match params.cursor {
        Some(cursor) if cursor.get() != r#""""# => {
            Err(invalid("Unknown cursor: the list has one page."))
        }
        _ => Ok(list.into()),
    }
}

async fn call_tool(
    server: &impl Server,
    params: &Params<'_>,
    context: &Context<'_>,
) -> Result<String, RpcError> {
    let name = required(params.name, "name")?;
    let arguments = params.arguments.filter(|arguments| arguments.get() != "[]");
    if !arguments.is_none_or(is_object) {
        return Err(invalid("`params.arguments` must be an object."));
    }
    let content = |text: &str, key: &str, value: &str| match serde_json::to_string(text) {
        Ok(text) => Ok([r#""content":[{"type":"text","text":"#, &text, "}]", key, value].concat()),
        Err(error) => Err(RpcError::new(200, INTERNAL_ERROR, error.to_string())),
    };
    match server.call_tool(&name, arguments, context).await {
        ToolOutcome::Json(result) => content(&result, r#","structuredContent":"#, &result),
        ToolOutcome::Text(result) => content(&result, "", ""),
        ToolOutcome::Error(message) => content(&message, r#","isError":"#, "true"),
        ToolOutcome::UnknownTool => {
            Err(invalid(format!("There is no tool `{name}`; tools/list names them all.")))
        }
    }
}

fn get_prompt(server: &impl Server, params: &Params) -> Result<String, RpcError> {
    let name = required(params.name, "name")?;
    let unknown = || invalid(format!("There is no prompt `{name}`; prompts/list names them all."));
    let prompt =
        server.catalogue().prompts.iter().find(|prompt| prompt.name == name).ok_or_else(unknown)?;
    let arguments: BTreeMap<String, String> =
        serde_json::from_str(params.arguments.map_or("{}", RawValue::get))
            .map_err(|_| invalid("`params.arguments` must be an object of strings."))?;
    if let Some(missing) =
        prompt.arguments.iter().find(|it| it.required && !arguments.contains_key(it.name))
    {
        return Err(invalid(format!("The prompt `{name}` needs the argument `{}`.", missing.name)));
    }
    let text = server.prompt(&name, arguments).map_err(invalid)?;
    let message = json!({ "role": "user", "content": { "type": "text", "text": text } });
    Ok(members(json!({ "messages": [message] })))
}

async fn read_resource(
    server: &impl Server,
    params: &Params<'_>,
    era: Era,
) -> Result<String, RpcError> {
    let uri = required(params.uri, "uri")?;
    let failed = |why| RpcError::new(200, INTERNAL_ERROR, why);
    let Some(contents) = server.read_resource(&uri).await.map_err(failed)? else {
        let code = if era == Era::Modern { INVALID_PARAMS } else { RESOURCE_NOT_FOUND };
        return Err(
            RpcError::new(200, code, "There is no such resource.").with_data(json!({ "uri": uri }))
        );
    };
    let mut item = json!({ "uri": uri, "mimeType": contents.mime_type, "text": contents.text });
    if let (Some(item), Some(meta)) = (item.as_object_mut(), contents.meta) {
        item.insert("_meta".into(), meta);
    }
    Ok(members(json!({ "contents": [item] })))
}
