//! Prints what is generated from the tool and route tables. `scripts/generate.sh` files it.

use pinchline::http::{routes, tools};

#[derive(clap::Args)]
pub struct Args {
    subject: Subject,
}

#[derive(Clone, clap::ValueEnum)]
enum Subject {
    /// The tool reference, as Markdown
    Tools,
    /// The OpenAPI document
    Openapi,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    match args.subject {
        Subject::Tools => print!("{}", tools::markdown()),
        Subject::Openapi => println!("{}", routes::openapi()),
    }
    Ok(())
}
