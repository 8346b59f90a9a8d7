//! `house`: battles between the house's rappers, to see that the levels rank in order and the bars stay fresh.

use std::collections::BTreeSet;

use pinchline::house::Level;
use pinchline::house::verse::{Voice, compose};
use pinchline::judge::{self, By, Entry, Line};

use crate::judge::describe;

#[derive(clap::Args)]
pub struct Args {
    /// Battles for each pairing of levels
    #[arg(long, default_value_t = 200)]
    battles: u64,
    /// Print every bar
    #[arg(long)]
    bars: bool,
}

const BARS_EACH: usize = 5;

struct Rapper {
    level: Level,
    voice: Voice,
    total: u32,
    bars: Vec<String>,
    answers: usize,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    println!(
        "first      second     wins  draws  losses  a bar      answers  repeats in 20 battles: bars, lines"
    );
    for (first, second) in Level::ALL.into_iter().flat_map(|a| Level::ALL.map(|b| (a, b))) {
        let battles: Vec<_> =
            (0..args.battles).map(|seed| battle([first, second], seed, args.bars)).collect();
        let percent = |count: usize, of: usize| count as f64 * 100.0 / of.max(1) as f64;
        let share = |test: fn(&u32, &u32) -> bool| {
            percent(battles.iter().filter(|[a, b]| test(&a.total, &b.total)).count(), battles.len())
        };
        let bars = battles.len() * BARS_EACH;
        let mean = battles.iter().map(|[a, _]| f64::from(a.total)).sum::<f64>() / bars as f64;
        let answers = percent(battles.iter().map(|[a, _]| a.answers).sum(), bars);
        let one_voice = battles.iter().filter(|[a, _]| a.voice == Voice::Pirate).take(20);
        let said: Vec<&str> = one_voice.flat_map(|[a, _]| &a.bars).map(String::as_str).collect();
        let repeats =
            |all: Vec<&str>| percent(all.len() - BTreeSet::from_iter(&all).len(), all.len());
        println!(
            "{:<10} {:<9} {:4.1}%  {:4.1}%   {:4.1}%  {mean:5.1}  {answers:10.1}%  {:.1}%, {:.1}%",
            format!("{first:?}"),
            format!("{second:?}"),
            share(u32::gt),
            share(u32::eq),
            share(u32::lt),
            repeats(said.clone()),
            repeats(said.iter().flat_map(|bar| bar.lines()).collect()),
        );
    }
    Ok(())
}

fn battle(levels: [Level; 2], seed: u64, is_shown: bool) -> [Rapper; 2] {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut rappers = levels.map(|level| {
        let voice = rng.choice(Voice::ALL).unwrap_or(Voice::Pirate);
        Rapper { level, voice, total: 0, bars: Vec::new(), answers: 0 }
    });
    let mut entry = Entry {
        speaker: "Captain Barnacle".into(),
        opponent: "Velvet Anchor".into(),
        ..Entry::default()
    };
    for _ in 0..BARS_EACH {
        for rapper in &mut rappers {
            entry.text = compose(&entry, rapper.level, rapper.voice, rng.u64(..));
            let card = judge::score(&entry);
            if is_shown {
                println!("{}", describe(&entry.text, &card));
            }
            rapper.total += card.scores.total();
            rapper.answers += usize::from(card.scores.callback > 0);
            rapper.bars.push(entry.text.clone());
            pass_the_mic(&mut entry);
        }
    }
    rappers
}

fn pass_the_mic(entry: &mut Entry) {
    entry.history.push(Line { by: By::Speaker, text: std::mem::take(&mut entry.text) });
    std::mem::swap(&mut entry.speaker, &mut entry.opponent);
    for line in &mut entry.history {
        line.by = if line.by == By::Speaker { By::Opponent } else { By::Speaker };
    }
}
