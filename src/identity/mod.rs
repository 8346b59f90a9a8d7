//! Who is calling: secrets and their hashes, and how a credential becomes a fighter.
//! No I/O, clock or randomness.

mod account;
mod caller;
mod keyring;
mod secrets;

pub use account::{AccountId, Secret, SecretKind, connection_id};
pub use caller::{Caller, Denial, Keyrings, Pass, Principal};
pub use keyring::{Keyring, Revocation};
pub use secrets::{CallerSecret, FighterKey, Hash, RegistrationCode, Session, digest};
