//! One word of a bar: how it sounds and what kind of word it is.

use super::lexicon::{Class, Traits};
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
    pub traits: Traits,
    pub sounds: Vec<Sound>,
    /// English, a number, or part of a name in this match.
    pub is_known: bool,
    /// Part of a fighter's name or the move's.
    pub is_name: bool,
    /// Part of the opponent's name.
    pub names_opponent: bool,
}

impl<'a> Word<'a> {
    pub fn read(Token { text, pause }: Token<'a>) -> Self {
        let (digits, ending) =
            text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let recognised = if !digits.is_empty() && ending.len() <= 2 {
            let traits =
                Traits { opens: Class::NUMBER, closes: Class::NUMBER, rarity: 1, flags: 0 };
            Some((traits, spelling::number(digits)))
        } else {
            spelling::recognise(text)
        };
        let is_known = recognised.is_some();
        let (traits, phones) =
            recognised.unwrap_or_else(|| (Traits::default(), spelling::sound_out(text)));
        let sounds = phones.split(|&phone| phone == b'|').map(Sound::read).collect();
        Word {
            text,
            pause,
            stem: Stem::of(text),
            traits,
            sounds,
            is_known,
            is_name: false,
            names_opponent: false,
        }
    }

    pub fn is_content(&self) -> bool {
        !self.traits.is_function()
    }

    /// Says something that the commonest thousand words could not.
    pub fn is_specific(&self) -> bool {
        self.is_content() && self.is_known && self.traits.rarity >= 2
    }

    pub fn is(&self, list: &str) -> bool {
        among(self.text, list)
    }

    pub fn is_second_person(&self) -> bool {
        self.text.starts_with(['y', 'u', 't'])
            && self.is("you your you're you'll you'd you've yours yourself youre ya yer ye y'all yall u ur thou thee thy thine")
    }

    pub fn is_first_person(&self) -> bool {
        self.text.starts_with(['i', 'm'])
            && self.is("i i'm i'll i'd i've im ive imma i'ma me my mine myself")
    }

    pub fn is_negation(&self) -> bool {
        self.text.ends_with("n't")
            || self.is("no not never cannot cant dont aint without hardly barely nor none")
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
