//! The judge, through its public functions.

mod craft;
mod gates;
mod meaning;
mod properties;
mod remote;

use super::sense::Model;
use super::{By, Entry, Line, Scorecard, Scores};

const TAUNT: &str = "I'm the emperor of the harbor with a trident made of gold\n\
    You're a dumpling in a teacup and your chowder's going cold";
const GOOD: &str = "Your trident is a toothpick and your harbor is a puddle\n\
    You came here for a battle but you only need a cuddle";

/// `text` as the answer to `TAUNT`.
fn reply(text: &str) -> Entry {
    Entry {
        text: text.to_owned(),
        speaker: "Coral Carla".to_owned(),
        opponent: "Gus Grapnel".to_owned(),
        history: vec![Line { by: By::Opponent, text: TAUNT.to_owned() }],
        ..Entry::default()
    }
}

fn score(entry: &Entry) -> Scorecard {
    super::score(entry, Model::built_in().unwrap()).unwrap()
}

fn scores(text: &str) -> Scores {
    score(&reply(text)).scores
}

#[track_caller]
fn assert_at_most(most: u32, texts: &[&str]) {
    for text in texts {
        let card = score(&reply(text));
        assert!(card.scores.total() <= most, "{text}\n{card:?}");
    }
}
