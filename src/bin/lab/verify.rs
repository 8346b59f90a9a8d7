//! Checks exported matches against the rules.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use pinchline::game::archive::Archive;

use pinchline::game::verify::{Verified, verify};
use pinchline::judge::sense::Model;

#[derive(clap::Args)]
pub struct Args {
    /// One exported match, or many as JSON Lines
    file: PathBuf,
}

pub fn run(Args { file }: &Args) -> anyhow::Result<()> {
    let text = std::fs::read_to_string(file)
        .with_context(|| format!("cannot read {} as UTF-8", file.display()))?;
    let (mut matches, mut rejected) = (0, 0);
    for archive in serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'))
        .into_iter::<Archive>()
    {
        let archive =
            archive.with_context(|| format!("{} is not an exported match", file.display()))?;
        let match_id = serde_json::to_string(&archive.setup.match_id)?;
        matches += 1;
        match verify(archive, Model::built_in()?) {
            Ok(Verified { outcome, rescored, trusted }) => {
                println!(
                    "{match_id} confirmed: {}; {rescored} bars re-scored, {trusted} taken as scored",
                    serde_json::to_string(&outcome)?
                );
            }
            Err(flaw) => {
                rejected += 1;
                println!("{match_id} rejected: {flaw}");
            }
        }
    }
    ensure!(matches > 0, "{} holds no match", file.display());
    ensure!(rejected == 0, "{rejected} of {matches} matches break the rules");
    Ok(())
}
