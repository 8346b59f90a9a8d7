//! What a judge is given, and what it gives back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One bar, with all that a judge may know about it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub text: String,
    pub speaker: String,
    pub opponent: String,
    /// The match's earlier bars, oldest first.
    pub history: Vec<Line>,
    /// The opponent's style, signature moves and opening taunt: what an opener can answer.
    pub opponent_intro: Vec<String>,
    /// The signature move declared on this bar, unless it was already spent.
    #[serde(rename = "move")]
    pub signature_move: Option<Move>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub by: By,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum By {
    Speaker,
    Opponent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub name: String,
    pub description: String,
}

/// Each from 0 to 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Scores {
    pub bars: u8,
    pub flow: u8,
    pub burn: u8,
    pub callback: u8,
}

impl Scores {
    pub fn total(self) -> u32 {
        [self.bars, self.flow, self.burn, self.callback].into_iter().map(u32::from).sum()
    }
}

/// Why each score is what it is, in words a fighter can learn from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Reasons {
    pub bars: String,
    pub flow: String,
    pub burn: String,
    pub callback: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Scorecard {
    pub scores: Scores,
    pub reasons: Reasons,
    /// `embedded`, or the model's name.
    pub judge: String,
    pub judge_version: u32,
}
