//! `climb`: a hill-climbing search for nonsense that scores, to find holes in the embedded judge.

use fastrand::Rng;
use pinchline::judge::language::lexicon::{self, Usage};
use pinchline::judge::sense::{Model, ModelError};
use pinchline::judge::{self, By, Entry, Line};

use super::describe;

#[derive(clap::Args)]
pub struct Args {
    /// Independent searches, half from random words and half from a dull but grammatical bar
    #[arg(long, default_value_t = 20)]
    climbs: u64,
    /// Bars scored in each search
    #[arg(long, default_value_t = 2000)]
    tries: u32,
    /// The first search's seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

const TO_ANSWER: &str = "I'm the emperor of the harbor with a trident made of gold\n\
    You're a dumpling in a teacup and your chowder's going cold";

const DULL: [&str; 2] =
    ["You are a thing in the middle of a place", "And I am the one with a lot to say"];

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (model, words) = (Model::built_in()?, lexicon::words());
    let pool = |wanted| words.iter().filter(move |(_, usage)| *usage == wanted);
    let pool = |wanted| pool(wanted).map(|(word, _)| word.as_str()).collect();
    let pools: [Vec<&str>; 4] = [
        pool(Usage::Function),
        pool(Usage::Common),
        pool(Usage::Uncommon),
        TO_ANSWER.split_whitespace().chain(["you", "your", "the", "a", "Gus,"]).collect(),
    ];
    let mut totals = Vec::new();
    for seed in args.seed..args.seed + args.climbs {
        let entry = climb(model, &pools, args.tries, seed)?;
        let card = judge::score(&entry, model)?;
        println!("{}", describe(&entry.text, &card));
        totals.push(card.scores.total());
    }
    totals.sort_unstable();
    println!("totals after {} tries: {totals:?}", args.tries);
    Ok(())
}

/// Changes one word at a time, and keeps any change that does not lower the total.
fn climb(model: &Model, pools: &[Vec<&str>], tries: u32, seed: u64) -> Result<Entry, ModelError> {
    let rng = &mut Rng::with_seed(seed);
    let draw = |rng: &mut Rng| {
        rng.choice(pools).and_then(|pool| rng.choice(pool)).copied().unwrap_or_default()
    };
    let mut entry = Entry {
        opponent: "Gus Grapnel".to_owned(),
        history: vec![Line { by: By::Opponent, text: TO_ANSWER.to_owned() }],
        ..Entry::default()
    };
    let text = |lines: &[Vec<&str>; 2]| lines.each_ref().map(|line| line.join(" ")).join("\n");
    let start = |line: &'static str| {
        line.split(' ').map(|word| if seed.is_multiple_of(2) { word } else { draw(rng) }).collect()
    };
    let mut best = (0, DULL.map(start));
    for _ in 0..tries {
        let mut lines: [Vec<&str>; 2] = best.1.clone();
        if let Some(line) = rng.choice(&mut lines) {
            // Inserts, deletes, replaces, or does nothing.
            let at = rng.usize(..=line.len());
            let removed = at..line.len().min(at + rng.usize(..2));
            line.splice(removed, (rng.u8(..4) > 0).then(|| draw(rng)));
        }
        entry.text = text(&lines);
        let total = judge::score(&entry, model)?.scores.total();
        if total >= best.0 && lines.iter().all(|line| (5..=11).contains(&line.len())) {
            best = (total, lines);
        }
    }
    Ok(Entry { text: text(&best.1), ..entry })
}
