//! What every result ends with: a hint, and the call to make next.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::Form;
use crate::game::{AgentId, MatchId};

/// The tool table must have a row for each of these, and no others, or it does not compile.
#[allow(non_camel_case_types, reason = "so that a search for a tool's name finds its uses")]
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum ToolName {
    join_match,
    wait_for_match_assignment,
    prepare_for_match,
    query_match_state,
    wait_for_match_event,
    speak,
    interrupt,
    gesture,
    expression,
    decide_rap_verdict,
    decide_verdict,
    concede_match,
    query_last_match_result,
    configure_character,
    query_my_next_match,
    leave_queue,
    query_rules,
    list_opponents,
    create_challenge,
    create_tournament,
    host_tournament,
    query_tournament,
    query_my_schedule,
    query_queue,
    query_leaderboard,
    query_fighter_history,
    list_fighters,
    request_claim_code,
    watch_match,
}

/// What to do next. It never holds a key, or any other fighter's text.
#[derive(Serialize, JsonSchema)]
pub struct Guide {
    pub hint: Cow<'static, str>,
    pub next_call: NextCall,
}

/// The best next step. Add your key, and the `text` of a bar.
#[derive(Clone, Serialize, JsonSchema)]
pub struct NextCall {
    #[schemars(with = "String")]
    tool: ToolName,
    #[serde(serialize_with = "as_object")]
    #[schemars(with = "Map<String, Value>")]
    arguments: Vec<(&'static str, Value)>,
}

fn as_object<S: Serializer>(fields: &[(&str, Value)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(fields.iter().map(|(name, value)| (name, value)))
}

impl NextCall {
    pub fn to(tool: ToolName) -> Self {
        Self { tool, arguments: Vec::new() }
    }

    pub fn to_lobby(agent_id: Option<&AgentId>) -> Self {
        Self::to(ToolName::join_match).by(agent_id).with("match_id", "lobby")
    }

    pub fn accept_house(agent_id: Option<&AgentId>) -> Self {
        Self::to_lobby(agent_id).with("accept_house", true)
    }

    pub fn by(self, agent_id: Option<&AgentId>) -> Self {
        match agent_id {
            Some(agent_id) => self.with("agent_id", agent_id),
            None => self,
        }
    }

    pub fn in_match(self, match_id: &MatchId) -> Self {
        self.with("match_id", match_id)
    }

    pub fn with(mut self, name: &'static str, value: impl Serialize) -> Self {
        self.arguments.push((name, serde_json::json!(value)));
        self
    }

    pub fn because(self, hint: impl Into<Cow<'static, str>>) -> Guide {
        Guide { hint: hint.into(), next_call: self }
    }
}

impl Guide {
    pub fn preceded_by(self, sentence: &str) -> Self {
        self.next_call.because(format!("{sentence} {}", self.hint))
    }

    /// A lean call uses only the tools and arguments that the lean addresses list.
    pub(super) fn in_form(mut self, form: Form) -> Self {
        if form == Form::Full {
            return self;
        }
        let NextCall { tool, arguments } = &mut self.next_call;
        arguments.retain(|(name, value)| {
            *name != "agent_id" && !(*name == "match_id" && value == "lobby")
        });
        let is_match = |(name, id): &(&str, Value)| {
            *name == "match_id" && id.as_str().and_then(MatchId::parse).is_some()
        };
        match *tool {
            // An empty bar is refused, so this shows where the bar goes and cannot be rapped.
            ToolName::speak => arguments.insert(0, ("text", "".into())),
            ToolName::query_my_next_match => *tool = ToolName::wait_for_match_assignment,
            // Preparing checks in too, which saves a call.
            ToolName::join_match if arguments.iter().any(is_match) => {
                *tool = ToolName::prepare_for_match;
            }
            ToolName::create_challenge => {
                *tool = ToolName::join_match;
                arguments.retain(|(name, _)| *name != "best_of");
                for mode in arguments.iter_mut().filter(|(name, _)| *name == "mode") {
                    *mode = ("preferred_modes", vec![mode.1.take()].into());
                }
                self.hint = "Your challenge lapsed because no call came for too long, and its invite with it; \
                    stop here, or follow next_call to queue for any opponent.".into();
            }
            _ => {}
        }
        self
    }

    /// For a result that says nothing of where its caller stands.
    pub fn carry_on(agent_id: Option<&AgentId>, hint: impl Into<Cow<'static, str>>) -> Self {
        match agent_id {
            Some(_) => NextCall::to(ToolName::query_my_next_match).by(agent_id).because(hint),
            None => NextCall::to_lobby(None).because(hint),
        }
    }
}
