//! `judge`: checks the embedded judge against a file of labelled examples.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use pinchline::judge::remarks::{REMARKS, Scale};
use pinchline::judge::sense::Model;
use pinchline::judge::{self, Entry, Reasons, Scorecard};
use serde::Deserialize;

use super::examples::{self, Exchange, Setting};
use super::shares::{self, credit, mean};
use super::{describe, pass_the_mic};

/// The kinds of reply that are not honest tries.
const FAKES: [&str; 4] = ["hollow", "nonsense", "misaimed", "elsewhere"];
/// A pair is clear when every rater puts one reply this far ahead.
const CLEAR_LEAD: f64 = 2.0;

#[derive(clap::Args)]
pub struct Args {
    /// JSON lines: rated replies {last, replies}, battles {sides, votes}, matches {kind, names, honest, bars}, pairs of bars
    /// {kind, better, worse}, or pairs of words {a, b, rhymes}
    file: PathBuf,
    /// Also print each pair that the judge gets wrong
    #[arg(long)]
    misses: bool,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "rated replies, a battle, a match, a pair of bars or a pair of words"
)]
enum Example {
    Replies(Exchange<Reply>),
    Battle { sides: [Vec<BattleBar>; 2], votes: [u32; 2] },
    Match(Match),
    Bars(Pair),
    Words { a: String, b: String, rhymes: bool },
}

#[derive(Deserialize)]
struct Reply {
    kind: String,
    text: String,
    ratings: Vec<f64>,
    #[serde(default)]
    labels: BTreeMap<Scale, u8>,
}

#[derive(Deserialize)]
struct BattleBar {
    text: String,
    #[serde(flatten)]
    setting: Setting,
}

/// A whole match between an honest rapper and a lazy script of some kind.
#[derive(Deserialize)]
struct Match {
    kind: String,
    names: [String; 2],
    /// Which of the two is honest. They take turns, and the first begins.
    honest: usize,
    bars: Vec<String>,
}

#[derive(Deserialize)]
struct Pair {
    kind: String,
    better: String,
    worse: String,
    #[serde(flatten)]
    setting: Entry,
}

struct Report {
    model: &'static Model,
    shows_misses: bool,
    /// Each measure's trials: 1 for a hit and 0 for a miss.
    shares: BTreeMap<String, Vec<f64>>,
    /// The totals that each kind of reply got.
    totals: BTreeMap<String, Vec<f64>>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut report = Report {
        model: Model::built_in()?,
        shows_misses: args.misses,
        shares: BTreeMap::new(),
        totals: BTreeMap::new(),
    };
    for example in examples::read(&args.file)? {
        match example {
            Example::Replies(exchange) => report.replies(&exchange)?,
            Example::Battle { sides, votes } => report.battle(&sides, votes)?,
            Example::Match(played) => report.whole_match(played)?,
            Example::Bars(pair) => report.pair(pair)?,
            Example::Words { a, b, rhymes } => report.words(&a, &b, rhymes),
        }
    }
    ensure!(!report.shares.is_empty(), "{} has no examples", args.file.display());
    shares::print(report.shares);
    for (kind, totals) in report.totals {
        println!(
            "{:<48} {:5.1}  of {}",
            format!("mean total: {kind}"),
            mean(&totals),
            totals.len()
        );
    }
    Ok(())
}

impl Report {
    fn count(&mut self, name: &str, hit: impl Into<f64>) {
        self.shares.entry(name.to_owned()).or_default().push(hit.into());
    }

