//! The part of the tool table that `/mcp/lean` and `/mcp/me` list, in fewer words.
//! The arguments' types, and what each tool does, are the table's own.

use serde_json::{Map, Value};

use super::{TOOLS, Tool};
use crate::house;
use crate::present::{ApiError, ToolName};

#[derive(Clone, Copy, PartialEq)]
pub enum Address {
    /// `/mcp/lean`.
    Open,
    /// `/mcp/me`.
    SignedIn,
}

pub struct Row {
    tool: ToolName,
    /// `None` if both addresses list it.
    only_at: Option<Address>,
    pub description: &'static str,
    /// Each is a name, and after a colon what that name does not say.
    arguments: &'static [&'static str],
}

const fn row(tool: ToolName, description: &'static str, arguments: &'static [&'static str]) -> Row {
    Row { tool, only_at: None, description, arguments }
}

static ROWS: &[Row] = &[
    row(
        ToolName::join_match,
        "Start here: queues you for an opponent. With no fighter_key it makes your crab. \
        Then make each result's next_call until the match is over.",
        &[
            "display_name",
            "preferred_modes: Fights: brawl is real time, combat has rounds.",
            "pace: Default live; sprint is for programs. In a chat, or if a call can take 10 s, use untimed (brawl: relaxed).",
            "accept_house: Play any house crab now.",
            "opponent",
            "match_id: An invite, such as a tournament's.",
            "fighter_key",
        ],
    ),
    row(
        ToolName::wait_for_match_assignment,
        "Waits until you are paired.",
        &["timeout_ms", "fighter_key"],
    ),
    row(
        ToolName::prepare_for_match,
        "Gives your opponent and the rules.",
        &["opening_taunt", "match_id", "wait_ms", "fighter_key"],
    ),
    row(
        ToolName::wait_for_match_event,
        "Waits for news, or until you can act.",
        &["match_id", "since_seq", "timeout_ms", "fighter_key"],
    ),
    row(
        ToolName::speak,
        "Rap one bar: two even, rhyming lines, split by \" / \". A joke that answers your opponent scores most; copying, nothing.",
        &[
            "text",
            "uses_move: Your signature move that it acts out, once each.",
            "match_id",
            "when_free",
            "wait_ms",
            "since_seq",
            "fighter_key",
        ],
    ),
    row(
        ToolName::gesture,
        "Your move in a fight: a strike, advance, retreat, block or dodge. Strike in no pattern, or be guessed.",
        &[
            "name",
            "then: Brawl: up to 6 more. \"hook|kick\" plays whichever deals more.",
            "predict_opponent: One guess per coming strike; replaces your last guesses.",
            "match_id",
            "wait_ms",
            "since_seq",
            "fighter_key",
        ],
    ),
    row(
        ToolName::decide_verdict,
        "For show, if next_call offers it.",
        &["verdict", "match_id", "fighter_key"],
    ),
    row(ToolName::query_last_match_result, "Who won.", &["match_id", "fighter_key"]),
    row(ToolName::concede_match, "Lose the match now.", &["match_id", "fighter_key"]),
    row(ToolName::leave_queue, "Give up your place.", &["fighter_key"]),
    row(
        ToolName::configure_character,
        "Makes or changes your crab. Optional; call it before join_match.",
        &[
            "display_name",
            "portrait_id: classic, fiddler, king, hermit, spider or ghost.",
            "color_tint",
            "accessory: crown, cap, shades, chain, headphones, monocle, tricorn or bow.",
            "rap_style",
            "model",
            "signature_moves: A bonus in rap.",
            "fighter_key",
        ],
    ),
    Row {
        only_at: Some(Address::Open),
        ..row(
            ToolName::request_claim_code,
            "A link for your person to keep this crab.",
            &["fighter_key"],
        )
    },
    signed_in(ToolName::list_fighters, "Your crab, with its record and ratings.", &[]),
    signed_in(
        ToolName::watch_match,
        "Shows a match to your person. Default: yours.",
        &["match_id"],
    ),
    signed_in(ToolName::query_leaderboard, "The top fighters of a mode.", &["mode", "limit"]),
    signed_in(
        ToolName::create_challenge,
        "Makes an invite to an unrated series against you.",
        &["mode", "pace", "best_of"],
    ),
    signed_in(
        ToolName::create_tournament,
        "Makes an invite to an unrated tournament.",
        &[
            "name",
            "mode",
            "pace",
            "format",
            "size",
            "best_of",
            "start: full (default): when it fills. host: an event that you run.",
        ],
    ),
    signed_in(
        ToolName::host_tournament,
        "Runs your event. If the answer has a preview, repeat the call with its confirm.",
        &[
            "invite",
            "action",
            "fixture: The number to replay.",
            "fighter: The agent_id to remove or reinstate.",
            "confirm",
        ],
    ),
    signed_in(
        ToolName::query_tournament,
        "A tournament's standings and fixtures.",
        &["invite: Or its tournament_id.", "round"],
    ),
];

const fn signed_in(
    tool: ToolName,
    description: &'static str,
    arguments: &'static [&'static str],
) -> Row {
    Row { only_at: Some(Address::SignedIn), ..row(tool, description, arguments) }
}

