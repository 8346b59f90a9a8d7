//! Blocked words and phrases. Only whole words match, so Scunthorpe may play.

use std::collections::BTreeMap;
use std::str::Chars;
use std::sync::LazyLock;

use super::likeness::{is_unspaced, plain};

/// A slur that is also an ordinary word, as in "a chink in your armour", is not on this list.
pub static SLURS: LazyLock<Blocklist> =
    LazyLock::new(|| Blocklist::parse(include_str!("../../data/slurs.txt")));

/// What a digit or a sign may stand for inside a word.
const STAND_INS: [(char, &str); 9] = [
    ('0', "o"),
    ('1', "il"),
    ('3', "e"),
    ('4', "a"),
    ('5', "s"),
    ('7', "t"),
    ('@', "a"),
    ('$', "s"),
    ('!', "i"),
];

/// The entries, by their first letter. Every bar is searched, so each word is tried against few.
pub struct Blocklist<'a>(BTreeMap<char, Vec<Entry<'a>>>);

struct Entry<'a> {
    written: &'a str,
    words: Vec<String>,
}

impl<'a> Blocklist<'a> {
    /// Entries are parted by commas or line ends. A JSON list reads the same.
    pub fn parse(list: &'a str) -> Self {
        let mut entries = BTreeMap::<_, Vec<_>>::new();
        for written in list.split([',', '\n']) {
            let written = written.trim_matches([' ', '\r', '\t', '"', '[', ']']);
            let words = words(&plain(&written.to_lowercase()));
            if let Some(initial) = words.first().and_then(|word| word.chars().next()) {
                entries.entry(initial).or_default().push(Entry { written, words });
            }
        }
        Self(entries)
    }

    /// An entry that `text` has.
    pub fn find_in(&self, text: &str) -> Option<&'a str> {
        // A capital may look like another letter than its lower case does: Ν is N, but ν is v.
        let mut spellings =
            vec![plain(&text.to_lowercase()), plain(text), plain(&split_handles(text))];
        spellings.dedup();
        let mut readings = spellings.iter().flat_map(|plain| [words(plain), rejoined(plain)]);
        readings.find_map(|words| {
            (0..words.len()).find_map(|start| self.entry_at_start_of(words.get(start..)?))
        })
    }

    fn entry_at_start_of(&self, words: &[String]) -> Option<&'a str> {
        let initial = words.first()?.chars().next()?;
        let letters = [initial].into_iter().chain(stands_for(initial).chars());
        let is_there = |entry: &&Entry| {
            entry.words.len() <= words.len()
                && words.iter().zip(&entry.words).all(|(word, blocked)| spells(word, blocked))
        };
        Some(letters.filter_map(|letter| self.0.get(&letter)).flatten().find(is_there)?.written)
    }
}

fn stands_for(sign: char) -> &'static str {
    STAND_INS.iter().find(|(known, _)| *known == sign).map_or("", |(_, letters)| letters)
}

/// Names run words together: "BigKelp99" is "Big Kelp".
fn split_handles(text: &str) -> String {
    let mut split = String::with_capacity(text.len());
    for handle in text.split_inclusive(' ') {
        for c in handle.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ').chars() {
            if c.is_uppercase() && split.ends_with(char::is_lowercase) {
                split.push(' ');
            }
            split.push(c);
        }
        if handle.ends_with(' ') {
            split.push(' ');
        }
    }
    split
}

/// In scripts that are written without spaces, each character is a word.
fn words(plain: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(plain.len());
    for c in plain.chars() {
        if is_unspaced(c) { spaced.extend([' ', c, ' ']) } else { spaced.push(c) }
    }
    spaced
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(Into::into)
        .collect()
}

