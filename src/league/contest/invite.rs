//! A contest's public id, and the secrets that let a fighter in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::game::letters;
use crate::identity::Hash;

const PREFIX: &str = "inv_";
/// The random hex digits that end a personal invite, and the fewest that a guest's secret has.
const SECRET_DIGITS: usize = 20;

/// The Lobby keeps only those of a hosted tournament, whose host must be able to show them again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Invite(String);

/// A contest's public name. It comes from the invite, and does not give the invite away.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct ContestId(String);

impl Invite {
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(format!("{PREFIX}{}", const_hex::encode(bytes.get(..14).unwrap_or_default())))
    }

    /// 60 bits, which people can copy from a projector.
    pub fn short([a, b, c, d, e, f, g, h, ..]: [u8; 32]) -> Self {
        let bits = u64::from_le_bytes([a, b, c, d, e, f, g, h]);
        Self(PREFIX.chars().chain(letters(bits, 12)).collect())
    }

    /// For one guest. It names its contest, and does not give the shared invite away.
    pub fn personal(id: &ContestId, bytes: [u8; 32]) -> Self {
        let secret = const_hex::encode(bytes.get(..SECRET_DIGITS / 2).unwrap_or_default());
        Self(format!("{PREFIX}{}_{secret}", id.0))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let invite = text.trim().to_ascii_lowercase();
        invite.starts_with(PREFIX).then_some(Self(invite))
    }

    pub fn is_personal(&self) -> bool {
        self.named_contest().is_some()
    }

    /// A host sees every personal invite, so a guest may add a secret of its own to the end.
    /// Gives the invite as the host sees it, and the hash of that secret.
    pub fn split_secret(&self) -> (Self, Option<Hash>) {
        let end = self.0.rfind('_').unwrap_or_default() + 1 + SECRET_DIGITS;
        match self.0.split_at_checked(end).filter(|_| self.is_personal()) {
            Some((invite, secret)) if secret.len() >= SECRET_DIGITS => {
                (Self(invite.into()), Some(Hash::of("guest's secret", secret)))
            }
            _ => (self.clone(), None),
        }
    }

    pub fn contest_id(&self) -> ContestId {
        self.named_contest().unwrap_or_else(|| {
            let hash = Hash::of("invite", &self.0);
            ContestId("t_".chars().chain(hash.as_str().chars().take(20)).collect())
        })
    }

    /// What follows `/j/` in the address of its join page.
    pub fn code(&self) -> &str {
        self.0.strip_prefix(PREFIX).unwrap_or_default()
    }

    pub fn reveal(self) -> String {
        self.0
    }

    fn named_contest(&self) -> Option<ContestId> {
        ContestId::exactly(self.code().rsplit_once('_')?.0)
    }
}

impl ContestId {
    /// Takes the id itself, or an invite.
    pub fn parse(text: &str) -> Option<Self> {
        Self::exactly(&text.trim().to_ascii_lowercase())
            .or_else(|| Invite::parse(text).map(|invite| invite.contest_id()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn exactly(id: &str) -> Option<Self> {
        let digits = id.strip_prefix("t_")?;
        (digits.len() == 20 && const_hex::decode(digits).is_ok()).then(|| Self(id.into()))
    }
}
