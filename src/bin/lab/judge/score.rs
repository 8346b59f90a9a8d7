//! `score`: the embedded judge on standard input.

use anyhow::{Context, Result};
use pinchline::judge::{self, Entry, sense::Model};

use super::describe;

pub fn run() -> Result<()> {
    let model = Model::built_in()?;
    for entry in serde_json::Deserializer::from_reader(std::io::stdin().lock()).into_iter::<Entry>()
    {
        let entry = entry.context("expected {text, speaker, opponent, history, move}")?;
        println!("{}", describe(&entry.text, &judge::score(&entry, model)?));
    }
    Ok(())
}
