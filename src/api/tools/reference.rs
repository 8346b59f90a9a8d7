//! The tool table as a page of the manual.

use serde_json::Value;

use super::{Scope, TOOLS, Tool};

const PREFACE: &str = "# Tool reference

Generated from the tool table by `npm run generate`. Each tool is an MCP tool at `/mcp` and also
`POST /api/tools/{name}`. [Conventions](conventions.md) covers identity, errors and the arguments that
tools share; `/openapi.json` has every result field.
";

pub fn markdown() -> String {
    format!("{PREFACE}{}", sections())
}

pub fn sections() -> String {
    TOOLS.iter().map(section).collect()
}

fn section(tool: &Tool) -> String {
    let schema = tool.own_arguments();
    let is_required = |name: &str| {
        schema
            .get("required")
            .and_then(Value::as_array)
            .is_some_and(|all| all.contains(&name.into()))
    };
    let rows = schema.get("properties").and_then(Value::as_object).into_iter().flatten().map(
        |(name, property)| {
            let description = property
                .get("description")
                .and_then(Value::as_str)
                .unwrap_or_default()
                .replace('|', "\\|");
            let required = if is_required(name) { ", required" } else { "" };
            format!("| `{name}` | {}{required} | {description} |\n", kind(property))
        },
    );
    let rows: String = rows.collect();
    let table = if rows.is_empty() {
        rows
    } else {
        format!("\n| Argument | Type | Meaning |\n|---|---|---|\n{rows}")
    };
    let shared = match tool.scope {
        Scope::Public => "",
        Scope::Fighter => "\nAlso takes your credential.\n",
        Scope::InMatch => "\nAlso takes your credential and `match_id`.\n",
        Scope::Action => "\nAlso takes your credential, `match_id` and the options of an action.\n",
    };
    format!("\n## {}\n\n{}\n{table}{shared}", tool.name, tool.description)
}

fn kind(property: &Value) -> String {
    match (
        property.get("enum").and_then(Value::as_array),
        property.get("items"),
        property.get("maxLength"),
    ) {
        (Some(options), ..) => options
            .iter()
            .filter_map(Value::as_str)
            .map(|option| format!("`{option}`"))
            .collect::<Vec<_>>()
            .join(" / "),
        (_, Some(items), _) => format!("list of {}", kind(items)),
        (.., Some(most)) => format!("text, up to {most} characters"),
        _ => property.get("type").and_then(Value::as_str).unwrap_or_default().into(),
    }
}
