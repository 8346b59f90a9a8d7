//! What a bar means, as heard by a small language model. `training/` makes the model.

mod model;
mod passage;

use serde::Serialize;

pub use model::{Model, ModelError};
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

/// The model, or something quicker in a simulation of thousands of matches.
pub trait Reader {
    /// Both texts are as in `Passages`.
    fn read(&self, context: &str, bar: &str) -> Result<Reading, ModelError>;
}
