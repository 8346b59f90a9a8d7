//! How well a bar rhymes: at its line ends, and inside its lines.

use super::grade;
use crate::judge::language::sound::{Closeness, Stress, Syllable};
use crate::judge::language::text::{fold, tokens};
use crate::judge::language::{Bar, Word};
use crate::judge::mark::Mark;

const STEPS: [usize; 3] = [55, 130, 190];
/// How far apart, in words, an internal rhyme is still heard.
const EARSHOT: usize = 12;
/// Lists maximise internal rhyme, so it cannot reach a 3 alone.
const MOST_FOR_INTERNAL: usize = 90;

struct EndRhyme<'a> {
    words: [&'a Word<'a>; 2],
    closeness: Closeness,
    syllables: usize,
}

impl EndRhyme<'_> {
    fn points(&self) -> usize {
        let length = self.syllables.clamp(1, 3) - 1;
        match self.closeness {
            Closeness::Perfect => 100 + 55 * length,
            Closeness::Slant => 85 + 50 * length,
            Closeness::Assonance => 25 + 45 * length,
        }
    }
}

pub fn mark(bar: &Bar) -> Mark {
    let lines = bar.lines();
    let best_for = |(at, line): (usize, &&'_ [Word<'_>])| {
        let neighbours =
            lines.iter().enumerate().filter(|(i, _)| (1..=2).contains(&i.abs_diff(at)));
        neighbours.filter_map(|(_, other)| end_rhyme(line, other)).map(|r| r.points()).max()
    };
    let end = lines.iter().enumerate().filter_map(best_for).sum::<usize>() / lines.len().max(1);
    let internal = bar.per_couplet(internal_rhyme(&lines)).min(MOST_FOR_INTERNAL);

    let pairs =
        lines.iter().zip(lines.iter().skip(1)).chain(lines.iter().zip(lines.iter().skip(2)));
    let best = pairs.filter_map(|(a, b)| end_rhyme(a, b)).max_by_key(EndRhyme::points);
    let Some(best) = best.filter(|_| end >= STEPS[0]) else {
        return match internal >= 70 {
            true => Mark::new(1, "Rhymes inside the lines only"),
            false => Mark::new(0, "No rhyme heard"),
        };
    };
    // Vowels alone match by chance too often to earn a 3.
    let most = if best.closeness == Closeness::Assonance { 2 } else { 3 };
    let score = grade(end + internal, STEPS).min(most);
    let pair = best.words.map(Word::quoted).join("/");
    let reason = match (best.closeness, best.syllables) {
        (Closeness::Assonance, _) => format!("Matching vowels on {pair}"),
        (_, 2..) => format!("Multisyllabic rhyme on {pair}"),
        _ => format!("Rhymes {pair}"),
    };
    Mark::new(score, reason)
}

/// Whether the last words of two texts make a perfect or slant rhyme.
pub fn rhymes(first: &str, second: &str) -> bool {
    let (first, second) = (fold(first), fold(second));
    let [first, second] = [&first, &second].map(|text| tokens(text).last().map(Word::read));
    let rhyme = first.zip(second).and_then(|(first, second)| first.rhyme(&second));
    rhyme.is_some_and(|rhyme| rhyme.closeness >= Closeness::Slant)
}

fn end_rhyme<'a>(a: &'a [Word<'a>], b: &'a [Word<'a>]) -> Option<EndRhyme<'a>> {
    // In "fear you" and "near you" the rhyme comes before the shared word.
    let backwards = a.iter().rev().zip(b.iter().rev());
    let shared = backwards.take_while(|(x, y)| x.stem == y.stem).take(2).count();
    let (a, b) = (a.get(..a.len() - shared)?, b.get(..b.len() - shared)?);
    let words = [a.last()?, b.last()?];
    let run = vowel_run(a, b);
    let (closeness, syllables) = match words[0].rhyme(words[1]) {
        Some(rhyme) => (rhyme.closeness, rhyme.syllables.max(run) + shared.min(1)),
        // Across words, as in "plug out" and "dugout".
        None if run >= 2 => (Closeness::Assonance, run),
        None => return None,
    };
    // Anyone can invent two words that rhyme.
    let closeness = match words.map(|word| word.is_known) {
        [true, true] => closeness,
        [false, false] => return None,
        _ => closeness.min(Closeness::Slant),
    };
    Some(EndRhyme { words, closeness, syllables })
}

/// How many syllables at the lines' ends share their vowels, starting from a stress in different words.
fn vowel_run(a: &[Word], b: &[Word]) -> usize {
    fn backwards<'a>(line: &'a [Word]) -> impl Iterator<Item = (&'a Word<'a>, &'a Syllable)> {
        line.iter().rev().flat_map(|word| word.syllables().iter().rev().map(move |s| (word, s)))
    }
    let shared = backwards(a).zip(backwards(b)).take_while(|((_, x), (_, y))| x.shares_vowel(y));
    let starts = shared.enumerate().filter(|(_, ((v, x), (w, y)))| {
        v.stem != w.stem
            && [v, w].iter().all(|word| word.is_content() || word.syllables().len() > 1)
            && x.stress.min(y.stress) > Stress::None
    });
    starts.last().map_or(0, |(at, _)| at + 1)
}

/// Points for each word that rhymes with a recent one, other than at two line ends.
fn internal_rhyme(lines: &[&[Word]]) -> usize {
    let mut heard: Vec<(&Word, bool)> = Vec::new();
    let mut points = 0;
    for line in lines {
        for (at, word) in line.iter().enumerate() {
            let is_end = at + 1 == line.len();
            if !word.is_content()
                || !word.is_known
                || heard.iter().any(|(w, _)| w.stem == word.stem)
            {
                continue;
            }
            let recent =
                heard.iter().rev().take(EARSHOT).filter(|(_, was_end)| !(is_end && *was_end));
            let worth = recent.filter_map(|(earlier, _)| word.rhyme(earlier)).map(|rhyme| {
                match (rhyme.closeness, rhyme.syllables) {
                    (Closeness::Perfect, 2..) => 45,
                    (Closeness::Perfect, _) | (Closeness::Slant, 2..) => 30,
                    (Closeness::Slant, _) | (Closeness::Assonance, 2..) => 8,
                    (Closeness::Assonance, _) => 0,
                }
            });
            points += worth.max().unwrap_or(0);
            heard.push((word, is_end));
        }
    }
    points
}
