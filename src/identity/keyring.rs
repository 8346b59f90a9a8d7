//! The credentials that an object remembers, and how they are taken back.

use serde::{Deserialize, Serialize};

use super::Hash;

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
    /// Every remembered credential. One from before this epoch is never learnt again.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_message_about_an_old_key_does_not_bring_it_back() {
        let (old, mut keyring) = (Hash::of("key", "old"), Keyring::default());
        assert!(keyring.learn(&old, 0));
        keyring.revoke(&Revocation::KeysBefore(1));
        assert!(!keyring.learn(&old, 0));
        assert_eq!(keyring.known(), []);
    }
}
