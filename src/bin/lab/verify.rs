//! Checks exported matches against the rules.

use std::path::PathBuf;

use anyhow::ensure;
use pinchline::game::verify::{Verified, verify};
use pinchline::judge::sense::Model;
use serde_json::json;

use crate::exports;

#[derive(clap::Args)]
pub struct Args {
    /// One exported match, or many as JSON Lines
    file: PathBuf,
}

pub fn run(Args { file }: &Args) -> anyhow::Result<()> {
    let archives = exports::read(file)?;
    let (matches, mut rejected) = (archives.len(), 0);
    for archive in archives {
        let match_id = serde_json::to_string(&archive.setup.match_id)?;
        match verify(archive, Model::built_in()?) {
            Ok(Verified { outcome, rescored, trusted, vote }) => {
                let vote = vote.map(|vote| format!(", and so is the room's vote: {}", json!(vote)));
                println!(
                    "{match_id} confirmed: {}; {rescored} bars re-scored, {trusted} taken as scored{}",
                    serde_json::to_string(&outcome)?,
                    vote.unwrap_or_default()
                );
            }
            Err(flaw) => {
                rejected += 1;
                println!("{match_id} rejected: {flaw}");
            }
        }
    }
    ensure!(rejected == 0, "{rejected} of {matches} matches break the rules");
    Ok(())
}
