//! What a tool is, and how a call reaches one. `table` lists them all.

pub mod advice;
mod contests;
pub(super) mod fighters;
mod league;
mod lobby;
mod play;
mod reference;
mod standing;
mod table;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

pub(super) use contests::named_contest;
pub(super) use league::{Leaderboard, LeaderboardQuery, census, leaderboard};
pub(super) use play::parse_match_id;
pub use reference::{markdown, sections};
pub(super) use standing::refusal;
pub use table::TOOLS;
pub(super) use table::result_schemas;

use super::answer::{Guide, Reply, Why};
use super::args::{self, Fields};
use super::context::Context;
use super::schema::{Schema, Shape, schema_of};
use super::{ApiError, screen};
use crate::platform::Platform;

pub struct Tool {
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

/// Taken by every tool.
#[derive(Default, Deserialize, JsonSchema)]
pub struct Common {
    /// Your secret plk_ key.
    pub fighter_key: Option<String>,
    /// Public; never a key.
    pub agent_id: Option<String>,
    /// Default: your own.
    pub match_id: Option<String>,
}

/// Taken by actions.
#[derive(Default, Deserialize, JsonSchema)]
pub struct Options {
    /// Then wait up to this long (max 20000) until you can act again.
    pub wait_ms: Option<i64>,
    /// With wait_ms: your last next_seq.
    pub since_seq: Option<i64>,
    /// Makes a resend safe.
    pub idempotency_key: Option<String>,
    pub expected_state_version: Option<i64>,
    pub dry_run: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct DryRun {
    dry_run: Option<bool>,
}

/// In no tool's schema, as few arenas need it. The refusal that wants it names it.
#[derive(Deserialize, JsonSchema)]
struct Unlisted {
    registration_code: Option<String>,
}

// Named, as each use of `schema_of!` works its schema out afresh.
const OPTIONS: fn() -> &'static Schema = || schema_of!(Options);
const COMMON: fn() -> &'static Schema = || schema_of!(Common);

/// Other names that agents use for an argument: the tool, the other name, and ours.
const ALIASES: &[(&str, &str, &str)] = &[
    ("gesture", "move", "name"),
    ("gesture", "action", "name"),
    ("join_match", "mode", "preferred_modes"),
    ("join_match", "invite", "match_id"),
    ("query_tournament", "tournament_id", "invite"),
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
        let shared = [OPTIONS(), COMMON()]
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
    ) -> Result<Reply, ApiError> {
        let mut given = args::fields(arguments)?;
        for (_, alias, name) in ALIASES.iter().filter(|(tool, ..)| *tool == self.name) {
            args::rename(&mut given, alias, name);
        }
        if self.scope == Scope::Action {
            cx.options = args::take(&OPTIONS().shape, &mut given)?;
        } else if self.effect != Effect::Reads
            && args::take::<DryRun>(&schema_of!(DryRun).shape, &mut given)?.dry_run == Some(true)
        {
            let hint = "This tool has no dry run, so nothing was done; send it again without dry_run to go ahead.";
            return Ok(cx.refuse(Why::DryRunUnsupported.for_good(), Guide::carry_on(None, hint)));
        }
        table::run(self, cx, given).await
    }
}

/// Reads a call's own arguments and the common ones, and notes whatever is left over.
pub(super) fn read<P: Platform, T: serde::de::DeserializeOwned>(
    cx: &mut Context<'_, P>,
    shape: &Shape,
    mut given: Fields,
) -> Result<T, ApiError> {
    let own = args::fit(shape, &mut given)?;
    cx.common = args::take(&COMMON().shape, &mut given)?;
    cx.registration_code =
        args::take::<Unlisted>(&schema_of!(Unlisted).shape, &mut given)?.registration_code;
    cx.warning = args::warning(&given);
    screen::arguments(cx, shape, &own)?;
    args::parse(own)
}

/// A JSON object, less the fields that were left out.
pub(super) fn without_nulls(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    object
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
        assert!(crate::api::manual::INSTRUCTIONS.chars().count() < 2_048);
    }
}
