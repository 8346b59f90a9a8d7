//! Text as it is typed, turned into comparable words. Knows no dictionary.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Three times a bar's limit: compatibility forms can expand, and work must stay bounded.
const MAX_FOLDED_CHARS: usize = 1200;

/// What stands before a word, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pause {
    None,
    Comma,
    Stop,
    Line,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub pause: Pause,
}

/// Lower case, with no accents, curly quotes, full-width forms or invisible characters, and `\n` between lines.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for c in text.chars().take(MAX_FOLDED_CHARS) {
        match c {
            '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => folded.push('\n'),
            '`' | '´' | '‘' | '’' | 'ʼ' | '′' => folded.push('\''),
            '“' | '”' | '„' => folded.push('"'),
            '\u{ad}'
            | '\u{61c}'
            | '\u{180e}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}' => {}
            '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}' => {}
            _ if c.is_ascii() => folded.push(c.to_ascii_lowercase()),
            // Through upper case, so that "ß" and "SS" meet.
            _ => folded.extend(
                (c.nfkd().flat_map(char::to_lowercase).flat_map(char::to_uppercase))
                    .flat_map(char::to_lowercase)
                    .filter(|&c| !is_combining_mark(c)),
            ),
        }
    }
    if let Some((end, _)) = folded.char_indices().nth(MAX_FOLDED_CHARS) {
        folded.truncate(end);
    }
    // A line break that was escaped twice on its way through JSON.
    folded.replace("\\r\\n", "\n").replace("\\n", "\n")
}

pub fn stems(text: &str) -> Vec<Stem> {
    tokens(&fold(text)).map(|token| Stem::of(token.text)).collect()
}

/// The words of folded text. In scripts written without spaces, each character is one.
pub fn tokens(folded: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = folded;
    let mut least = Pause::Line;
    std::iter::from_fn(move || {
        let (gap, from_word) = rest.split_at_checked(rest.find(char::is_alphanumeric)?)?;
        let first = from_word.chars().next()?;
        let ends_word = |c: char| c != '\'' && (!c.is_alphanumeric() || is_unspaced(c));
        let length = if is_unspaced(first) {
            first.len_utf8()
        } else {
            from_word.find(ends_word).unwrap_or(from_word.len())
        };
        let (word, after) = from_word.split_at_checked(length)?;
        rest = after;
        let pause = pause_of(gap).max(std::mem::replace(&mut least, Pause::None));
        Some(Token { text: word.trim_end_matches('\''), pause })
    })
}

/// Thai, kana and Chinese characters.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

fn pause_of(gap: &str) -> Pause {
    let pause = |c| match c {
        '\n' => Pause::Line,
        '/' | '|' if gap.len() > 1 => Pause::Line,
        '.' | '!' | '?' | ';' | '。' | '।' | '؟' => Pause::Stop,
        ',' | ':' | '(' | ')' | '"' | '—' | '–' | '、' | '،' | '/' => Pause::Comma,
        '-' if gap.len() > 1 => Pause::Comma,
        _ => Pause::None,
    };
    gap.chars().map(pause).max().unwrap_or(Pause::None)
}

/// Stands for a word in all its forms: "drips", "dripping", "drippin" and "driiip" share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stem(u64);

impl Stem {
    pub fn of(word: &str) -> Stem {
        fn without<'a>(word: &'a [u8], endings: &[&[u8]]) -> &'a [u8] {
            let has_vowel = |root: &[u8]| root.iter().any(|c| b"aeiouy".contains(c));
            let mut roots = endings.iter().filter_map(|ending| word.strip_suffix(*ending));
            roots.find(|root| root.len() >= 3 && has_vowel(root)).unwrap_or(word)
        }
        let mut root = without(word.as_bytes(), &[b"'s"]);
        if !root.ends_with(b"ss") {
            root = without(root, &[b"s"]);
        }
        root = without(root, &[b"ing", b"in", b"ied", b"iest", b"ier", b"ed", b"ie", b"y"]);
        // A short word keeps its "e", or "cape" would be "cap".
        if root.len() > 4 || root.ends_with(b"xe") {
            root = without(root, &[b"e"]);
        }
        let letters = root.chunk_by(|a, b| a == b).flat_map(|run| {
            let is_digraph = matches!(run, [b'e', b'e'] | [b'o', b'o']);
            run.iter().take(if is_digraph { 2 } else { 1 })
        });
        Stem(fnv_hash(letters))
    }

    /// Stands for this word followed by `next`.
    pub fn then(self, next: Stem) -> Stem {
        Stem(self.0.rotate_left(21) ^ next.0)
    }
}

fn fnv_hash<'a>(bytes: impl IntoIterator<Item = &'a u8>) -> u64 {
    let step = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, step)
}

/// Whether `word` is in a list written with a space between entries.
pub fn among(word: &str, list: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|entry| entry == word.as_bytes())
}
