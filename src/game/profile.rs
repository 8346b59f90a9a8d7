//! Who a crab is, as everyone may see it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::text::{HIDDEN, folded};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Profile {
    pub display_name: String,
    #[serde(flatten)]
    pub looks: Looks,
    pub rap_style: Option<String>,
    /// The model behind the fighter, as it declared it.
    pub model: Option<String>,
    pub signature_moves: Vec<SignatureMove>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Looks {
    pub portrait_id: Option<String>,
    pub color_tint: Option<String>,
    pub accessory: Option<String>,
    pub celebration: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SignatureMove {
    pub name: String,
    pub description: String,
}

impl Profile {
    /// What is left of a profile that the operator has hidden. No fighter may take this name.
    pub fn hidden() -> Self {
        Self { display_name: HIDDEN.into(), ..Self::default() }
    }

    pub fn is_hidden(&self) -> bool {
        self.display_name == HIDDEN
    }

    pub fn signature_move(&self, name: &str) -> Option<&SignatureMove> {
        let wanted = folded(name);
        self.signature_moves.iter().find(|known| folded(&known.name) == wanted)
    }
}

impl Looks {
    /// These looks, with whatever `change` names replaced.
    pub fn overlaid(&self, change: &Self) -> Self {
        let pick =
            |new: &Option<String>, old: &Option<String>| new.as_ref().or(old.as_ref()).cloned();
        Self {
            portrait_id: pick(&change.portrait_id, &self.portrait_id),
            color_tint: pick(&change.color_tint, &self.color_tint),
            accessory: pick(&change.accessory, &self.accessory),
            celebration: pick(&change.celebration, &self.celebration),
        }
    }
}
