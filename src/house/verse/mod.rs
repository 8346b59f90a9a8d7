//! The house rapper's composer. A bar is two lines; a line is an opening in the rapper's voice and a punchline;
//! the two punchlines come from one rhyme family. Uses only `judge`.

mod borrow;
mod jabs;
#[cfg(test)]
mod tests;
mod voice;

use fastrand::Rng;

use super::Level;
use crate::judge::{self, Entry};

pub use voice::Voice;

/// What to mock when the opponent has left nothing to pick up.
const STOCK_NOUNS: [&str; 8] =
    ["claws", "rhymes", "swagger", "lyrics", "pincers", "chorus", "armor", "mixtape"];

/// A bar for `entry`, whose own text is ignored. The same arguments give the same bar.
pub fn compose(entry: &Entry, level: Level, voice: Voice, seed: u64) -> String {
    let mut writer = Writer::new(entry, level, voice, seed);
    let mut trial = entry.clone();
    let drafts = std::iter::repeat_with(|| {
        trial.text = writer.draft();
        (judge::score(&trial).scores.total(), trial.text.clone())
    });
    let patience = match level {
        Level::Rookie => 1,
        Level::Contender => 2,
        Level::Champion => 3,
    };
    drafts.take(patience).max_by_key(|&(total, _)| total).map(|(_, text)| text).unwrap_or_default()
}

struct Writer {
    rng: Rng,
    level: Level,
    phrasebook: &'static voice::Phrasebook,
    /// All that either side has said, in lower case, so as not to say it again.
    said: String,
    nouns: Vec<String>,
    move_openings: Vec<String>,
}

impl Writer {
    fn new(entry: &Entry, level: Level, voice: Voice, seed: u64) -> Writer {
        let said: Vec<&str> = entry.history.iter().map(|line| line.text.as_str()).collect();
        Writer {
            rng: Rng::with_seed(seed),
            level,
            phrasebook: voice.phrasebook(),
            said: said.join("\n").to_ascii_lowercase(),
            nouns: borrow::nouns_to_answer(entry),
            move_openings: entry.signature_move.as_ref().map(borrow::act_out).unwrap_or_default(),
        }
    }

    fn draft(&mut self) -> String {
        let lines: Vec<String> = (self.openings().into_iter().zip(self.punchlines()))
            .map(|(opening, punchline)| self.line(&opening, punchline))
            .collect();
        lines.join("\n")
    }

    /// The move comes first, then answers to the opponent, then boasts.
    fn openings(&mut self) -> Vec<String> {
        let mut nouns: Vec<String> = self.nouns.iter().take(3).cloned().collect();
        if nouns.is_empty() {
            nouns.extend(self.rng.choice(STOCK_NOUNS).map(str::to_owned));
        }
        self.rng.shuffle(&mut nouns);
        nouns.truncate(if self.level == Level::Champion { 2 } else { 1 });
        let mut answers = self.unsaid(self.phrasebook.answers);
        // Once the fresh answers run out, a boast beats a second stale one.
        if answers.get(1).is_some_and(|second| self.was_said(second)) {
            answers.truncate(1);
        }
        let answers =
            answers.into_iter().zip(nouns).map(|(answer, noun)| answer.replace("{word}", &noun));
        let mut boasts = self.unsaid(self.phrasebook.boasts);
        // A rookie often blurts the last punchline with no run-up, and loses the beat.
        if self.level == Level::Rookie && self.rng.bool() {
            boasts.insert(0, "And");
        }
        let boasts = boasts.into_iter().map(str::to_owned);
        self.move_openings.iter().cloned().chain(answers).chain(boasts).take(2).collect()
    }

    fn punchlines(&mut self) -> Vec<&'static str> {
        let fancy_in_ten = match self.level {
            Level::Rookie => 0,
            Level::Contender => 2,
            Level::Champion => 6,
        };
        let mut families = match self.rng.u8(..10) < fancy_in_ten {
            true => jabs::FANCY.to_vec(),
            false => jabs::PLAIN.to_vec(),
        };
        families.extend(self.phrasebook.jabs);
        self.rng.shuffle(&mut families);
        let is_fresh = |family: &&&str| !family.split('|').any(|jab| self.was_said(jab));
        let family = families.iter().find(is_fresh).or(families.first());
        self.unsaid(family.copied().unwrap_or_default())
    }

    /// The phrases of a list in random order, those already said last.
    fn unsaid(&mut self, list: &'static str) -> Vec<&'static str> {
        let mut phrases: Vec<&str> = list.split('|').collect();
        self.rng.shuffle(&mut phrases);
        phrases.sort_by_cached_key(|phrase| self.was_said(phrase));
        phrases
    }

    /// Looks for the phrase's longest fixed part: slots and pronouns change with each telling.
    fn was_said(&self, phrase: &str) -> bool {
        let phrase = phrase.to_ascii_lowercase();
        let parts = phrase.split(['{', '}']).step_by(2).flat_map(|part| part.split("you"));
        let longest = parts.max_by_key(|part| part.len()).unwrap_or_default();
        self.said.contains(longest.trim_start_matches('r'))
    }

    fn line(&mut self, opening: &str, punchline: &str) -> String {
        let mut punchline = punchline.to_owned();
        for (slot, fillers) in jabs::SLOTS {
            let fillers: Vec<&str> = fillers.split(' ').collect();
            punchline = punchline.replace(slot, self.rng.choice(fillers).unwrap_or_default());
        }
        if let Some(initial) = punchline.get_mut(..1).filter(|_| opening.ends_with('!')) {
            initial.make_ascii_uppercase();
        }
        let accent = self.phrasebook.accent;
        let say = |word| {
            accent.iter().copied().find(|&(plain, _)| plain == word).map_or(word, |(_, own)| own)
        };
        opening.split(' ').chain(punchline.split(' ')).map(say).collect::<Vec<_>>().join(" ")
    }
}
