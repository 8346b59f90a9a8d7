//! The tables in `data/judge`, read in place. `pinchline-lab tables` writes them in the layout given here.

use std::sync::LazyLock;

use super::text::hash;

/// Each word's offset in `ENTRIES`.
static WORDS: LazyLock<Option<fst::Map<&[u8]>>> =
    LazyLock::new(|| fst::Map::new(include_bytes!("../../data/judge/words.fst").as_slice()).ok());
/// For each word, its `Traits`, then its pronunciations with `|` between them, then a newline.
static ENTRIES: &[u8] = include_bytes!("../../data/judge/entries.bin");
/// A square of `CLASSES`: how much likelier than chance one class follows another, in quarter bits.
static GRAMMAR: &[u8] = include_bytes!("../../data/judge/grammar.bin");
/// A Bloom filter of common word pairs.
static PAIRS: &[u8] = include_bytes!("../../data/judge/pairs.bin");

pub const CLASSES: usize = 96;
pub const PAIR_BITS: usize = 1 << 21;

/// A part of speech. Function words, which start at `FIRST_FUNCTION`, have one to a few words in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class(pub u8);

impl Class {
    pub const NAME: Class = Class(0);
    /// The start or end of a clause.
    pub const EDGE: Class = Class(1);
    pub const NOUN: Class = Class(2);
    pub const NOUN_OR_VERB: Class = Class(3);
    pub const PLURAL: Class = Class(4);
    pub const PLURAL_OR_VERB: Class = Class(5);
    pub const VERB: Class = Class(6);
    pub const VERB_OR_NOUN: Class = Class(7);
    pub const VERB_S: Class = Class(8);
    pub const PAST: Class = Class(9);
    pub const PARTICIPLE: Class = Class(10);
    pub const GERUND: Class = Class(11);
    pub const ADJECTIVE: Class = Class(12);
    pub const ADJECTIVE_OR_NOUN: Class = Class(13);
    pub const COMPARATIVE: Class = Class(14);
    pub const SUPERLATIVE: Class = Class(15);
    pub const ADVERB: Class = Class(16);
    pub const NUMBER: Class = Class(17);
    pub const APOSTROPHE_S: Class = Class(18);
    pub const FIRST_FUNCTION: Class = Class(19);

    pub fn is_noun(self) -> bool {
        (Class::NOUN..=Class::PLURAL_OR_VERB).contains(&self)
    }

    pub fn is_verb(self) -> bool {
        self == Class::NOUN_OR_VERB || (Class::PLURAL_OR_VERB..=Class::GERUND).contains(&self)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    /// The class that the word before meets, and the one that the word after meets: "you're" has two.
    pub opens: Class,
    pub closes: Class,
    /// From 0, the commonest 300 words, to 5, past the commonest 15,000.
    pub rarity: u8,
    pub flags: u8,
}

impl Traits {
    pub const PUT_DOWN: u8 = 1;
    pub const PRAISE: u8 = 2;
    /// Names something that can be pictured.
    pub const CONCRETE: u8 = 4;
    /// A concrete noun with no rude, demeaning or touchy sense.
    pub const HARMLESS: u8 = 8;
    /// Has an obscene or demeaning sense.
    pub const RUDE: u8 = 16;

    pub fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub fn is_function(self) -> bool {
        self.opens >= Class::FIRST_FUNCTION
    }

    pub fn to_bytes(self) -> [u8; 4] {
        [self.opens.0, self.closes.0, self.rarity, self.flags]
    }
}

/// A word's traits and its pronunciations, spelled as `sound` describes.
pub fn look_up(word: &str) -> Option<(Traits, &'static [u8])> {
    let offset = usize::try_from(WORDS.as_ref()?.get(word)?).ok()?;
    let (&[opens, closes, rarity, flags], rest) = ENTRIES.get(offset..)?.split_first_chunk()?;
    let traits = Traits { opens: Class(opens), closes: Class(closes), rarity, flags };
    Some((traits, rest.split(|&byte| byte == b'\n').next()?))
}

/// The whole dictionary, in alphabetical order.
pub fn words() -> Vec<(String, Traits)> {
    let words = WORDS.iter().flat_map(|map| map.stream().into_str_keys().unwrap_or_default());
    words.filter_map(|word| look_up(&word).map(|(traits, _)| (word, traits))).collect()
}

/// In quarter bits: above 0, `second` follows `first` more often than chance.
pub fn affinity(first: Class, second: Class) -> i32 {
    let cell = GRAMMAR.get(usize::from(first.0) * CLASSES + usize::from(second.0));
    cell.map_or(0, |byte| byte.cast_signed().into())
}

pub fn is_common_pair(first: &str, second: &str) -> bool {
    pair_bits(first, second).all(|bit| PAIRS.get(bit / 8).is_some_and(|b| b >> (bit % 8) & 1 == 1))
}

/// The bits of the filter that stand for this pair.
pub fn pair_bits(first: &str, second: &str) -> impl Iterator<Item = usize> + use<> {
    let hash = hash([first, " ", second].into_iter().flat_map(str::as_bytes));
    let (start, stride) = (hash >> 43, hash >> 11 | 1);
    (0..5).map(move |n| ((start + n * stride) % PAIR_BITS as u64) as usize)
}
