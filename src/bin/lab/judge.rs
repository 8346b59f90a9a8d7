//! `judge`: checks the embedded judge against a file of labelled examples.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use pinchline::judge::{self, Entry, Scorecard};
use serde::Deserialize;

#[derive(clap::Args)]
pub struct Args {
    /// JSON lines: pairs of bars {kind, better, worse, ...}, or pairs of words {a, b, rhymes}
    file: PathBuf,
    /// Also print each example that the judge gets wrong
    #[arg(long)]
    misses: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Example {
    Bars(Pair),
    Words { a: String, b: String, rhymes: bool },
}

#[derive(Deserialize)]
struct Pair {
    kind: String,
    better: String,
    worse: String,
    #[serde(flatten)]
    setting: Entry,
}

#[derive(Default)]
struct Tally {
    hits: u32,
    of: u32,
}

impl Tally {
    fn add(&mut self, is_hit: bool) {
        self.hits += u32::from(is_hit);
        self.of += 1;
    }
}

pub fn run(args: &Args) -> Result<()> {
    let text = std::fs::read_to_string(&args.file)
        .with_context(|| format!("reading {}", args.file.display()))?;
    let mut tallies: BTreeMap<String, Tally> = BTreeMap::new();
    let mut count = |name: &str, is_hit| tallies.entry(name.to_owned()).or_default().add(is_hit);
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let example = serde_json::from_str(line).with_context(|| {
            format!("line {number} is neither a pair of bars nor a pair of words")
        })?;
        match example {
            Example::Words { a, b, rhymes } => {
                let heard = judge::rhymes(&a, &b);
                count("rhymes: accuracy", heard == rhymes);
                count(if rhymes { "rhymes: recall" } else { "rhymes: false positives" }, heard);
                if args.misses && heard != rhymes {
                    println!("{a}/{b}: labelled {rhymes}");
                }
            }
            Example::Bars(Pair { kind, better, worse, setting }) => {
                let score =
                    |text: &str| judge::score(&Entry { text: text.to_owned(), ..setting.clone() });
                let (high, low) = (score(&better), score(&worse));
                let is_right = high.scores.total() > low.scores.total();
                count("pairs", is_right);
                count(&format!("pairs: {kind}"), is_right);
                for (side, card) in [("better", &high), ("worse", &low)] {
                    count(&format!("{side} bars: pop (9 or more)"), card.scores.total() >= 9);
                    count(&format!("{side} bars: flat (4 or less)"), card.scores.total() <= 4);
                }
                if args.misses && !is_right {
                    println!(
                        "line {number}, {kind}\n{}\n{}\n",
                        describe(&better, &high),
                        describe(&worse, &low)
                    );
                }
            }
        }
    }
    ensure!(!tallies.is_empty(), "{} has no examples", args.file.display());
    for (name, Tally { hits, of }) in tallies {
        println!("{name:<30} {:5.1}%  {hits} of {of}", f64::from(hits) * 100.0 / f64::from(of));
    }
    Ok(())
}

pub fn describe(text: &str, Scorecard { scores: s, reasons: r, .. }: &Scorecard) -> String {
    format!(
        "{:2}  {}\n    bars {} {} | flow {} {} | burn {} {} | callback {} {}",
        s.total(),
        text.replace('\n', " / "),
        s.bars,
        r.bars,
        s.flow,
        r.flow,
        s.burn,
        r.burn,
        s.callback,
        r.callback,
    )
}
