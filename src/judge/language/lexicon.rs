//! The pronouncing dictionary in `data/judge`. `pinchline-lab tables` writes it.

use std::sync::LazyLock;

use include_flate::flate;

/// Each word's offset in `ENTRIES`.
static WORDS: LazyLock<Option<fst::Map<&[u8]>>> = LazyLock::new(|| {
    fst::Map::new(include_bytes!("../../../data/judge/words.fst").as_slice()).ok()
});
flate! {
    /// For each word: its `Usage`, then its pronunciations with `|` between them, then a newline.
    /// Compressed, as a cold start takes longer with every byte.
    static ENTRIES: [u8] from "data/judge/entries.bin"
}

/// The discriminant is the byte that stands for it in `ENTRIES`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Usage {
    /// A word that only holds a sentence together, such as "the" or "you're".
    Function = b'f',
    /// One of the 2,500 commonest words.
    Common = b'g',
    Uncommon = b'h',
}

/// A word's usage and its pronunciations, spelled as `sound` describes.
pub fn look_up(word: &str) -> Option<(Usage, &'static [u8])> {
    let offset = usize::try_from(WORDS.as_ref()?.get(word)?).ok()?;
    let (&byte, rest) = ENTRIES.get(offset..)?.split_first()?;
    let usage = [Usage::Function, Usage::Common, Usage::Uncommon];
    let usage = usage.into_iter().find(|&usage| usage as u8 == byte)?;
    Some((usage, rest.split(|&byte| byte == b'\n').next()?))
}

/// The whole dictionary, in alphabetical order.
pub fn words() -> Vec<(String, Usage)> {
    let words = WORDS.iter().flat_map(|map| map.stream().into_str_keys().unwrap_or_default());
    words.filter_map(|word| look_up(&word).map(|(usage, _)| (word, usage))).collect()
}
