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
    let (start, mut total) = (Instant::now(), trial::Tally::default());
    for seed in args.seed.. {
        total.add(trial::run(seed).map_err(|broken| anyhow!("seed {seed}: {broken}"))?);
        if start.elapsed() >= Duration::from_secs(args.seconds) {
            let trial::Tally { matches, untimed, acknowledged, repairs, revocations } = total;
            println!(
                "Seeds {} to {seed}: every invariant held over {matches} matches ({untimed} untimed), {acknowledged} acknowledged actions, {repairs} repairs by hosts and these revocations: {revocations:?}.",
                args.seed
            );
            break;
        }
    }
    Ok(())
}
