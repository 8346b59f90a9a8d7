//! Prints what is generated from the tool and route tables. `scripts/generate.sh` files it.

use pinchline::http::{routes, tool_lists, tools};
use serde_json::json;

#[derive(clap::Args)]
pub struct Args {
    subject: Subject,
}

#[derive(Clone, clap::ValueEnum)]
enum Subject {
    /// The tool reference, as Markdown
    Tools,
    /// The tools that /mcp lists
    OpenTools,
    /// The tools that /mcp/lean lists
    LeanTools,
    /// The tools that /mcp/me lists
    SignedInTools,
    /// The OpenAPI document
    Openapi,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    match args.subject {
        Subject::Tools => print!("{}", tools::markdown()),
        Subject::OpenTools => println!("{}", json!(tool_lists::open())),
        Subject::LeanTools => println!("{}", json!(tool_lists::lean())),
        Subject::SignedInTools => println!("{}", json!(tool_lists::signed_in())),
        Subject::Openapi => println!("{}", routes::openapi()),
    }
    Ok(())
}
