//! The ids and secrets that come with accounts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Hash;

/// Random, so it says nothing of its owner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct AccountId(String);

impl AccountId {
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(format!("a_{}", digits(bytes, 24)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Names one MCP client's leave to play as one fighter. It is no secret.
pub fn connection_id(bytes: [u8; 32]) -> String {
    format!("c_{}", digits(bytes, 24))
}

#[derive(Clone, Copy)]
pub enum SecretKind {
    /// Held by a signed-in browser.
    SignIn,
    /// The end of a claim link.
    Claim,
    /// Short enough to write down.
    Recovery,
}

impl SecretKind {
    /// `moderation::keys` refuses public text with any of these prefixes.
    fn prefix_and_digits(self) -> (&'static str, usize) {
        match self {
            Self::SignIn => ("pls", 64),
            Self::Claim => ("plc", 64),
            Self::Recovery => ("plr", 32),
        }
    }
}

/// Like a key, it has no `Debug`, `Display` or `Serialize`, and only its hash is stored.
pub struct Secret(String);

impl Secret {
    pub fn from_bytes(kind: SecretKind, bytes: [u8; 32]) -> Self {
        let (prefix, length) = kind.prefix_and_digits();
        Self(format!("{prefix}_{}", digits(bytes, length)))
    }

    /// Case, spaces and punctuation do not matter.
    pub fn parse(kind: SecretKind, text: &str) -> Option<Self> {
        let (prefix, length) = kind.prefix_and_digits();
        let mut letters =
            text.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase());
        let digits: String =
            letters.by_ref().take(prefix.len()).eq(prefix.chars()).then(|| letters.collect())?;
        (digits.len() == length).then(|| Self(format!("{prefix}_{digits}")))
    }

    pub fn hash(&self) -> Hash {
        Hash::of("account", &self.0)
    }

    /// For the one reply that shows it to its owner.
    pub fn reveal(self) -> String {
        self.0
    }
}

fn digits(bytes: [u8; 32], length: usize) -> String {
    let mut digits = const_hex::encode(bytes);
    digits.truncate(length);
    digits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::moderation::keys::contains_key;

    const KINDS: [SecretKind; 3] = [SecretKind::SignIn, SecretKind::Claim, SecretKind::Recovery];

    #[test]
    fn a_secret_is_the_same_however_it_was_typed_and_passes_for_no_other_kind() {
        for kind in KINDS {
            let secret = Secret::from_bytes(kind, [0xa7; 32]);
            let typed = format!(" \"{}\"\r\n", secret.0.to_uppercase().replace("A7A7", "A7A7 - "));
            let read = KINDS.map(|kind| Secret::parse(kind, &typed).map(|read| read.hash()));
            assert_eq!(Vec::from_iter(read.into_iter().flatten()), [secret.hash()]);
            assert!(contains_key(&format!("look: {}", secret.0)));
        }
    }
}
