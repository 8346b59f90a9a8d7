//! Words that are there to be counted: lists, repetition and padding.

use super::Gate;
use crate::judge::bar::Bar;
use crate::judge::echo::pairs;
use crate::judge::lexicon::Traits;
use crate::judge::sound::Closeness;
use crate::judge::text::Pause;
use crate::judge::word::Word;

/// Rhymes, insults or keywords with no sentence round them.
pub fn list(bar: &Bar) -> Option<Gate> {
    let (words, content) = (bar.words.len(), bar.content().count());
    let has_no_glue = words >= 6 && (words - content) * 100 < words * 15;
    let clauses: Vec<&[Word]> = bar.words.chunk_by(|_, next| next.pause == Pause::None).collect();
    let is_item = |clause: &&[Word]| clause.len() <= 2;
    let items = clauses.split(|clause| !is_item(clause)).map(<[_]>::len).max().unwrap_or(0);
    let is_itemised = items >= 5 || (clauses.iter().copied().filter(is_item).count() >= 6);
    let rhyme = |a: &Word, b: &Word| a.rhyme(b).filter(|r| r.closeness == Closeness::Perfect);
    let content: Vec<&Word> = bar.content().collect();
    // Many long rhymes in a sentence are craft; many short ones, or any with nothing between, are a list.
    let is_list =
        |run: &[Word]| run.len() >= 4 && run.iter().filter(|word| word.is_content()).count() >= 3;
    let is_one_rhyme = bar.words.chunk_by(|a, b| rhyme(a, b).is_some()).any(is_list)
        || content
            .chunk_by(|a, b| rhyme(a, b).is_some_and(|r| r.syllables == 1))
            .any(|run| run.len() >= 6);
    // "A pickle and a nickel and a sickle."
    let parts: Vec<&[Word]> = bar.words.split(|word| word.is("and or")).collect();
    let is_chained = |pair: &&[&[Word]]| match pair {
        [[.., before], [article, after, ..]] if article.is("a an the") => {
            rhyme(before, after).is_some()
        }
        [[.., before], [after, ..]] => rhyme(before, after).is_some(),
        _ => false,
    };
    let chained = parts.windows(2).filter(is_chained).count();
    let put_downs = bar.count(Traits::PUT_DOWN);
    let is_abuse = put_downs >= 6 && put_downs * 100 >= content.len() * 65;
    (has_no_glue || is_itemised || is_one_rhyme || chained >= 4 || is_abuse)
        .then_some(Gate::new(2, "A list of words, not a verse."))
}

/// One word, or a few, said over and over.
pub fn repetition(bar: &Bar) -> Option<Gate> {
    let (words, content) = (bar.words.len(), bar.content().count());
    let uses = |word: &Word| bar.content().filter(|other| other.stem == word.stem).count();
    let is_hammered = |word: &Word| match uses(word) {
        0..3 => false,
        3 if word.names_opponent => true,
        3 => content <= 6,
        uses => uses * 100 >= content * 30,
    };
    let second_person = bar.words.iter().filter(|word| word.is_second_person()).count();
    let is_stuffed = bar.content().any(is_hammered)
        || (content >= 6 && bar.distinct().len() * 2 <= content)
        || (second_person >= 5 && second_person * 3 >= words);
    let leans_on_one =
        bar.content().any(|word| word.is_specific() && bar.per_couplet(uses(word)) >= 3);
    let most = if is_stuffed { Some(2) } else { leans_on_one.then_some(6) };
    most.map(|most| Gate::new(most, "The same words, over and over."))
}

pub fn padding(bar: &Bar) -> Option<Gate> {
    let mut phrases = pairs(&bar.stems());
    let said = phrases.len();
    phrases.sort_unstable();
    phrases.dedup();
    let slack = bar.filler * 2 + said - phrases.len();
    let most = match slack * 100 / bar.words.len() {
        _ if slack <= 3 => return None,
        0..18 => return None,
        18..30 => 7,
        30..45 => 4,
        _ => 2,
    };
    Some(Gate::new(most, "Padded with filler or repeated phrases."))
}

/// Stock words that could be said to anyone.
pub fn thin(bar: &Bar) -> Option<Gate> {
    let is_detail = |word: &&&Word| {
        word.is_specific()
            && (word.traits.has(Traits::CONCRETE) || !word.traits.has(Traits::PUT_DOWN))
    };
    let specific = bar.distinct().iter().filter(is_detail).count();
    let most = match bar.per_couplet(specific * 10) {
        _ if bar.words.len() < 6 => 3,
        0..20 => 4,
        20..30 => 7,
        _ => return None,
    };
    Some(Gate::new(most, "Too little said; be specific."))
}
