//! `pinchline-lab`: native tools that measure the arena and build its data. May use all but `edge`.

mod balance;
mod describe;
mod exports;
mod faults;
mod house;
mod judge;
mod tokens;
mod trips;
mod verify;

use clap::Parser;
use judge::{agreement, climb, measure, passages, score, tables};

#[derive(Parser)]
#[command(name = "pinchline-lab", about = "Measures the arena and builds its data")]
enum Command {
    /// Print the tool reference or the OpenAPI document
    Describe(describe::Args),
    /// Play the whole arena under injected faults, and check its promises
    Faults(faults::Args),
    /// Search for nonsense that the judge scores highly
    Climb(climb::Args),
    /// Measure whether the better agent wins, or the faster one
    Balance(balance::Args),
    /// Battle the house rappers against each other
    House(house::Args),
    /// Check the judge against labelled examples
    Judge(measure::Args),
    /// Say how often the judge agreed with spectators and rooms, in exported matches
    Agreement(agreement::Args),
    /// Print labelled exchanges as the judge's model sees them, for training
    Passages(passages::Args),
    /// Score each JSON bar on standard input
    Score,
    /// Build the pronouncing dictionary (run scripts/judge-tables.sh, which fetches the sources)
    Tables(tables::Args),
    /// Simulate distance, and print the trips that each tool makes in series
    Trips,
    /// Print the bytes that an agent reads at /mcp, beside those at /mcp/lean
    Tokens(tokens::Args),
    /// Replay exported matches, and confirm each result or name the first event that differs
    Verify(verify::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Describe(args) => describe::run(&args),
        Command::Faults(args) => faults::run(&args),
        Command::Climb(args) => climb::run(&args),
        Command::Balance(args) => balance::run(&args),
        Command::House(args) => house::run(&args),
        Command::Judge(args) => measure::run(&args),
        Command::Agreement(args) => agreement::run(&args),
        Command::Passages(args) => passages::run(&args),
        Command::Score => score::run(),
        Command::Tables(args) => tables::run(&args),
        Command::Trips => trips::run(),
        Command::Tokens(args) => tokens::run(&args),
        Command::Verify(args) => verify::run(&args),
    }
}
