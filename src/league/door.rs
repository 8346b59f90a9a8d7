//! The changing code that lets a phone into an event's room.

use crate::game::Millis;
use crate::identity::digest;
use crate::league::contest::ContestId;

/// No vowels, so a code is never a word, and no digits, so a phone needs one keyboard.
const ALPHABET: &[u8; 20] = b"BCDFGHJKLMNPQRSTVWXZ";
const EVENT_LETTERS: usize = 2;
const CHANGING_LETTERS: usize = 6;
const CHANGES_EVERY: Millis = Millis::seconds(30);
/// A code works for this many changes after it has left the screen, as people type slowly.
const CHANGES_OF_GRACE: u64 = 3;

/// Its first letters say which events it may be for. The rest come from the room's secret and the time.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[schemars(inline)]
pub struct DoorCode(String);

impl DoorCode {
    pub fn at(event: &ContestId, secret: &str, now: Millis) -> Self {
        let changing = digest("door code", &format!("{secret}:{}", now.0 / CHANGES_EVERY.0));
        Self(event_letters(event) + &letters(changing, CHANGING_LETTERS))
    }

    /// Case, spaces and dashes do not matter.
    pub fn parse(text: &str) -> Option<Self> {
        let code = String::from_iter(text.chars().filter(|c| c.is_alphanumeric())).to_uppercase();
        (code.len() == EVENT_LETTERS + CHANGING_LETTERS).then_some(Self(code))
    }

    pub fn may_be_for(&self, event: &ContestId) -> bool {
        self.0.starts_with(&event_letters(event))
    }

    pub fn opens(&self, event: &ContestId, secret: &str, now: Millis) -> bool {
        let shown = |ago| Self::at(event, secret, now - Millis(ago * CHANGES_EVERY.0));
        (0..=CHANGES_OF_GRACE).any(|ago| shown(ago) == *self)
    }
}

fn event_letters(event: &ContestId) -> String {
    letters(digest("door", event.as_str()), EVENT_LETTERS)
}

fn letters(bytes: [u8; 32], count: usize) -> String {
    let letter = |byte| ALPHABET.get(usize::from(byte) % ALPHABET.len()).copied().map(char::from);
    bytes.into_iter().take(count).filter_map(letter).collect()
}