/// The words with their tricks undone: "k.e-lp" and "k e l p" are "kelp". Whole words are never
/// joined, nor are the halves of "he'll".
fn rejoined(plain: &str) -> Vec<String> {
    let is_letter = |c: char| c.is_alphanumeric() || "@$".contains(c);
    let undot = |chunk: &str| -> String {
        let inner = chunk.trim_matches(|c| !is_letter(c));
        inner.chars().filter(|&c| is_letter(c) || "!'".contains(c)).collect()
    };
    let words: Vec<_> = plain.split(' ').map(undot).filter(|word| !word.is_empty()).collect();
    let is_single = |word: &String| word.chars().count() == 1;
    let runs = words.chunk_by(|first, second| is_single(first) && is_single(second));
    runs.flat_map(|run| match run {
        [article, rest @ ..] if rest.len() > 2 && matches!(article.as_str(), "a" | "i") => {
            vec![run.concat(), rest.concat()]
        }
        _ => vec![run.concat()],
    })
    .collect()
}

fn spells(word: &str, blocked: &str) -> bool {
    let may_stand_in = word.chars().any(char::is_alphabetic);
    let reads_as =
        |c: char, letter: char| c == letter || (may_stand_in && stands_for(c).contains(letter));
    reads(word.chars(), blocked, &reads_as)
}

/// A letter may be drawn out to three or more: two would make "good" of "god". It may also stop
/// short, as the i of "ki11" must.
fn reads(written: Chars, blocked: &str, reads_as: &impl Fn(char, char) -> bool) -> bool {
    let Some(letter) = blocked.chars().next() else { return written.as_str().is_empty() };
    let rest = blocked.trim_start_matches(letter);
    let times = (blocked.len() - rest.len()) / letter.len_utf8();
    let found = written.clone().take_while(|&c| reads_as(c, letter)).count();
    let goes_on_after = |count: usize| {
        let mut written = written.clone();
        written.nth(count - 1);
        reads(written, rest, reads_as)
    };
    (found >= times && goes_on_after(times)) || (found > times.max(2) && goes_on_after(found))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIST: &str = "Hell, ass,god ,penis\nbum,, sea slug, хуй, 笨蛋";

    #[test]
    fn a_word_is_found_through_its_disguises() {
        for (entry, texts) in [
            (
                "Hell",
                &[
                    "HELL!",
                    "go to\nhéll",
                    "hеll",
                    "ʜᴇʟʟ",
                    "𝐡𝐞𝐥𝐥",
                    "he\u{200b}ll",
                    "hell's bells",
                    "hell-bent",
                    "🦀hell🦀",
                ][..],
            ),
            (
                "Hell",
                &[
                    "h e l l",
                    "what a h e l l",
                    "h.e.l.l.",
                    "he-ll",
                    "h - e - l - l",
                    "h3ll",
                    "he11",
                    "heeeell",
                ],
            ),
            ("Hell", &["BigHell", "xXxHellXx", "hell99", "the HellRaiser 7"]),
            ("ass", &["a$$", "(@ss)", "a s s", "asssss"]),
            ("sea slug", &["you Sea  Slug", "sea-slug"]),
            ("хуй", &["ХУЙ"]),
            ("笨蛋", &["你是笨蛋吗"]),
        ] {
            for text in texts {
                assert_eq!(Blocklist::parse(LIST).find_in(text), Some(entry), "{text}");
            }
        }
    }

    #[test]
    fn honest_words_that_hold_or_border_one_pass() {
        for text in [
            "hello, shell",
            "he'll",
            "he’ll",
            "first-class bass assassin",
            "as good as gold",
            "as s",
            "455",
            "MiChelle99",
            "my pen is mighty",
            "s h e l l",
            "burn",
            "a slug at sea",
            "go do it",
            "笨 or 蛋",
        ] {
            assert_eq!(Blocklist::parse(LIST).find_in(text), None, "{text}");
        }
    }

    #[test]
    fn a_sign_that_could_be_either_of_two_letters_is_tried_as_both() {
        let list = Blocklist::parse("kill");
        for text in ["ki11", "k111", "k1ll", "kiiill"] {
            assert_eq!(list.find_in(text), Some("kill"), "{text}");
        }
        assert_eq!(list.find_in("ki1 kiill"), None);
    }
}
