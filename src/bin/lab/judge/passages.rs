//! `passages`: labelled exchanges as the model will see them in play, for `training/` to learn from.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use pinchline::judge::sense::Passages;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::examples::{self, Exchange};

#[derive(clap::Args)]
pub struct Args {
    /// JSON lines, one exchange each
    files: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Reply {
    text: String,
    #[serde(flatten)]
    labels: Map<String, Value>,
}

#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    passages: Passages,
    labels: Map<String, Value>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut output = std::io::stdout().lock();
    for file in &args.files {
        for Exchange { setting, replies } in examples::read(file)? {
            let show = |Reply { text, labels }| Shown {
                passages: Passages::of(&setting.entry(&text)),
                labels,
            };
            let shown: Vec<Shown> = replies.into_iter().map(show).collect();
            writeln!(output, "{}", serde_json::to_string(&shown)?)?;
        }
    }
    Ok(())
}
