//! The operator's log: one JSON line for each notable event. It holds ids, counts and the arena's
//! own faults, and has no field for a credential, an address or a fighter's text.

use serde::Serialize;
use serde_json::{Value, json};

use crate::game::{AgentId, MatchId, Millis, Mode, Outcome};
use crate::identity::AccountId;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum LogEvent {
    FighterCreated {
        agent_id: AgentId,
    },
    FighterDeleted {
        agent_id: AgentId,
    },
    KeyRotated {
        agent_id: AgentId,
    },
    AccountCreated {
        account_id: AccountId,
    },
    AccountRecovered {
        account_id: AccountId,
    },
    AccountDeleted {
        account_id: AccountId,
    },
    FighterClaimed {
        agent_id: AgentId,
        account_id: AccountId,
    },
    ClientConnected {
        agent_id: AgentId,
    },
    MatchPaired {
        match_id: MatchId,
        game_mode: Mode,
        fighters: [AgentId; 2],
    },
    MatchPaused {
        match_id: MatchId,
        duration_ms: Millis,
    },
    MatchComplete {
        match_id: MatchId,
        #[serde(flatten)]
        outcome: Outcome,
    },
    MatchesPruned {
        count: usize,
    },

    FighterBanned {
        agent_id: AgentId,
    },
    FighterUnbanned {
        agent_id: AgentId,
    },
    AccountBanned {
        account_id: AccountId,
    },
    AccountUnbanned {
        account_id: AccountId,
    },
    ClaimUndone {
        agent_id: AgentId,
    },
    KeyReissued {
        agent_id: AgentId,
    },
    FighterHidden {
        agent_id: AgentId,
    },
    TextHidden {
        match_id: MatchId,
        seq: usize,
    },
    MatchAborted {
        match_id: MatchId,
    },
    CodeIssued {
        uses: u32,
    },
    CodesCancelled,
    OperatorRefused,

    ModelJudgeFailed {
        fault: String,
    },
    ErrandFailed {
        fault: String,
    },
    CallFailed {
        fault: String,
    },
}

#[derive(Serialize)]
struct Line<'a> {
    at_ms: Millis,
    level: &'static str,
    #[serde(flatten)]
    event: &'a LogEvent,
}

impl LogEvent {
    pub fn line(&self, at_ms: Millis) -> Value {
        let level = match self {
            Self::CallFailed { .. } | Self::ErrandFailed { .. } => "error",
            Self::MatchPaused { .. } | Self::ModelJudgeFailed { .. } | Self::OperatorRefused => {
                "warn"
            }
            _ => "info",
        };
        json!(Line { at_ms, level, event: self })
    }
}
