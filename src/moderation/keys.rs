//! Finding fighter keys in public text, so that nobody can be talked into publishing one.

use super::likeness::{compatible, plain};

/// Of a key's 64 digits. A UUID has 32 and a git hash 40, and a date may stand beside either.
const MOST_OF_A_KEY: usize = 56;

/// Of a key, a claim link, a sign-in and a recovery code.
const PREFIXES: [&str; 4] = ["plk_", "plc_", "pls_", "plr_"];

/// Finds anyone's key or claim link: as it is issued, spaced out, in capitals, without its prefix, in pieces
/// among other words, or in base64.
pub fn contains_key(text: &str) -> bool {
    let lower = compatible(text).to_ascii_lowercase();
    let pieces: String = lower.split(|c: char| !c.is_alphanumeric()).filter(is_hex).collect();
    let is_token = |rest: &str| rest.bytes().take_while(u8::is_ascii_alphanumeric).count() >= 8;
    let squeezed: Vec<u8> = lower.bytes().filter(u8::is_ascii_alphanumeric).collect();
    PREFIXES.iter().any(|prefix| lower.split(prefix).skip(1).any(is_token))
        || squeezed.split(|c| !c.is_ascii_hexdigit()).any(looks_random)
        || looks_random(pieces.as_bytes())
        || ["cGxrX", "cGxjX"].iter().any(|prefix| text.contains(prefix))
}

/// Whether `text` gives away `length` characters of `secret` in a row: whole or spread among other
/// words, forwards or backwards, in digits or spelt out.
pub fn leaks_part_of(secret: &str, length: usize, text: &str) -> bool {
    const DIGITS: [&str; 10] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let plain = plain(text);
    let as_digit =
        |word| DIGITS.iter().position(|&digit| digit == word).and_then(|n| "0123456789".get(n..=n));
    let words = || {
        plain.split(|c: char| !c.is_ascii_alphanumeric()).map(|word| as_digit(word).unwrap_or(word))
    };
    let forwards =
        format!("{} {}", words().collect::<String>(), words().filter(is_hex).collect::<String>());
    let secret = secret.as_bytes();
    let runs = forwards.as_bytes().split(|c| !c.is_ascii_hexdigit());
    runs.flat_map(|run| run.windows(length)).any(|piece| {
        secret.windows(length).any(|ours| ours == piece || ours.iter().rev().eq(piece))
    })
}

fn is_hex(word: &&str) -> bool {
    word.bytes().all(|c| c.is_ascii_hexdigit())
}

/// Counting, or a long "aaaa", does not keep crossing from digits to letters.
fn looks_random(hex: &[u8]) -> bool {
    let stretches = hex.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    hex.len() >= MOST_OF_A_KEY && stretches.count() >= 8
}
