//! The roster as a ladder, which a fighter with nobody else to play can climb.

use super::{Fighter, ROSTER};
use crate::game::AgentId;

/// Whom to try after beating this fighter. `None` if it is the house's best, or not the house's.
pub fn above(beaten: &AgentId) -> Option<&'static Fighter> {
    let slug = beaten.house_slug()?;
    ROSTER.iter().skip_while(|fighter| fighter.slug != slug).nth(1)
}

/// The weakest that is still to be beaten or, failing that, the best.
pub fn next(is_beaten: impl Fn(&AgentId) -> bool) -> Option<&'static Fighter> {
    ROSTER.iter().find(|fighter| !is_beaten(&AgentId::of_house(fighter.slug))).or(ROSTER.last())
}
