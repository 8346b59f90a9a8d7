//! Gibberish: made-up words, or real ones in an order that English does not use.

use super::Gate;
use crate::judge::bar::Bar;
use crate::judge::lexicon::{Class, affinity, is_common_pair};
use crate::judge::text::Pause;
use crate::judge::word::Word;

/// An affinity this low, a fifth of chance, is a join that sentences hardly ever make.
const BROKEN: i32 = -10;

pub fn gibberish(bar: &Bar) -> Option<Gate> {
    let unknown = bar.content().filter(|word| !word.is_known).count();
    if unknown * 100 >= bar.content().count().max(1) * 40 {
        return Some(Gate::new(2, "Mostly made-up words."));
    }
    let joins = joins(bar);
    let broken = joins.iter().filter(|&&fit| fit <= BROKEN).count();
    let mean = joins.iter().sum::<i32>() * 10 / joins.len().max(1) as i32;
    let most = match mean - broken as i32 * 100 / joins.len().max(1) as i32 {
        ..15 => 2,
        15..25 => 5,
        _ => return None,
    };
    Some(Gate::new(most, "The words do not read as sentences."))
}

/// How naturally each word follows the last, and each clause starts and ends.
fn joins(bar: &Bar) -> Vec<i32> {
    let mut joins = Vec::new();
    for line in bar.lines() {
        for clause in line.chunk_by(|_, next| next.pause == Pause::None) {
            // An edge can only count against: commas would otherwise buy fluency.
            let start = clause.first().map(|word| affinity(Class::EDGE, word.traits.opens));
            let end = clause.last().map(|word| affinity(word.traits.closes, Class::EDGE));
            joins.extend([start, end].into_iter().flatten().filter(|&fit| fit <= BROKEN));
            joins.extend(clause.iter().zip(clause.iter().skip(1)).map(|(a, b)| join(a, b)));
        }
    }
    joins
}

fn join(first: &Word, second: &Word) -> i32 {
    let fit = affinity(first.traits.closes, second.traits.opens).clamp(-16, 8);
    let is_common = is_common_pair(first.text, second.text);
    match (first.is_content(), second.is_content()) {
        // The list of pairs has nearly every two function words, "the of" too.
        (false, false) => fit,
        (true, true) if is_common => fit.max(0) + 6,
        _ if is_common => fit.max(-4) + 3,
        _ => fit - 1,
    }
}
