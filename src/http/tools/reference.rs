//! The tool table as a page of the manual.

use super::{Scope, TOOLS, Tool};
use crate::http::schema::Shape;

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
    let shape = &tool.own_arguments().shape;
    let rows = shape.properties.iter().map(|(name, field)| {
        let required = if shape.required.contains(name) { ", required" } else { "" };
        let description = field.description.replace('|', "\\|");
        format!("| `{name}` | {}{required} | {description} |\n", kind(field))
    });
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

fn kind(shape: &Shape) -> String {
    match (&shape.options, &shape.items, shape.max_length) {
        (Some(options), ..) => format!("`{}`", options.join("` / `")),
        (_, Some(items), _) => format!("list of {}", kind(items)),
        (.., Some(most)) => format!("text, up to {most} characters"),
        _ => format!("{:?}", shape.kind).to_lowercase(),
    }
}
