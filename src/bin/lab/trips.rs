//! Prints the trips that each tool makes in series, and how long they take from three continents.

use anyhow::Error;
use pinchline::league::region::Region;
use pinchline::sim::tour::{self, ARENA, OPPONENT};

pub fn run() -> anyhow::Result<()> {
    let from = |region| tour::run(region).map_err(Error::msg);
    let (america, europe, asia) = (from(ARENA)?, from(OPPONENT)?, from(Region::AsiaPacific)?);
    println!(
        "A simulation, with rounded typical round trips between regions. The Lobby and D1 are in \
        eastern North America. The opponent and the match are in western Europe, but for the \
        calls in a session they are in the caller's region.\n"
    );
    println!("| Call | Trips in series | From North America, ms | From Europe | From Asia |");
    println!("| --- | --- | --- | --- | --- |");
    for ((call, europe), asia) in america.iter().zip(europe).zip(asia) {
        let [america, europe, asia] = [call.took, europe.took, asia.took].map(|took| took.0);
        println!("| {} | {} | {america} | {europe} | {asia} |", call.name(), call.route());
    }
    Ok(())
}
