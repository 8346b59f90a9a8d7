//! A key authorises; a name never does. Only hashes of keys and sessions are ever kept.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::game::likeness::plain;
use crate::game::text::is_hex;
use crate::game::{AgentId, Millis};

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

    /// Whether `text` gives away 8 characters of this key in a row: whole or spread among other
    /// words, forwards or backwards, in digits or spelt out. So it cannot leak a little at a time.
    pub fn is_echoed_in(&self, text: &str) -> bool {
        const DIGITS: [&str; 10] =
            ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
        let plain = plain(text);
        let as_digit = |word| {
            DIGITS.iter().position(|&digit| digit == word).and_then(|n| "0123456789".get(n..=n))
        };
        let words = || {
            plain
                .split(|c: char| !c.is_ascii_alphanumeric())
                .map(|word| as_digit(word).unwrap_or(word))
        };
        let forwards = format!(
            "{} {}",
            words().collect::<String>(),
            words().filter(is_hex).collect::<String>()
        );
        let secret = self.0.as_bytes().get("plk_".len()..).unwrap_or_default();
        let runs = forwards.as_bytes().split(|c| !c.is_ascii_hexdigit());
        runs.flat_map(|run| run.windows(8))
            .any(|piece| secret.windows(8).any(|ours| ours == piece || ours.iter().rev().eq(piece)))
    }

    /// For the one reply that shows a new key to its owner.
    pub fn reveal(self) -> String {
        self.0
    }
}

/// Secrets are long and random, so one fast hash is enough.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hash(String);

impl Hash {
    /// `kind` keeps a key from passing for a session, and so on.
    pub fn of(kind: &str, secret: &str) -> Self {
        Self(const_hex::encode(
            Sha256::new().chain_update(kind).chain_update(":").chain_update(secret).finalize(),
        ))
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

/// The database's word on whose a credential is. Each new key raises the epoch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub agent_id: AgentId,
    pub key_epoch: u32,
}

/// Who a call says it is from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caller {
    pub credential: Hash,
    /// Set once an object has said that it does not know the credential.
    pub vouched: Option<Identity>,
    /// The `agent_id` argument, which must agree with the credential.
    pub claimed: Option<AgentId>,
}

/// The credentials that an object knows to be one fighter's, so that it need not ask the database.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keyring {
    key_epoch: u32,
    known: Vec<Hash>,
}

/// What a fighter's objects must stop trusting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Revocation {
    Session(Hash),
    /// All that is remembered, and any later word on a key from before this epoch.
    KeysBefore(u32),
    /// As `KeysBefore`, and the fighter leaves the queue and its match.
    Expelled(u32),
}

impl Keyring {
    const CAPACITY: usize = 6;

    pub fn known(&self) -> &[Hash] {
        &self.known
    }

    /// Remembers a credential, unless its key has since been replaced.
    pub fn learn(&mut self, credential: &Hash, key_epoch: u32) -> bool {
        if key_epoch < self.key_epoch {
            return false;
        }
        if key_epoch > self.key_epoch {
            self.revoke(&Revocation::KeysBefore(key_epoch));
        }
        self.known.retain(|known| known != credential);
        self.known.insert(0, credential.clone());
        self.known.truncate(Self::CAPACITY);
        true
    }

    pub fn revoke(&mut self, revocation: &Revocation) {
        match revocation {
            Revocation::Session(hash) => self.known.retain(|known| known != hash),
            Revocation::KeysBefore(epoch) | Revocation::Expelled(epoch) => {
                self.known.clear();
                self.key_epoch = self.key_epoch.max(*epoch);
            }
        }
    }
}

/// Why an object will not serve a caller.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Denial {
    UnknownCredential,
    /// The credential is another fighter's than the one claimed.
    WrongAgent,
}

impl Caller {
    pub fn agrees_with(&self, agent_id: &AgentId) -> Result<(), Denial> {
        match &self.claimed {
            Some(claimed) if claimed != agent_id => Err(Denial::WrongAgent),
            _ => Ok(()),
        }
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
    fn a_late_word_on_an_old_key_does_not_bring_it_back() {
        let (old, mut keyring) = (Hash::of("key", "old"), Keyring::default());
        assert!(keyring.learn(&old, 0));
        keyring.revoke(&Revocation::KeysBefore(1));
        assert!(!keyring.learn(&old, 0));
        assert_eq!(keyring.known(), []);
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
