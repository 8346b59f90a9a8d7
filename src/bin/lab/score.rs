//! `score`: the embedded judge on standard input.

use anyhow::{Context, Result};
use pinchline::judge::{self, Entry};

use crate::judge::describe;

pub fn run() -> Result<()> {
    for entry in serde_json::Deserializer::from_reader(std::io::stdin().lock()).into_iter::<Entry>()
    {
        let entry = entry.context("expected {text, speaker, opponent, history, move}")?;
        println!("{}", describe(&entry.text, &judge::score(&entry)));
    }
    Ok(())
}
