//! The credentials that an object remembers, and how they are taken back.

use serde::{Deserialize, Serialize};

use super::{Hash, Pass};
use crate::game::Millis;

/// The credentials that an object knows to be one fighter's, so that it need not ask the database.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keyring {
    key_epoch: u32,
    #[serde(default)]
    pass_epoch: u32,
    /// Newest first.
    #[serde(default)]
    remembered: Vec<Remembered>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Remembered {
    credential: Hash,
    is_pass: bool,
    until: Millis,
}

/// What a fighter's objects must stop trusting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Revocation {
    /// Every remembered pass, as one has ended. A `session` that is named also loses its notices.
    PassesBefore { epoch: u32, session: Option<Hash> },
    /// Every remembered credential. One from before this epoch is never learnt again.
    KeysBefore(u32),
    /// As `KeysBefore`, and the fighter leaves the queue and its match.
    Expelled(u32),
}

impl Keyring {
    const CAPACITY: usize = 6;
    /// So a revocation that never reached an object still takes hold.
    pub const REMEMBERS_FOR: Millis = Millis::hours(1);

    pub fn known(&self) -> impl Iterator<Item = &Hash> {
        self.remembered.iter().map(|it| &it.credential)
    }

    pub fn holds(&self, credential: &Hash, now: Millis) -> bool {
        self.remembered.iter().any(|it| it.credential == *credential && now < it.until)
    }

    /// Remembers a credential that the database has just vouched for. If its key has been replaced
    /// since, it is refused. If some pass has ended since, it serves this one call and is not kept.
    pub fn learn(
        &mut self,
        credential: &Hash,
        key_epoch: u32,
        pass: Option<Pass>,
        now: Millis,
    ) -> bool {
        if key_epoch < self.key_epoch {
            return false;
        }
        if key_epoch > self.key_epoch {
            self.revoke(&Revocation::KeysBefore(key_epoch));
        }
        let mut until = now + Self::REMEMBERS_FOR;
        if let Some(Pass { epoch, expires_at }) = pass {
            if epoch < self.pass_epoch {
                return true;
            }
            self.revoke(&Revocation::PassesBefore { epoch, session: None });
            until = until.min(expires_at.unwrap_or(until));
        }
        self.remembered.retain(|it| it.credential != *credential);
        let (credential, is_pass) = (credential.clone(), pass.is_some());
        self.remembered.insert(0, Remembered { credential, is_pass, until });
        self.remembered.truncate(Self::CAPACITY);
        true
    }

    pub fn revoke(&mut self, revocation: &Revocation) {
        match *revocation {
            Revocation::PassesBefore { epoch, .. } if epoch <= self.pass_epoch => {}
            Revocation::PassesBefore { epoch, .. } => {
                self.remembered.retain(|it| !it.is_pass);
                self.pass_epoch = epoch;
            }
            Revocation::KeysBefore(epoch) | Revocation::Expelled(epoch) => {
                self.remembered.clear();
                self.key_epoch = self.key_epoch.max(epoch);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOW: Millis = Millis(1_000);

    fn pass(epoch: u32) -> Option<Pass> {
        Some(Pass { epoch, expires_at: None })
    }

    #[test]
    fn a_late_message_about_an_old_key_does_not_bring_it_back() {
        let (old, mut keyring) = (Hash::of("key", "old"), Keyring::default());
        assert!(keyring.learn(&old, 0, None, NOW));
        keyring.revoke(&Revocation::KeysBefore(1));
        assert!(!keyring.learn(&old, 0, None, NOW));
        assert_eq!(keyring.known().count(), 0);
    }

    #[test]
    fn nor_does_one_about_an_ended_pass_and_the_key_stays() {
        let ([key, ended], mut keyring) =
            (["key", "pass"].map(|kind| Hash::of(kind, "")), Keyring::default());
        keyring.learn(&key, 0, None, NOW);
        keyring.learn(&ended, 0, pass(0), NOW);
        keyring.revoke(&Revocation::PassesBefore { epoch: 1, session: None });
        keyring.learn(&ended, 0, pass(0), NOW);
        assert_eq!(Vec::from_iter(keyring.known()), [&key]);
    }

    #[test]
    fn nothing_is_remembered_past_an_hour_or_its_own_end() {
        let ([key, token], mut keyring) =
            (["key", "token"].map(|kind| Hash::of(kind, "")), Keyring::default());
        keyring.learn(&key, 0, None, NOW);
        keyring.learn(&token, 0, Some(Pass { epoch: 0, expires_at: Some(Millis(5_000)) }), NOW);
        for (credential, end) in [(key, NOW + Keyring::REMEMBERS_FOR), (token, Millis(5_000))] {
            assert!(
                keyring.holds(&credential, end - Millis(1)) && !keyring.holds(&credential, end)
            );
        }
    }
}
