//! Files of labelled bars, one JSON object a line.

use std::path::Path;

use anyhow::{Context, Result};
use pinchline::judge::{By, Entry, Line, Move};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// What a bar answers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Setting {
    opponent: String,
    intro: Option<String>,
    /// An earlier bar of the opponent's, and their last.
    earlier: Option<String>,
    last: Option<String>,
    #[serde(rename = "move")]
    signature_move: Option<Move>,
}

impl Setting {
    pub fn entry(&self, text: &str) -> Entry {
        let line = |text: &String| Line { by: By::Opponent, text: text.clone() };
        Entry {
            text: text.to_owned(),
            speaker: String::new(),
            opponent: self.opponent.clone(),
            history: self.earlier.iter().chain(&self.last).map(line).collect(),
            opponent_intro: self.intro.iter().cloned().collect(),
            signature_move: self.signature_move.clone(),
        }
    }
}

/// Several replies in one setting.
#[derive(Deserialize)]
pub struct Exchange<Reply> {
    #[serde(flatten)]
    pub setting: Setting,
    pub replies: Vec<Reply>,
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let name = path.display();
    let text = std::fs::read_to_string(path).with_context(|| format!("reading {name}"))?;
    let parse = |(number, line)| {
        serde_json::from_str(line).with_context(|| format!("{name}, line {number}"))
    };
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).map(parse).collect()
}
