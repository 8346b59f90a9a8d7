//! Whether the lines can be said on a beat.

use std::ops::RangeInclusive;

use super::grade;
use crate::judge::language::sound::Stress;
use crate::judge::language::{Bar, Word, syllables};
use crate::judge::mark::Mark;

const FULL: usize = 300;
const STEPS: [usize; 3] = [90, 180, 255];
const SAYABLE: RangeInclusive<usize> = 8..=16;

pub fn mark(bar: &Bar, is_rhymed: bool) -> Mark {
    let lines = bar.lines();
    let lengths: Vec<usize> = lines.iter().map(|line| syllables(line)).collect();
    let (Some(&shortest), Some(&longest), 2..) =
        (lengths.iter().min(), lengths.iter().max(), lengths.len())
    else {
        let is_sayable = SAYABLE.contains(&lengths.iter().sum());
        return Mark::new(is_sayable.into(), "Only one line");
    };
    let mean = |total: usize| total / lines.len();
    // A syllable or two either way is a pickup, not a limp.
    let uneven = ((longest - shortest) * 400 / longest.max(1)).saturating_sub(50);
    let outside =
        |&n: &usize| n.saturating_sub(*SAYABLE.end()) * 25 + SAYABLE.start().saturating_sub(n) * 40;
    let unsayable = mean(lengths.iter().map(outside).sum());
    let stumbling = mean(lines.iter().map(|line| stumbles(line)).sum()).saturating_sub(15);

    let score = grade(FULL.saturating_sub(uneven + unsayable + stumbling), STEPS);
    let span =
        if shortest == longest { longest.to_string() } else { format!("{shortest} to {longest}") };
    if score == 3 && !is_rhymed {
        return Mark::new(2, "Even lines, but no rhyme marks the beat");
    }
    let reason = match score {
        3 => format!("Steady lines of {span} syllables"),
        _ if stumbling > uneven.max(unsayable) => "The stresses fall off the beat".to_owned(),
        _ if uneven > unsayable => format!("Uneven lines of {span} syllables"),
        _ => format!("Lines of {span} syllables, where 8 to 16 fit a beat"),
    };
    Mark::new(score, reason)
}

/// The cost of the best reading that leaves one or two syllables between beats.
fn stumbles(line: &[Word]) -> usize {
    // The cheapest reading so far that ends 0, 1, 2, and 3 or more syllables after a beat.
    let mut cheapest = [0, 0, 1000, 1000];
    for word in line {
        for syllable in word.syllables() {
            // One-syllable words flex.
            let (on_beat, off_beat) = match (word.syllables().len(), syllable.stress) {
                (1, _) if word.is_content() => (0, 8),
                (1, _) if word.is("a an the of") => (30, 0),
                (1, _) => (6, 0),
                (_, Stress::Primary) => (0, 45),
                (_, Stress::Secondary) => (0, 0),
                (2, Stress::None) => (45, 0),
                (_, Stress::None) => (12, 0),
            };
            let [clash, one, two, more] = cheapest;
            let beat = (clash + 25).min(one).min(two).min(more) + on_beat;
            cheapest = [beat, clash + off_beat, one + off_beat, two.min(more) + 20 + off_beat];
        }
    }
    cheapest.into_iter().min().unwrap_or(0)
}