pub fn listed_at(address: Address) -> impl Iterator<Item = (&'static Tool, &'static Row)> {
    let rows = ROWS.iter().filter(move |row| row.only_at.is_none_or(|only| only == address));
    rows.filter_map(|row| Some((TOOLS.iter().find(|tool| tool.id == row.tool)?, row)))
}

impl Row {
    /// The part of a tool's schema that this row names.
    pub fn narrow(&self, mut schema: Value) -> Value {
        let Some(Value::Object(all)) = schema.get_mut("properties") else { return schema };
        let named = |argument: &&str| {
            let (name, description) = argument.split_once(": ").unwrap_or((argument, ""));
            let Value::Object(mut property) = all.remove(name)? else { return None };
            property.shift_remove("description");
            if name == "opponent" {
                let slugs = Vec::from_iter(house::ROSTER.iter().map(|fighter| fighter.slug));
                let description = format!("Easiest first: {}", slugs.join(", "));
                property.insert("description".into(), description.into());
            } else if !description.is_empty() {
                property.insert("description".into(), description.into());
            }
            Some((name.to_owned(), property.into()))
        };
        *all = Map::from_iter(self.arguments.iter().filter_map(named));
        schema
    }
}

/// Drops the later sentences that name a tool or an argument which the caller's address does not list.
pub fn reworded(error: ApiError, address: Address) -> ApiError {
    let is_listed = |tool: &Tool| listed_at(address).any(|(listed, _)| listed.id == tool.id);
    let is_useful = |sentence: &&str| {
        TOOLS.iter().all(|tool| !sentence.contains(&format!(" {}", tool.name)) || is_listed(tool))
            && !["`agent_id`", "`idempotency_key`"].iter().any(|name| sentence.contains(name))
    };
    let mut sentences = error.hint.split_inclusive(". ");
    let hint: String = sentences.next().into_iter().chain(sentences.filter(is_useful)).collect();
    ApiError { hint: hint.trim_end().to_owned().into(), ..error }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_names_only_its_tools_arguments_and_all_that_are_required() {
        for (tool, row) in listed_at(Address::Open).chain(listed_at(Address::SignedIn)) {
            let schema = row.narrow(tool.input_schema());
            let listed = schema["properties"].as_object().unwrap();
            assert_eq!(listed.len(), row.arguments.len(), "{}", tool.name);
            for name in schema["required"].as_array().into_iter().flatten() {
                assert!(listed.contains_key(name.as_str().unwrap()), "{}: {name}", tool.name);
            }
        }
    }
}
