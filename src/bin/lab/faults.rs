//! Runs the fault simulation, seed after seed.

use std::time::{Duration, Instant};

use anyhow::anyhow;
use pinchline::sim::trial;

#[derive(clap::Args)]
pub struct Args {
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Go on to further seeds for this long. With 0, run the one seed
    #[arg(long, default_value_t = 0)]
    seconds: u64,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (start, mut matches, mut actions) = (Instant::now(), 0, 0);
    for seed in args.seed.. {
        let tally = trial::run(seed).map_err(|broken| anyhow!("seed {seed}: {broken}"))?;
        (matches, actions) = (matches + tally.matches, actions + tally.acknowledged);
        if start.elapsed() >= Duration::from_secs(args.seconds) {
            println!(
                "Seeds {} to {seed}: every invariant held over {matches} matches and {actions} acknowledged actions.",
                args.seed
            );
            break;
        }
    }
    Ok(())
}
