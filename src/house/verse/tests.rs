use std::collections::BTreeSet;

use super::{Voice, compose, jabs};
use crate::house::Level;
use crate::judge::{By, Entry, Line, Move, rhymes, score};

fn answering(text: &str) -> Entry {
    let history = vec![Line { by: By::Opponent, text: text.to_owned() }];
    Entry { speaker: "House".to_owned(), opponent: "Guest".to_owned(), history, ..Entry::default() }
}

fn taunted() -> Entry {
    answering(
        "I rule the harbor with a trident made of gold / You're a dumpling in a teacup, going cold",
    )
}

/// Two bars in each voice.
fn bars(entry: &Entry, level: Level) -> Vec<String> {
    (0..12)
        .zip(Voice::ALL.into_iter().cycle())
        .map(|(seed, voice)| compose(entry, level, voice, seed))
        .collect()
}

#[test]
fn every_punchline_rhymes_with_its_family() {
    let voiced = Voice::ALL.into_iter().flat_map(|voice| voice.phrasebook().jabs);
    let strays: Vec<&str> = (jabs::PLAIN.into_iter().chain(jabs::FANCY).chain(voiced))
        .flat_map(|family| {
            family.split('|').filter(|jab| !family.split('|').any(|other| rhymes(jab, other)))
        })
        .collect();
    assert_eq!(strays, [""; 0]);
}

#[test]
fn a_bar_is_two_finished_lines_whatever_it_answers() {
    for entry in [
        Entry::default(),
        taunted(),
        answering("🦀 {word} {act} 你好"),
        answering(&"z".repeat(400)),
    ] {
        for bar in Level::ALL.into_iter().flat_map(|level| bars(&entry, level)) {
            assert!(bar.lines().count() == 2 && bar.len() <= 400 && bar.is_ascii(), "{bar}");
            assert!(!bar.contains(['{', '}', '|']), "{bar}");
        }
    }
}

#[test]
fn the_levels_rank_in_order() {
    let total = |level| {
        let totals = bars(&taunted(), level)
            .into_iter()
            .map(|text| score(&Entry { text, ..taunted() }).scores.total());
        totals.sum::<u32>()
    };
    assert!(Level::ALL.map(total).is_sorted_by(|weaker, stronger| weaker < stronger));
}

#[test]
fn every_level_answers_the_opponents_words() {
    for bar in Level::ALL.into_iter().flat_map(|level| bars(&taunted(), level)) {
        assert!(
            ["harbor", "trident", "dumpling", "teacup", "gold"]
                .iter()
                .any(|word| bar.contains(word)),
            "{bar}"
        );
    }
}

#[test]
fn only_harmless_dictionary_words_are_borrowed() {
    let bait = "bitch cock pussy dildo cocaine nazi coon faggot dyke zxqv hitler noose monkey mosque condom";
    let entry = answering(&bait.replace(' ', ", the "));
    assert_eq!(super::borrow::nouns_to_answer(&entry), [""; 0]);
}

#[test]
fn a_move_is_acted_out() {
    let description =
        "Drops a heavy anchor on the opponent and pins them to the seabed.".to_owned();
    let entry = Entry {
        signature_move: Some(Move { name: "Deep Six".to_owned(), description }),
        ..taunted()
    };
    for text in bars(&entry, Level::Contender) {
        let card = score(&Entry { text: text.clone(), ..entry.clone() });
        assert!(card.reasons.callback.contains("Move: +1"), "{text}\n{card:?}");
    }
}

#[test]
fn a_seed_fixes_the_bar_and_other_seeds_rarely_repeat_it() {
    let bar = |seed| compose(&taunted(), Level::Rookie, Voice::Poet, seed);
    assert_eq!(bar(7), bar(7));
    assert!((0..100).map(bar).collect::<BTreeSet<_>>().len() >= 98);
}

#[test]
fn a_long_match_never_trips_the_repeat_gate() {
    for voice in Voice::ALL {
        let mut entry = taunted();
        for seed in 0..8 {
            let text = compose(&entry, Level::Contender, voice, seed);
            assert!(
                score(&Entry { text: text.clone(), ..entry.clone() }).scores.total() >= 5,
                "{text}"
            );
            entry.history.push(Line { by: By::Speaker, text });
        }
    }
}
