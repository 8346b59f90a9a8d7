//! What a bar shares with earlier texts. Needs no dictionary for those, so a long history stays cheap.

use crate::judge::language::Bar;
use crate::judge::language::text::{Stem, stems};
use crate::judge::{By, Entry};

/// No match is longer; older bars than these are forgotten.
const MAX_HISTORY: usize = 64;

/// The words, and pairs of words, of an earlier text.
pub struct Echo {
    said: Vec<Stem>,
    sorted: Vec<Stem>,
}

impl Echo {
    pub fn of(text: &str) -> Echo {
        let said = stems(text);
        let mut sorted = [pairs(&said), said.clone()].concat();
        sorted.sort_unstable();
        Echo { said, sorted }
    }

    pub fn has(&self, stem: Stem) -> bool {
        self.sorted.binary_search(&stem).is_ok()
    }
}

/// Each side's bars, newest first.
pub struct History {
    pub own: Vec<Echo>,
    pub theirs: Vec<Echo>,
}

impl History {
    pub fn of(entry: &Entry) -> History {
        let recent = entry.history.iter().rev().take(MAX_HISTORY);
        let side = |by| recent.clone().filter(|l| l.by == by).map(|l| Echo::of(&l.text)).collect();
        History { own: side(By::Speaker), theirs: side(By::Opponent) }
    }
}

/// The percentage of the bar that is taken from `sources`, in order or shuffled.
/// `fair_share` is the percentage of its words that a bar may share with one source for free.
pub fn copied(bar: &Bar, sources: &[&Echo], fair_share: usize) -> usize {
    let share = |stems: &[Stem], sources: &[&Echo]| {
        let found = stems.iter().filter(|&&stem| sources.iter().any(|source| source.has(stem)));
        found.count() * 100 / stems.len().max(1)
    };

    // "in the" is nobody's phrase.
    let neighbours = bar.words.iter().zip(bar.words.iter().skip(1));
    let is_phrase = neighbours.map(|(a, b)| a.is_content() || b.is_content());
    let phrases: Vec<Stem> =
        pairs(&bar.stems()).into_iter().zip(is_phrase).filter(|p| p.1).map(|p| p.0).collect();
    let content: Vec<Stem> = bar.distinct().iter().map(|word| word.stem).collect();
    let from_one = sources.iter().map(|&source| share(&content, &[source])).max().unwrap_or(0);
    // Over a whole match some words come round again by chance.
    let from_all = share(&content, sources).saturating_sub(25);
    share(&phrases, sources).max(from_one.saturating_sub(fair_share)).max(from_all)
}

/// The percentage of the bar's word pairs, small words included, that one earlier text has: new nouns in an old frame.
pub fn same_frame(bar: &Bar, earlier: &Echo) -> usize {
    let pairs = pairs(&bar.stems());
    pairs.iter().filter(|&&pair| earlier.has(pair)).count() * 100 / pairs.len().max(1)
}

/// The percentage of the bar's shape that one earlier text has: its small words in the same order, whatever fills the gaps.
pub fn same_shape(bar: &Bar, earlier: &Echo) -> usize {
    const RUN: usize = 4;
    let small: Vec<Stem> =
        bar.words.iter().filter(|word| !word.is_content()).map(|word| word.stem).collect();
    let shape = |said: &[Stem]| {
        let mut shape: Vec<_> =
            said.iter().map(|stem| small.contains(stem).then_some(*stem)).collect();
        shape.dedup();
        shape
    };
    let (ours, theirs) = (shape(&bar.stems()), shape(&earlier.said));
    let shared = ours.windows(RUN).filter(|run| theirs.windows(RUN).any(|other| other == *run));
    // A bar of a few words has too little shape to call its own.
    shared.count() * 100 / ours.windows(RUN).len().max(RUN + 2)
}

/// Whether the bar ends as an earlier text did, on the same two rhyme words.
pub fn same_rhyme(bar: &Bar, earlier: &Echo) -> bool {
    let ends: Vec<Stem> = bar
        .lines()
        .iter()
        .filter_map(|line| line.last())
        .filter(|word| word.is_content())
        .map(|word| word.stem)
        .collect();
    ends.len() >= 2
        && ends.iter().all(|&end| earlier.has(end))
        && earlier.said.last().is_some_and(|last| ends.contains(last))
}

pub fn pairs(stems: &[Stem]) -> Vec<Stem> {
    stems.iter().zip(stems.iter().skip(1)).map(|(first, &second)| first.then(second)).collect()
}
