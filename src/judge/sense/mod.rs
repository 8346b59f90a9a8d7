//! What a bar means, as heard by a small language model. `training/` makes the model.

#[cfg(not(target_arch = "wasm32"))]
mod model;
mod passage;

use serde::Serialize;

#[cfg(not(target_arch = "wasm32"))]
pub use model::Model;
pub use passage::Passages;

/// What the model makes of a bar. `training/labels.md` defines each scale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Reading {
    /// How good a reply it is, from 0 to 10. The rest run from 0 to 3.
    pub rating: f32,
    pub sense: f32,
    pub attack: f32,
    pub fresh: f32,
    pub answer: f32,
    /// How well it acts out the signature move, when that is the context.
    pub performs: f32,
}

impl Reading {
    pub fn from_output(numbers: &[f32]) -> Result<Self, ModelError> {
        let &[rating, sense, attack, fresh, answer, performs] = numbers else {
            return Err(ModelError("it does not give six numbers".into()));
        };
        Ok(Self { rating, sense, attack, fresh, answer, performs })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the judge's model: {0}")]
pub struct ModelError(pub String);

/// The model, or something quicker in a simulation of thousands of matches.
pub trait Reader {
    /// Both texts are as in `Passages`.
    fn read(&self, context: &str, bar: &str) -> Result<Reading, ModelError>;
}
