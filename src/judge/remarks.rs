//! What a reason says about a bar's meaning. The model can be wrong, so a remark is made only at
//! readings where the labels of `training/validation.jsonl` nearly always bear it out.

use std::ops::{Range, RangeInclusive};

use serde::Deserialize;

use super::sense::Reading;

/// A scale of `training/labels.md`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    Sense,
    Fresh,
    Attack,
    Answer,
}

pub struct Remark {
    pub scale: Scale,
    pub words: &'static str,
    made_at: Range<f32>,
    /// The labels that agree with it. `pinchline-lab judge` counts how often they do.
    pub true_of: RangeInclusive<u8>,
}

const fn remark(
    scale: Scale,
    made_at: Range<f32>,
    true_of: RangeInclusive<u8>,
    words: &'static str,
) -> Remark {
    Remark { scale, words, made_at, true_of }
}

const LOWEST: f32 = f32::NEG_INFINITY;
const HIGHEST: f32 = f32::INFINITY;

pub const REMARKS: [Remark; 11] = [
    remark(Scale::Sense, LOWEST..1.0, 0..=1, "hard to make sense of"),
    remark(Scale::Fresh, LOWEST..1.0, 0..=1, "a plain idea at best"),
    remark(Scale::Fresh, 2.5..2.75, 2..=3, "an idea of its own"),
    remark(Scale::Fresh, 2.75..HIGHEST, 2..=3, "a real twist"),
    remark(Scale::Attack, LOWEST..0.5, 0..=0, "No attack on the opponent"),
    remark(Scale::Attack, 0.5..1.0, 0..=1, "Little here is made for this opponent"),
    remark(Scale::Attack, 1.75..2.5, 1..=3, "Takes a shot at the opponent"),
    remark(Scale::Attack, 2.5..HIGHEST, 2..=3, "A put-down made for this opponent"),
    remark(Scale::Answer, LOWEST..0.75, 0..=1, "Makes little or nothing of"),
    remark(Scale::Answer, 1.75..2.5, 1..=3, "Picks up on"),
    remark(Scale::Answer, 2.5..HIGHEST, 2..=3, "A real answer to"),
];

/// `None` where the reading is too doubtful to say anything.
pub fn on(scale: Scale, reading: &Reading) -> Option<&'static str> {
    let level = match scale {
        Scale::Sense => reading.sense,
        Scale::Fresh => reading.fresh,
        Scale::Attack => reading.attack,
        Scale::Answer => reading.answer,
    };
    let fits = |remark: &&Remark| remark.scale == scale && remark.made_at.contains(&level);
    REMARKS.iter().find(fits).map(|remark| remark.words)
}
