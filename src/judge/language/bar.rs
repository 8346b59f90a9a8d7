//! A bar as the judge hears it: its words, in lines.

use std::ops::Range;

use super::sound::Closeness;
use super::text::{Pause, Stem, stems, tokens};
use super::word::Word;

/// More than can be said in one breath: an unbroken run this long is several lines.
const LONGEST_LINE: usize = 21;
const SHORTEST_LINE: usize = 4;

pub struct Bar<'a> {
    pub words: Vec<Word<'a>>,
    lines: Vec<Range<usize>>,
}

impl<'a> Bar<'a> {
    pub fn hear(folded: &'a str, opponent: &str) -> Self {
        let name = stems(opponent);
        let read = |token| {
            let mut word = Word::read(token);
            // A number may be only what tells two fighters of one name apart.
            word.names_opponent = word.is_content()
                && name.contains(&word.stem)
                && word.text.contains(char::is_alphabetic);
            word.is_known |= word.names_opponent;
            word
        };
        let words: Vec<Word> = tokens(folded).map(read).collect();
        let mut lines = Vec::new();
        for line in words.chunk_by(|_, next| next.pause < Pause::Line) {
            let start = lines.last().map_or(0, |last: &Range<usize>| last.end);
            lines.push(start..start + line.len());
        }
        if lines.len() == 1 {
            lines = find_lines(&words, 0..words.len());
        }
        Bar { words, lines }
    }

    pub fn lines(&self) -> Vec<&[Word<'a>]> {
        self.lines.iter().filter_map(|line| self.words.get(line.clone())).collect()
    }

    pub fn stems(&self) -> Vec<Stem> {
        self.words.iter().map(|word| word.stem).collect()
    }

    pub fn content(&self) -> impl Iterator<Item = &Word<'a>> {
        self.words.iter().filter(|word| word.is_content())
    }

    /// The first use of each content word.
    pub fn distinct(&self) -> Vec<&Word<'a>> {
        let mut distinct: Vec<&Word> = Vec::new();
        for word in self.content() {
            if distinct.iter().all(|seen| seen.stem != word.stem) {
                distinct.push(word);
            }
        }
        distinct
    }

    /// Points gathered over the whole bar, as a rate for a couplet, so that length alone earns nothing.
    pub fn per_couplet(&self, points: usize) -> usize {
        const COUPLET_WORDS: usize = 24;
        points * COUPLET_WORDS / self.words.len().max(COUPLET_WORDS)
    }
}

pub fn syllables(words: &[Word]) -> usize {
    // A word in another script has no known syllables, but takes time to say.
    words.iter().map(|word| word.syllables().len().max(1)).sum()
}

/// Breaks unbroken text near its middle, where a rhyme or punctuation suggests.
fn find_lines(words: &[Word], range: Range<usize>) -> Vec<Range<usize>> {
    let run = words.get(range.clone()).unwrap_or_default();
    let total = syllables(run);
    let (mut before, mut best) = (0, None);
    for (at, (word, next)) in run.iter().zip(run.iter().skip(1)).enumerate() {
        before += syllables(std::slice::from_ref(word));
        let rhyme = run.last().and_then(|last| word.rhyme(last));
        let rhymes = word.is_content() && rhyme.is_some_and(|r| r.closeness >= Closeness::Slant);
        let pause = match next.pause {
            Pause::None => 0,
            Pause::Comma => 4,
            Pause::Stop | Pause::Line => 8,
        };
        let hint = pause + if rhymes { 10 } else { 0 };
        if hint > 0 && before.min(total - before) >= SHORTEST_LINE {
            best = best.max(Some((hint + before.min(total - before) * 2, range.start + at + 1)));
        }
    }
    let Some((_, at)) = best else { return vec![range] };
    let is_long = |half: &Range<usize>| words.get(half.clone()).map_or(0, syllables) > LONGEST_LINE;
    let split = |half| if is_long(&half) { find_lines(words, half) } else { vec![half] };
    [range.start..at, at..range.end].into_iter().flat_map(split).collect()
}
