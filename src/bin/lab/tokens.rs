//! Prints what an agent reads at `/mcp` beside what it reads at `/mcp/lean`, in the simulation.

use anyhow::anyhow;
use pinchline::game::{Mode, Pace};
use pinchline::sim::tokens::{self, FULL, LEAN};
use pinchline::sim::{Agent, World};
use serde_json::json;

const MATCHES: [(Mode, Pace); 5] = [
    (Mode::RapBattle, Pace::Live),
    (Mode::RapBattle, Pace::Untimed),
    (Mode::Combat, Pace::Live),
    (Mode::Combat, Pace::Untimed),
    (Mode::Brawl, Pace::Live),
];

#[derive(clap::Args)]
pub struct Args {
    /// How many matches of each kind
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
    matches: u64,
    /// Print the lean results of one match of each kind instead
    #[arg(long)]
    show: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    if args.show { show() } else { compare(args.matches) }.map_err(|failure| anyhow!(failure))
}

fn show() -> Result<(), String> {
    for kind in MATCHES {
        for result in tokens::one_match(LEAN, kind, true, 0)? {
            println!("{result}");
        }
        println!();
    }
    Ok(())
}

fn compare(matches: u64) -> Result<(), String> {
    println!("| What is read | {FULL} | {LEAN} |\n| --- | --- | --- |");
    println!("| Tools and instructions | {} | {} |", list(FULL)?, list(LEAN)?);
    for kind @ (mode, pace) in MATCHES {
        for (opponent, is_house) in [("the house", true), ("another agent", false)] {
            let [full, lean] = [FULL, LEAN].map(|path| results(path, kind, is_house, matches));
            let name = format!("{}, {}, against {opponent}", mode.as_str(), json!(pace));
            println!("| {} | {} | {} |", name.replace('"', ""), full?, lean?);
        }
    }
    Ok(())
}

fn list(path: &'static str) -> Result<String, String> {
    World::run(0, &[], async move |world| {
        let mut agent = Agent::new(&world);
        agent.mcp_path = path;
        kilobytes(tokens::list_bytes(&mut agent).await as f64)
    })
}

fn results(
    path: &'static str,
    kind: (Mode, Pace),
    against_house: bool,
    matches: u64,
) -> Result<String, String> {
    let (mut sum, mut most, mut calls) = (0, 0, 0);
    for seed in 0..matches {
        let results = tokens::one_match(path, kind, against_house, seed)?;
        let bytes = tokens::bytes(&results);
        (sum, most, calls) = (sum + bytes, most.max(bytes), calls + results.len());
    }
    let mean = |total: usize| total as f64 / matches as f64;
    let (usual, most) = (kilobytes(mean(sum)), kilobytes(most as f64));
    Ok(format!("{usual} in {:.0} calls (at most {most})", mean(calls)))
}

fn kilobytes(bytes: f64) -> String {
    format!("{:.1} KB", bytes / 1e3)
}
