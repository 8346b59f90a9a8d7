//! The OpenAPI description, made from the route table, the tool table and their types.
//! Making it takes longer than a request may, so `npm run generate` files it in `data/`.

use schemars::generate::SchemaSettings;
use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::table::{ROUTES, result_schemas};
use super::{ACCOUNT_PATH, HTML, OPERATOR_PATH, Route, TOOLS_PATH};
use crate::http::exchange::JSON;
use crate::http::tools::{self, TOOLS, Tool};
use crate::present::{Answer, Empty, ErrorBody, StateResult, ToolName};

pub fn document() -> Value {
    let settings = SchemaSettings::draft2020_12().for_serialize().with(|settings| {
        settings.definitions_path = "/components/schemas".into();
    });
    let mut generator = settings.into_generator();
    let mut paths = Map::new();
    let mut add = |path: String, method: &str, operation| {
        if let Value::Object(methods) = paths.entry(path).or_insert(json!({})) {
            methods.insert(method.to_lowercase(), operation);
        }
    };
    for (route, result) in ROUTES.iter().zip(result_schemas(&mut generator)) {
        add(route.path.into(), route.method, of_route(route, result, &mut generator));
    }
    for (tool, result) in TOOLS.iter().zip(tools::result_schemas(&mut generator)) {
        add(format!("{TOOLS_PATH}{}", tool.name), "POST", of_tool(tool, result, &mut generator));
    }
    add("/mcp".into(), "POST", of_mcp());
    json!({
        "openapi": "3.1.0",
        "info": { "title": "Pinchline", "version": env!("CARGO_PKG_VERSION"), "description": env!("CARGO_PKG_DESCRIPTION") },
        "security": [{}, { "fighter_key": [] }],
        "paths": paths,
        "components": {
            "schemas": generator.take_definitions(true),
            "securitySchemes": {
                "fighter_key": { "type": "http", "scheme": "bearer" },
                "sign_in": { "type": "http", "scheme": "bearer" },
                "operator_secret": { "type": "http", "scheme": "bearer" },
            },
        },
    })
}

fn of_route(route: &Route, result: Schema, generator: &mut SchemaGenerator) -> Value {
    let arguments = &(route.arguments)().json;
    let properties = arguments.get("properties").and_then(Value::as_object).into_iter().flatten();
    let in_query = properties
        .filter(|_| route.method == "GET")
        .map(|(name, schema)| json!({ "name": name, "in": "query", "schema": schema }));
    let in_path = route.path.contains("{id}").then(
        || json!({ "name": "id", "in": "path", "required": true, "schema": { "type": "string" } }),
    );
    let mut operation = json!({
        "operationId": route.name,
        "summary": route.summary,
        "parameters": Vec::from_iter(in_path.into_iter().chain(in_query)),
        "responses": responses(route.status, route.content_type, result.to_value(), generator),
    });
    if let (Value::Object(fields), "POST" | "PATCH") = (&mut operation, route.method) {
        fields.insert("requestBody".into(), content(JSON, arguments));
    }
    let guarded =
        [(OPERATOR_PATH, "operator", "operator_secret"), (ACCOUNT_PATH, "account", "sign_in")];
    let guard = guarded.into_iter().find(|(path, ..)| route.path.starts_with(path));
    if let (Value::Object(fields), Some((_, tag, scheme))) = (&mut operation, guard) {
        fields.insert("tags".into(), json!([tag]));
        fields.insert("security".into(), json!([{ scheme: [] }]));
    }
    operation
}

fn of_tool(tool: &Tool, result: Schema, generator: &mut SchemaGenerator) -> Value {
    // Any tool may be refused before it has a body of its own. A check-in answers with the state.
    let mut results = vec![result, generator.subschema_for::<Answer<Empty>>()];
    results.extend(
        (tool.id == ToolName::join_match).then(|| generator.subschema_for::<Answer<StateResult>>()),
    );
    json!({
        "operationId": tool.name,
        "description": tool.description,
        "tags": ["tools"],
        "requestBody": content(JSON, &tool.input_schema()),
        "responses": responses(200, JSON, json!({ "anyOf": results }), generator),
    })
}

fn of_mcp() -> Value {
    json!({
        "operationId": "mcp",
        "summary": "The same tools over MCP's Streamable HTTP transport.",
        "requestBody": content(JSON, &json!({ "type": ["object", "array"] })),
        "responses": { "default": { "description": "As the MCP specification says." } },
    })
}

fn responses(
    status: u16,
    content_type: &str,
    result: Value,
    generator: &mut SchemaGenerator,
) -> Value {
    let described = |description: &str, content_type: &str, schema: &Value| json!({ "description": description, "content": { content_type: { "schema": schema } } });
    let failure = match content_type {
        HTML => described("A page that says what went wrong.", HTML, &result),
        _ => described(
            "A call that was wrong, or could not be served.",
            JSON,
            generator.subschema_for::<ErrorBody>().as_value(),
        ),
    };
    json!({
        status.to_string(): described("The result.", content_type, &result),
        "429": described("Too soon, or too many. If it is `retryable`, see `Retry-After`.", JSON, generator.subschema_for::<Answer<Empty>>().as_value()),
        "default": failure,
    })
}

fn content(content_type: &str, schema: &Value) -> Value {
    json!({ "content": { content_type: { "schema": schema } } })
}
