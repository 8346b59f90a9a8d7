//! Who is calling: secrets and their hashes, and how a credential becomes a fighter.
//! No I/O, clock or randomness.

mod caller;
mod keyring;
mod secrets;

pub use caller::{Caller, Denial, Keyrings, Principal};
pub use keyring::{Keyring, Revocation};
pub use secrets::{CallerSecret, FighterKey, Hash, RegistrationCode, Session, digest};
