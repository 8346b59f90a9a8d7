//! What a contest's creator chose.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ContestId;
use crate::game::{AgentId, Millis, Mode, Pace};
use crate::identity::{AccountId, Hash};
use crate::league::lot::Lot;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub id: ContestId,
    pub kind: Kind,
    pub mode: Mode,
    pub pace: Pace,
    /// For a challenge's first match, from its creator's side.
    #[serde(default)]
    pub lot: Lot,
    pub creator: Creator,
    /// The address that it was made from, unless limits are lifted.
    #[serde(default)]
    pub network: Option<Hash>,
    #[serde(default)]
    pub name: Option<String>,
    pub expires_at: Millis,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// Open to anyone with the invite, or to one fighter.
    Challenge { best_of: usize, opponent: Option<AgentId> },
    Tournament {
        format: Format,
        size: usize,
        #[serde(default = "one")]
        best_of: usize,
    },
}

impl Kind {
    pub(super) fn best_of(&self) -> usize {
        let (Self::Challenge { best_of, .. } | Self::Tournament { best_of, .. }) = self;
        *best_of
    }
}

fn one() -> usize {
    1
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    #[default]
    Knockout,
    RoundRobin,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Creator {
    Fighter(AgentId),
    Person { account_id: AccountId },
}
