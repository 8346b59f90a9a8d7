//! A bar as the judge hears it: its words without their filler, in lines.

use std::ops::Range;

use super::Entry;
use super::lexicon::Traits;
use super::sound::Closeness;
use super::text::{Pause, Stem, Token, among, stems, tokens};
use super::word::Word;

const FILLER: &str = "um umm uh uhh er erm hmm yo ayo ay aye yeah yep ok okay huh lol lmao haha ha basically literally \
    actually anyway anyways really very totally honestly seriously obviously definitely etc blah";
/// Filler when it is a clause of its own.
const ASIDES: [&str; 16] = [
    "so",
    "like",
    "well",
    "right",
    "man",
    "look",
    "listen",
    "you know",
    "ya know",
    "i mean",
    "you see",
    "check it",
    "listen up",
    "for real",
    "no cap",
    "you feel me",
];
/// More than can be said in one breath: an unbroken run this long is several lines.
const LONGEST_LINE: usize = 21;
const SHORTEST_LINE: usize = 4;

pub struct Bar<'a> {
    pub words: Vec<Word<'a>>,
    /// How many words of filler were left out. Leaving them out is why adding them never gains.
    pub filler: usize,
    lines: Vec<Range<usize>>,
}

impl<'a> Bar<'a> {
    pub fn hear(folded: &'a str, entry: &Entry) -> Self {
        let (opponent, speaker) = (stems(&entry.opponent), stems(&entry.speaker));
        let move_name = entry.signature_move.as_ref().map(|m| stems(&m.name)).unwrap_or_default();
        let read = |token| {
            let mut word = Word::read(token);
            let is_in = |name: &[Stem]| name.contains(&word.stem);
            word.is_name = is_in(&opponent) || is_in(&speaker) || is_in(&move_name);
            word.is_known |= word.is_name;
            // A number may be only what tells two fighters of one name apart.
            word.names_opponent = word.is_content()
                && is_in(&opponent)
                && !is_in(&speaker)
                && word.text.contains(char::is_alphabetic);
            word
        };
        let all: Vec<Token> = tokens(folded).collect();
        let words: Vec<Word> = without_filler(&all).into_iter().map(read).collect();
        let mut lines = Vec::new();
        for line in words.chunk_by(|_, next| next.pause < Pause::Line) {
            let start = lines.last().map_or(0, |last: &Range<usize>| last.end);
            lines.push(start..start + line.len());
        }
        if lines.len() == 1 {
            lines = find_lines(&words, 0..words.len());
        }
        Bar { filler: all.len() - words.len(), words, lines }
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

    pub fn count(&self, flag: u8) -> usize {
        self.words.iter().filter(|word| Traits::has(word.traits, flag)).count()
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

fn without_filler<'a>(all: &[Token<'a>]) -> Vec<Token<'a>> {
    let (mut kept, mut pause) = (Vec::new(), Pause::None);
    for clause in all.chunk_by(|_, next| next.pause == Pause::None) {
        let is_aside =
            ASIDES.iter().any(|aside| aside.split(' ').eq(clause.iter().map(|t| t.text)));
        for token in clause {
            pause = pause.max(token.pause);
            if !is_aside && !among(token.text, FILLER) {
                kept.push(Token { pause: std::mem::replace(&mut pause, Pause::None), ..*token });
            }
        }
    }
    kept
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
