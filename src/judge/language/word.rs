//! One word of a bar: how it sounds, and how common it is.

use super::lexicon::Usage;
use super::sound::{self, Rhyme, Sound, Syllable};
use super::spelling;
use super::text::{Pause, Stem, Token, among};

/// Reasons quote words, and must stay short whatever was typed.
const MAX_QUOTED_CHARS: usize = 16;

#[derive(Clone, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub pause: Pause,
    pub stem: Stem,
    pub usage: Usage,
    pub sounds: Vec<Sound>,
    /// English, a number, or part of a name in this match.
    pub is_known: bool,
    /// Part of the opponent's name.
    pub names_opponent: bool,
}

impl<'a> Word<'a> {
    pub fn read(Token { text, pause }: Token<'a>) -> Self {
        let (digits, ending) =
            text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let recognised = if !digits.is_empty() && ending.len() <= 2 {
            Some((Usage::Common, spelling::number(digits)))
        } else {
            spelling::recognise(text)
        };
        let is_known = recognised.is_some();
        let (usage, phones) =
            recognised.unwrap_or_else(|| (Usage::Uncommon, spelling::sound_out(text)));
        let sounds = phones.split(|&phone| phone == b'|').map(Sound::read).collect();
        Word { text, pause, stem: Stem::of(text), usage, sounds, is_known, names_opponent: false }
    }

    pub fn is_content(&self) -> bool {
        self.usage != Usage::Function
    }

    pub fn is(&self, list: &str) -> bool {
        among(self.text, list)
    }

    /// In its commonest pronunciation.
    pub fn syllables(&self) -> &[Syllable] {
        self.sounds.first().map_or(&[], |sound| &sound.0)
    }

    /// A word never rhymes with itself.
    pub fn rhyme(&self, other: &Word) -> Option<Rhyme> {
        if self.stem == other.stem { None } else { sound::rhyme(&self.sounds, &other.sounds) }
    }

    pub fn quoted(&self) -> String {
        format!("'{}'", self.text.chars().take(MAX_QUOTED_CHARS).collect::<String>())
    }
}
