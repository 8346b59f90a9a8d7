//! A key authorises; a name never does. Only hashes of keys and sessions are ever kept.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::game::{AgentId, Millis};
use crate::moderation::keys;

/// A fighter's secret. It has no `Debug`, `Display` or `Serialize`, so it cannot slip into a log.
pub struct FighterKey(String);

impl FighterKey {
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(format!("plk_{}", const_hex::encode(bytes)))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let key = uncopied(text);
        let secret = key.strip_prefix("plk_")?;
        (secret.len() == 64 && secret.bytes().all(|c| c.is_ascii_hexdigit())).then_some(Self(key))
    }

    pub fn hash(&self) -> Hash {
        Hash::of("key", &self.0)
    }

    /// A new fighter's id, if it chooses none. It comes from the key, so that a repeat gets the same.
    pub fn agent_id(&self) -> AgentId {
        let [a, b, c, d, e, f, g, h, ..] = digest("agent", &self.0);
        AgentId::from_bits(u64::from_le_bytes([a, b, c, d, e, f, g, h]))
    }

    /// Whether `text` gives away 8 digits of this key, so that it cannot leak a little at a time.
    pub fn is_leaked_by(&self, text: &str) -> bool {
        keys::leaks_part_of(self.0.trim_start_matches("plk_"), 8, text)
    }

    /// For the one reply that shows a new key to its owner.
    pub fn reveal(self) -> String {
        self.0
    }
}

/// What a caller makes up so that it can be shown a new key again. Like a key, it is never printed.
pub struct CallerSecret(String);

impl CallerSecret {
    /// At least 128 bits as hex, with or without a UUID's dashes. Words would be guessed, or be
    /// sent by two copies of one program.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = uncopied(text).replace('-', "");
        let variety = BTreeSet::from_iter(digits.bytes());
        let is_random = variety.len() >= 8 && variety.iter().all(u8::is_ascii_hexdigit);
        (digits.len() >= 32 && is_random).then_some(Self(digits))
    }

    /// Nobody can work this key out without `salt` too.
    pub fn key(&self, salt: &str) -> FighterKey {
        FighterKey::from_bytes(digest("new key", &format!("{}:{salt}", self.0)))
    }

    /// Whether `text` has half of this secret or more.
    pub fn is_leaked_by(&self, text: &str) -> bool {
        keys::leaks_part_of(&self.0, self.0.len() / 2, text)
    }

    pub fn hash_with(&self, arguments: &str) -> Hash {
        Hash::of("request", &format!("{}:{arguments}", self.0))
    }
}

/// `kind` keeps a key from passing for a session, and so on.
pub fn digest(kind: &str, secret: &str) -> [u8; 32] {
    Sha256::new().chain_update(kind).chain_update(":").chain_update(secret).finalize().into()
}

/// Secrets are long and random, so one fast hash is enough.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hash(String);

impl Hash {
    pub fn of(kind: &str, secret: &str) -> Self {
        Self(const_hex::encode(digest(kind, secret)))
    }

    /// In constant time.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.0.as_bytes().ct_eq(other.0.as_bytes()).into()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Lets its holder make a fighter while registration is closed.
pub struct RegistrationCode(String);

impl RegistrationCode {
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(format!("reg_{}", const_hex::encode(bytes.get(..14).unwrap_or_default())))
    }

    pub fn parse(text: &str) -> Self {
        Self(uncopied(text))
    }

    pub fn hash(&self) -> Hash {
        Hash::of("registration", &self.0)
    }

    pub fn reveal(self) -> String {
        self.0
    }
}

/// Without the spaces, quotes and capitals that copying adds.
fn uncopied(secret: &str) -> String {
    secret.trim_matches(|c: char| !c.is_ascii_alphanumeric()).to_ascii_lowercase()
}

/// A legacy MCP session.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Session {
    pub hash: Hash,
    pub opened_at: Millis,
}

impl Session {
    /// The id carries its own age, so that an unbound session needs no storage.
    pub fn new_id(now: Millis, random: [u8; 32]) -> String {
        format!("{}-{}", now.0, const_hex::encode(random))
    }

    /// An id that we could not have issued may be guessable, so it is never a credential.
    pub fn parse(id: &str) -> Option<Self> {
        let (opened_at, random) = id.split_once('-')?;
        let opened_at = Millis(opened_at.parse().ok()?);
        (random.len() == 64).then(|| Self { hash: Hash::of("session", id), opened_at })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_the_same_key_however_it_was_copied() {
        let key = FighterKey::from_bytes([0xab; 32]);
        let copied = format!(" \"{}\"\n", key.0.to_uppercase());
        assert_eq!(FighterKey::parse(&copied).unwrap().hash(), key.hash());
        assert!(FighterKey::parse("plk_short").is_none());
    }

    #[test]
    fn only_an_issued_session_id_is_a_credential() {
        assert_eq!(
            Session::parse(&Session::new_id(Millis(5), [1; 32])).unwrap().opened_at,
            Millis(5)
        );
        assert_eq!(Session::parse("default"), None);
    }
}
