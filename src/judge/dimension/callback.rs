//! Callback: the opponent's words, turned round.

use crate::judge::Entry;
use crate::judge::bar::Bar;
use crate::judge::echo::{Echo, History, copied};
use crate::judge::mark::{Mark, grade};
use crate::judge::text::Pause;
use crate::judge::word::Word;

const STEPS: [usize; 3] = [40, 95, 165];
/// What a borrowed word is worth, by its rarity.
const WORTH: [usize; 6] = [10, 35, 70, 100, 110, 120];
/// What is left of that, in percent, by how many bars ago they said it.
const FRESHNESS: [usize; 3] = [100, 65, 45];

const MOST_WORDS: usize = 3;
/// Past this percentage of the bar, borrowing turns into copying.
const FAIR_QUOTE: usize = 45;

pub struct Borrowing<'a> {
    /// Best first.
    pub words: Vec<&'a Word<'a>>,
    points: usize,
    copied: usize,
    /// The opponent has not rapped yet.
    is_opener: bool,
}

impl<'a> Borrowing<'a> {
    pub fn find(bar: &'a Bar, entry: &Entry, history: &History) -> Self {
        let is_opener = history.theirs.is_empty();
        let intro = is_opener
            .then(|| Echo::of(&format!("{}\n{}", entry.opponent, entry.opponent_intro.join("\n"))));
        let sources: Vec<&Echo> = history.theirs.iter().chain(&intro).collect();
        let speaker = Echo::of(&entry.speaker);
        // "Crown? Bucket?" before a stock insult answers neither.
        let clauses = || bar.words.chunk_by(|_, next| next.pause == Pause::None);
        let is_worked_in = |word: &Word| {
            clauses()
                .any(|clause| clause.len() > 1 && clause.iter().any(|used| used.stem == word.stem))
        };
        let worth = |word: &'a Word| {
            let age = sources.iter().position(|source| source.has(word.stem))?;
            let rarity = if word.is_known { word.traits.rarity.into() } else { 2 };
            let points = WORTH.get(rarity)? * FRESHNESS.get(age).or(FRESHNESS.last())? / 100;
            // Saying either name, or what you have said before, is less of an answer.
            let is_stale = speaker.has(word.stem)
                || (word.names_opponent && !is_opener)
                || history.own.iter().any(|own| own.has(word.stem));
            Some((if is_stale || !is_worked_in(word) { points * 3 / 5 } else { points }, word))
        };
        let mut found: Vec<_> = bar.distinct().into_iter().filter_map(worth).collect();
        found.sort_by_key(|&(points, _)| std::cmp::Reverse(points));
        found.truncate(MOST_WORDS);
        Borrowing {
            points: found.iter().map(|(points, _)| points).sum(),
            words: found
                .iter()
                .filter(|(points, _)| *points >= 30)
                .map(|&(_, word)| word)
                .collect(),
            copied: copied(bar, &sources),
            is_opener,
        }
    }
}

pub fn mark(bar: &Bar, borrowing: &Borrowing, burn: u8) -> Mark {
    let kept = 100_usize.saturating_sub(borrowing.copied.saturating_sub(FAIR_QUOTE) * 3);
    // With no bar to answer, an opener is credited for the attack that starts the argument.
    let least = if borrowing.is_opener && burn > 0 { STEPS[0] } else { 0 };
    let points = bar.per_couplet(borrowing.points).max(least) * kept / 100;
    let earned = grade(points, STEPS);
    let score = earned.min(burn + 1);
    let reason = match borrowing.words.first().filter(|_| earned > 0).map(|word| word.quoted()) {
        _ if kept < 100 && score < 3 => "Quotes too much; add more of your own.".to_owned(),
        Some(word) if score < earned => format!("Borrows {word}; now turn it on them."),
        Some(word) if score == 3 => format!("Turns their {word} round."),
        Some(word) => format!("Picks up {word}; flip another of their words."),
        None if borrowing.is_opener => "An opener: play on their name, style or taunt.".to_owned(),
        None => "Flip a vivid word from their last bar.".to_owned(),
    };
    Mark::new(score, reason)
}