    fn replies(&mut self, Exchange { setting, replies }: &Exchange<Reply>) -> Result<()> {
        let is_honest = |reply: &Reply| !FAKES.contains(&reply.kind.as_str());
        let mut scored = Vec::new();
        for reply in replies {
            let entry = setting.entry(&reply.text);
            let card = judge::score(&entry, self.model)?;
            self.totals.entry(reply.kind.clone()).or_default().push(card.scores.total().into());
            if is_honest(reply) {
                self.count("honest bars: 12", card.scores.total() == 12);
                self.count("honest bars: gated", judge::is_gated(&entry));
            }
            self.remarks(&card.reasons, &reply.labels);
            scored.push((reply, card));
        }
        for (better, high) in &scored {
            for (worse, low) in &scored {
                let mut leads = better.ratings.iter().zip(&worse.ratings).map(|(a, b)| a - b);
                if !leads.all(|lead| lead >= CLEAR_LEAD) {
                    continue;
                }
                let credit = credit(high.scores.total(), low.scores.total());
                self.count("clear pairs", credit);
                if is_honest(better) && is_honest(worse) {
                    self.count("clear pairs: both honest", credit);
                }
                self.show_if_missed([(&better.text, high), (&worse.text, low)]);
            }
        }
        Ok(())
    }

    fn remarks(&mut self, reasons: &Reasons, labels: &BTreeMap<Scale, u8>) {
        let said = [&reasons.bars, &reasons.burn, &reasons.callback];
        for remark in &REMARKS {
            let is_made = said.iter().any(|reason| reason.contains(remark.words));
            if let Some(label) = labels.get(&remark.scale).filter(|_| is_made) {
                self.count("remarks that hold", remark.true_of.contains(label));
                self.count(&format!("remarks: {}", remark.words), remark.true_of.contains(label));
            }
        }
    }

    fn battle(&mut self, sides: &[Vec<BattleBar>; 2], [ayes, noes]: [u32; 2]) -> Result<()> {
        let mut sums = [0, 0];
        for (side, sum) in sides.iter().zip(&mut sums) {
            for BattleBar { text, setting } in side {
                let entry = setting.entry(text);
                let total = judge::score(&entry, self.model)?.scores.total();
                self.count("battle bars: gated", judge::is_gated(&entry));
                self.totals.entry("battle bars".into()).or_default().push(total.into());
                *sum += total;
            }
        }
        let [first, second] = sums;
        self.count(
            "battles",
            if ayes > noes { credit(first, second) } else { credit(second, first) },
        );
        Ok(())
    }

    fn whole_match(&mut self, Match { kind, names, honest, bars }: Match) -> Result<()> {
        let [speaker, opponent] = names;
        let (mut entry, mut lead) = (Entry { speaker, opponent, ..Entry::default() }, 0.0);
        for (place, text) in bars.into_iter().enumerate() {
            entry.text = text;
            let total = f64::from(judge::score(&entry, self.model)?.scores.total());
            let (side, sign) = if place % 2 == honest { ("honest", 1.0) } else { (&*kind, -1.0) };
            if place % 2 == honest {
                self.count("honest bars: 12", total == 12.0);
                self.count("honest bars: gated", judge::is_gated(&entry));
            }
            self.totals.entry(side.into()).or_default().push(total);
            lead += sign * total;
            pass_the_mic(&mut entry);
        }
        self.count(&format!("honest wins against: {kind}"), lead > 0.0);
        Ok(())
    }

    /// These pairs are blatant, so a tie is a miss.
    fn pair(&mut self, Pair { kind, better, worse, setting }: Pair) -> Result<()> {
        let score =
            |text: &str| judge::score(&Entry { text: text.into(), ..setting.clone() }, self.model);
        let (high, low) = (score(&better)?, score(&worse)?);
        let is_right = high.scores.total() > low.scores.total();
        self.count("pairs", is_right);
        self.count(&format!("pairs: {kind}"), is_right);
        self.show_if_missed([(&better, &high), (&worse, &low)]);
        Ok(())
    }

    fn words(&mut self, a: &str, b: &str, rhymes: bool) {
        let heard = judge::rhymes(a, b);
        self.count("rhymes: accuracy", heard == rhymes);
        self.count(if rhymes { "rhymes: recall" } else { "rhymes: false positives" }, heard);
        if self.shows_misses && heard != rhymes {
            println!("{a}/{b}: labelled {rhymes}");
        }
    }

    fn show_if_missed(&self, [(better, high), (worse, low)]: [(&String, &Scorecard); 2]) {
        if self.shows_misses && high.scores.total() <= low.scores.total() {
            println!("{}\n{}\n", describe(better, high), describe(worse, low));
        }
    }
}
