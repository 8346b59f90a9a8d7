//! The public names of fighters and matches.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Lower case, with no `i`, `l`, `o` or `u`: easy to copy and never a rude word.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

pub fn letters(bits: u64, count: u32) -> impl Iterator<Item = char> {
    (0..count).filter_map(move |place| {
        ALPHABET.get((bits >> (5 * place)) as usize % 32).copied().map(char::from)
    })
}

/// `prefix`, ten random letters and two check letters.
fn checked_id(prefix: &str, bits: u64) -> String {
    let body: String = prefix.chars().chain(letters(bits, 10)).collect();
    let check = check_letters(&body);
    body + &check
}

/// Whether `checked_id` could have made this. A mistyped id is refused without a look-up.
fn is_checked_id(prefix: &str, id: &str) -> bool {
    id.starts_with(prefix)
        && id
            .split_at_checked(prefix.len() + 10)
            .is_some_and(|(body, check)| check_letters(body) == check)
}

fn check_letters(body: &str) -> String {
    let sum = body.bytes().fold(7, |sum, byte| (sum * 101 + u64::from(byte)) % 1021);
    letters(sum, 2).collect()
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct MatchId(String);

impl MatchId {
    pub fn from_bits(bits: u64) -> Self {
        Self(checked_id("m_", bits))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let id = text.trim().to_ascii_lowercase();
        is_checked_id("m_", &id).then_some(Self(id))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct AgentId(String);

impl AgentId {
    pub const RULE: &str = "3 to 40 letters, digits, '-' or '_'";
    const HOUSE_PREFIX: &str = "house-";

    pub fn from_bits(bits: u64) -> Self {
        Self("crab-".chars().chain(letters(bits, 10)).collect())
    }

    pub fn of_house(slug: &str) -> Self {
        Self(format!("{}{slug}", Self::HOUSE_PREFIX))
    }

    /// Case and outer spaces do not matter. A key sent in the wrong field is never an id.
    pub fn parse(text: &str) -> Option<Self> {
        let id = text.trim().to_ascii_lowercase();
        let is_slug = id.bytes().all(|c| c.is_ascii_alphanumeric() || b"-_".contains(&c));
        (is_slug && (3..=40).contains(&id.len()) && !id.contains("plk_")).then_some(Self(id))
    }

    pub fn house_slug(&self) -> Option<&str> {
        self.0.strip_prefix(Self::HOUSE_PREFIX)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for AgentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_id_survives_case_and_spaces_but_not_a_typo() {
        let id = MatchId::from_bits(0x1234_5678_9abc_def0);
        assert_eq!(MatchId::parse(&format!(" {} ", id.0.to_uppercase())), Some(id.clone()));
        for place in 2..id.0.len() {
            let mut typo = id.0.clone().into_bytes();
            typo[place] = if typo[place] == b'x' { b'y' } else { b'x' };
            assert_eq!(MatchId::parse(std::str::from_utf8(&typo).unwrap()), None);
        }
        assert_eq!(MatchId::parse("m_🦀🦀🦀"), None);
    }
}
