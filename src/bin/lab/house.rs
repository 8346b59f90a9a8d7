//! `house`: battles between the house's rappers, to see that the levels rank in order and the bars stay fresh.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use fastrand::Rng;
use pinchline::house::{Fighter, Level, ROSTER};
use pinchline::judge::sense::Model;
use pinchline::judge::{self, Entry};

use crate::judge::{describe, pass_the_mic};

#[derive(clap::Args)]
pub struct Args {
    /// Battles for each pairing of levels
    #[arg(long, default_value_t = 100)]
    battles: usize,
    /// Print every bar
    #[arg(long)]
    bars: bool,
}

const BARS_EACH: usize = 6;
/// How many battles in a row are searched for a repeat.
const RUN: usize = 5;

#[derive(Default)]
struct Performance {
    total: u32,
    bars: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    println!("first      second     wins  draws  losses  a bar  repeats in {RUN} battles");
    let mut rng = Rng::with_seed(1);
    for (first, second) in Level::ALL.into_iter().flat_map(|a| Level::ALL.map(|b| (a, b))) {
        let mut battles = Vec::new();
        while battles.len() < args.battles {
            let mut roster: Vec<&Fighter> = ROSTER.iter().collect();
            rng.shuffle(&mut roster);
            let a = roster.iter().find(|fighter| fighter.level == first);
            let b = roster.iter().rfind(|fighter| fighter.level == second);
            let (a, b) = a.zip(b).context("a level has no fighter")?;
            for _ in 0..RUN {
                battles.push(battle([a, b], &mut rng, args.bars)?);
            }
        }
        let percent = |count: usize, of: usize| count as f64 * 100.0 / of as f64;
        let share = |test: fn(&u32, &u32) -> bool| {
            percent(battles.iter().filter(|[a, b]| test(&a.total, &b.total)).count(), battles.len())
        };
        let bars = battles.len() * BARS_EACH;
        let mean = battles.iter().map(|[a, _]| f64::from(a.total)).sum::<f64>() / bars as f64;
        let distinct = |run: &[[Performance; 2]]| {
            run.iter().flat_map(|[a, _]| &a.bars).collect::<BTreeSet<_>>().len()
        };
        println!(
            "{:<10} {:<9} {:5.1}% {:5.1}%  {:5.1}%  {mean:5.1}  {:.1}%",
            format!("{first:?}"),
            format!("{second:?}"),
            share(u32::gt),
            share(u32::eq),
            share(u32::lt),
            percent(bars - battles.chunks(RUN).map(distinct).sum::<usize>(), bars),
        );
    }
    Ok(())
}

fn battle(fighters: [&Fighter; 2], rng: &mut Rng, is_shown: bool) -> Result<[Performance; 2]> {
    let mut performances = [Performance::default(), Performance::default()];
    let [speaker, opponent] = fighters.map(|fighter| fighter.display_name.to_owned());
    let mut entry = Entry { speaker, opponent, ..Entry::default() };
    for _ in 0..BARS_EACH {
        for (fighter, performance) in fighters.iter().zip(&mut performances) {
            entry.text = fighter.songbook.answer(&entry, rng.u64(..)).context("no couplet")?.text();
            let card = judge::score(&entry, Model::built_in()?)?;
            if is_shown {
                println!("{}: {}", entry.speaker, describe(&entry.text, &card));
            }
            performance.total += card.scores.total();
            performance.bars.push(entry.text.clone());
            pass_the_mic(&mut entry);
        }
    }
    Ok(performances)
}
