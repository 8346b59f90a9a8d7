//! The words that the house may take from others' text: single, harmless dictionary words.

use crate::judge::lexicon::{Class, Traits, look_up};
use crate::judge::text::{Stem, among, fold, stems, tokens};
use crate::judge::{By, Entry, Move};

/// Longer words throw a line off its beat.
const LONGEST: usize = 10;

/// Nouns from the opponent's latest bars, or else their introduction, best first.
pub fn nouns_to_answer(entry: &Entry) -> Vec<String> {
    let by = |side| {
        entry.history.iter().rev().filter(move |line| line.by == side).map(|line| &line.text)
    };
    let said: Vec<Stem> = by(By::Speaker).take(8).flat_map(|text| stems(text)).collect();
    let texts = by(By::Opponent).take(2).chain(&entry.opponent_intro).chain([&entry.opponent]);
    let mut found: Vec<String> = Vec::new();
    for noun in texts.flat_map(|text| nouns(text)).filter(|noun| !said.contains(&Stem::of(noun))) {
        if found.iter().all(|seen| Stem::of(seen) != Stem::of(&noun)) {
            found.push(noun);
        }
    }
    found
}

/// Two line openings that perform a move: its first verb, and things from its description and name.
pub fn act_out(signature: &Move) -> Vec<String> {
    let mut things =
        nouns(&format!("{}. The {}", signature.description, signature.name)).into_iter();
    let description = fold(&signature.description);
    let verb = tokens(&description).next().and_then(|first| plain_verb(first.text));
    let first = match (verb, things.next()) {
        (Some(verb), Some(thing)) if Stem::of(verb) != Stem::of(&thing) => {
            Some(format!("Watch me {verb}! Mind the {thing}:"))
        }
        (Some(verb), _) => Some(format!("Stand back and watch me {verb}:")),
        (None, thing) => thing.map(|thing| format!("I bring out the {thing}, and")),
    };
    let second = match (things.next(), things.next()) {
        (Some(one), Some(other)) => Some(format!("First {one}, then {other}, now")),
        (one, _) => one.map(|thing| format!("One flash of the {thing}, and")),
    };
    first.into_iter().chain(second).collect()
}

/// Rarest first.
fn nouns(text: &str) -> Vec<String> {
    let folded = fold(text);
    let mut previous = "";
    let mut nouns: Vec<(u8, &str)> = Vec::new();
    for token in tokens(&folded) {
        let before = std::mem::replace(&mut previous, token.text);
        let Some((traits, _)) = look_up(token.text) else { continue };
        // "Float" is a thing in "a float", but not in "you float".
        let may_be_verb = traits.opens.is_verb()
            && among(
                before,
                "i you ye we they to and will i'll you'll can can't just it that still",
            );
        let is_new = nouns.iter().all(|&(_, noun)| noun != token.text);
        if traits.has(Traits::HARMLESS)
            && !may_be_verb
            && is_new
            && (3..=LONGEST).contains(&token.text.len())
        {
            nouns.push((traits.rarity, token.text));
        }
    }
    nouns.sort_by_key(|&(rarity, _)| std::cmp::Reverse(rarity.min(3)));
    nouns.into_iter().filter(|&(rarity, _)| rarity >= 1).map(|(_, noun)| noun.to_owned()).collect()
}

/// "Spins" gives "spin".
fn plain_verb(word: &str) -> Option<&str> {
    let is_verb = |form: &&str| {
        let verbs = [Class::VERB, Class::VERB_OR_NOUN, Class::NOUN_OR_VERB];
        look_up(form)
            .is_some_and(|(traits, _)| verbs.contains(&traits.opens) && !traits.has(Traits::RUDE))
    };
    [word.strip_suffix('s'), word.strip_suffix("es"), Some(word)]
        .into_iter()
        .flatten()
        .find(is_verb)
}
