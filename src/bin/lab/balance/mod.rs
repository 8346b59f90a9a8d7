//! `balance`: does the better agent win, or the faster one? Seeded matches on the real rules.

mod policy;
mod search;
mod sim;
mod table;

use std::time::Instant;

use anyhow::{Context, anyhow};
use pinchline::game::{Mode, Pace, Rules};

use policy::{Policy, Tactics};
use sim::{Agent, Lab};

#[derive(clap::Args)]
pub struct Args {
    /// Only this mode: rap-battle, brawl or combat
    #[arg(long, value_parser = mode)]
    mode: Option<Mode>,
    /// Measure the untimed pace instead of the live one
    #[arg(long, conflicts_with = "speed")]
    untimed: bool,
    /// Matches behind each figure
    #[arg(long, default_value_t = 2_000, value_parser = clap::value_parser!(u64).range(1..))]
    matches: u64,
    /// Policies tried in each generation of a search for an exploit
    #[arg(long, default_value_t = 240)]
    candidates: usize,
    /// The fast side's time for each call
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u64).range(1..1_000_000))]
    fast_ms: u64,
    /// The slow side's time for each call
    #[arg(long, default_value_t = 8_000, value_parser = clap::value_parser!(u64).range(1..1_000_000))]
    slow_ms: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Overrides, as in the RULES setting
    #[arg(long, default_value = "{}")]
    rules: String,
    /// Measure brawls a second instead
    #[arg(long)]
    speed: bool,
}

fn mode(name: &str) -> anyhow::Result<Mode> {
    let known = Mode::ALL.iter().find(|mode| mode.as_str() == name);
    known.copied().context("use rap-battle, brawl or combat")
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let rules = Rules::with_overrides(&args.rules).map_err(|error| anyhow!("--rules: {error}"))?;
    let Args { matches, candidates, fast_ms, slow_ms, seed, .. } = *args;
    let pace = if args.untimed { Pace::Untimed } else { Pace::Live };
    let lab = |mode| Lab { mode, pace, rules, seed, matches, candidates, fast_ms, slow_ms };
    if args.speed {
        let sharp = |response_ms| Agent { policy: Policy::Fight(Tactics::sharp()), response_ms };
        let started = Instant::now();
        let tally = lab(Mode::Brawl).measure(&sharp(fast_ms), &sharp(slow_ms));
        let rate = tally.matches as f64 / started.elapsed().as_secs_f64();
        println!("{rate:.0} brawls a second on one core, over {matches} matches");
        return Ok(());
    }
    let is_asked_for =
        |&&mode: &&Mode| pace.suits(mode) && args.mode.is_none_or(|only| only == mode);
    for &mode in Mode::ALL.iter().filter(is_asked_for) {
        println!(
            "\n### {}\n\n| Check | Result | Draws | Goal | Met | Policy found |",
            mode.as_str()
        );
        println!("|---|---|---|---|---|---|");
        table::rows(&lab(mode)).iter().for_each(|row| println!("{row}"));
    }
    Ok(())
}
