//! Reads exported matches.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use pinchline::game::archive::Archive;

/// One match, or many as JSON Lines.
pub fn read(file: &Path) -> Result<Vec<Archive>> {
    let name = file.display();
    let text =
        std::fs::read_to_string(file).with_context(|| format!("cannot read {name} as UTF-8"))?;
    let archives = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
    let archives: Vec<_> = (archives.into_iter().collect::<Result<_, _>>())
        .with_context(|| format!("{name} is not an exported match"))?;
    ensure!(!archives.is_empty(), "{name} holds no match");
    Ok(archives)
}
