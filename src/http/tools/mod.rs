//! What a tool is, and how a call reaches one. `table` lists them all.

mod contests;
mod fighters;
mod league;
pub mod lean;
mod matchmaking;
mod play;
mod reference;
mod rules;
pub mod signed_in;
mod table;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

pub use reference::{markdown, sections};
pub use table::TOOLS;
pub(super) use table::result_schemas;

use super::args;
use super::schema::{Schema, schema_of};
use crate::platform::Platform;
use crate::present::{ApiError, Form, Guide, RefusalCode, Rendered, ToolName};
use crate::service::{ActionOptions, Context, Stop};

type ToolResult = Result<Rendered, Stop>;

pub struct Tool {
    pub(super) id: ToolName,
    pub name: &'static str,
    pub description: &'static str,
    pub scope: Scope,
    pub effect: Effect,
    /// The schema of the arguments that are this tool's own.
    arguments: fn() -> &'static Schema,
}

/// Which of the shared arguments a tool lists. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Public,
    Fighter,
    InMatch,
    Action,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Reads,
    Writes,
    Destroys,
}

#[derive(Deserialize, JsonSchema)]
struct DryRun {
    dry_run: Option<bool>,
}

const OPTIONS: fn() -> &'static Schema = || schema_of!(ActionOptions);

/// Other names that agents use for an argument. Each row is the tool, their name and ours.
const ALIASES: &[(ToolName, &str, &str)] = &[
    (ToolName::gesture, "move", "name"),
    (ToolName::gesture, "action", "name"),
    (ToolName::join_match, "mode", "preferred_modes"),
    (ToolName::join_match, "invite", "match_id"),
    (ToolName::host_tournament, "tournament_id", "invite"),
    (ToolName::query_tournament, "tournament_id", "invite"),
];

pub fn find(name: &str) -> Option<&'static Tool> {
    TOOLS.iter().find(|tool| tool.name == name)
}

impl Tool {
    pub fn own_arguments(&self) -> &'static Schema {
        (self.arguments)()
    }

    pub fn input_schema(&self) -> Value {
        let scope_of = |name: &str| match name {
            "fighter_key" | "agent_id" => Scope::Fighter,
            "match_id" => Scope::InMatch,
            _ => Scope::Action,
        };
        let shared = [OPTIONS(), args::COMMON()]
            .into_iter()
            .filter_map(|schema| schema.json.get("properties")?.as_object())
            .flatten();
        let mut schema = self.own_arguments().json.clone();
        if let Some(Value::Object(properties)) = schema.get_mut("properties") {
            for (name, property) in shared.filter(|(name, _)| scope_of(name) <= self.scope) {
                properties.entry(name).or_insert_with(|| property.clone());
            }
        }
        schema
    }

    pub(super) async fn call<P: Platform>(
        &self,
        mut cx: Context<'_, P>,
        arguments: &[u8],
    ) -> Result<Rendered, ApiError> {
        let mut given = args::fields(arguments)?;
        for (_, alias, name) in ALIASES.iter().filter(|(tool, ..)| *tool == self.id) {
            args::rename(&mut given, alias, name);
        }
        if self.scope == Scope::Action {
            cx.options = args::take(&OPTIONS().shape, &mut given)?;
        } else if self.effect != Effect::Reads
            && args::take::<DryRun>(&schema_of!(DryRun).shape, &mut given)?.dry_run == Some(true)
        {
            let hint = "This tool has no dry run, so nothing was done; send it again without dry_run to go ahead.";
            return cx
                .refuse(RefusalCode::DryRunUnsupported.for_good(), Guide::carry_on(None, hint))
                .into_result();
        }
        table::run(self, cx, given).await
    }
}

/// A lean `next_call` can be sent as it stands, so it repeats a key that came as an argument.
fn finish(cx: &Context<'_, impl Platform>, result: ToolResult) -> Result<Rendered, ApiError> {
    let rendered = result.or_else(Stop::into_result)?;
    let repeats_key = cx.transport.form() == Form::Lean && cx.common.fighter_key.is_some();
    Ok(match repeats_key.then(|| cx.key()) {
        Some(Ok(Some(key))) => rendered.with_key(&key.reveal()),
        _ => rendered,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_fits_what_clients_will_read() {
        let mut bytes = 0;
        for tool in TOOLS {
            let schema = tool.input_schema().to_string();
            assert!(tool.description.chars().count() <= 700, "{}", tool.name);
            assert!(
                ["$ref", "anyOf", "oneOf", "allOf", "null"].iter().all(|odd| !schema.contains(odd)),
                "{schema}"
            );
            bytes += tool.name.len() + tool.description.len() + schema.len();
        }
        assert!(bytes <= 24_000, "{bytes}");
        assert!(crate::http::manual::INSTRUCTIONS.chars().count() < 2_048);
    }
}
