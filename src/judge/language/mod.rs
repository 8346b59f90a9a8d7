//! From typed text to words that have a sound. The rest of the judge works on these.

mod bar;
pub mod lexicon;
pub(super) mod sound;
mod spelling;
pub mod text;
mod word;

pub(super) use bar::{Bar, syllables};
pub(super) use word::Word;
