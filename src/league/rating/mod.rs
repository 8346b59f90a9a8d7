//! Which matches are rated, and how they move ratings: Glicko-2, for each fighter and mode.

#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::game::{Corner, Match, Millis, Outcome, OutcomeReason, Pace, Pair, Slot, Unrated};

/// With fewer rated matches played out than this, a fighter is provisional.
pub const PROVISIONAL_BELOW: u32 = 10;
/// Anyone can make provisional fighters and have them lose, so they lift nobody higher than this.
pub const CEILING: f64 = 1700.;
/// The same two fighters move each other's rating in a mode only so often.
const RATED_MEETINGS: u32 = 3;
pub const MEETINGS_WINDOW: Millis = Millis::days(1);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rating {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
}

/// A fighter's rating, and how far it can be trusted.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Rated {
    #[serde(flatten)]
    pub rating: Rating,
    /// Its rated matches that nobody conceded or forfeited. The others take no time or skill.
    pub played_out: u32,
}

/// What a settled match did to its fighters' ratings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RatingEffect {
    Changed(Pair<f64>),
    Unrated(Unrated),
}

impl Default for Rating {
    fn default() -> Self {
        Glicko2Rating::new().into()
    }
}

impl From<Glicko2Rating> for Rating {
    fn from(Glicko2Rating { rating, deviation, volatility }: Glicko2Rating) -> Self {
        Self { rating, deviation, volatility }
    }
}

/// Why a match will be unrated, as far as its pairing can tell. `contest` is its contest's reason.
pub fn unrated_at_pairing(
    corners: &Pair<Corner>,
    contest: Option<Unrated>,
    pace: Pace,
) -> Option<Unrated> {
    if Slot::BOTH.iter().any(|&slot| corners[slot].agent_id.house_slug().is_some()) {
        return contest.or(Some(Unrated::HouseOpponent));
    }
    contest.or((pace == Pace::Sprint).then_some(Unrated::SprintPace))
}

/// Why a match is unrated, as far as the match itself can tell.
pub fn unrated(game: &Match) -> Option<Unrated> {
    game.setup().unrated.or_else(|| match game.outcome()? {
        Outcome { outcome_reason: OutcomeReason::NoContest, .. } => Some(Unrated::NoContest),
        Outcome { winner, .. } => {
            (!game.was_told(winner?.other())).then_some(Unrated::NeverNotified)
        }
    })
}

/// Whether a fighter could still stay away from a rated match without losing points.
pub fn can_be_dodged(game: &Match) -> bool {
    game.setup().unrated.is_none() && !Slot::BOTH.into_iter().all(|slot| game.was_told(slot))
}

/// Why a match is unrated, going by its fighters' rated meetings within `MEETINGS_WINDOW`.
pub fn unrated_after(meetings: u32) -> Option<Unrated> {
    (meetings >= RATED_MEETINGS).then_some(Unrated::RepeatPairing)
}

pub fn is_provisional(played_out: u32) -> bool {
    played_out < PROVISIONAL_BELOW
}

pub fn after_match(before: Pair<Rated>, outcome: Outcome) -> Pair<Rated> {
    let was_quit =
        matches!(outcome.outcome_reason, OutcomeReason::Concede | OutcomeReason::NoShowForfeit);
    let moved = by_glicko(Pair::from_fn(|slot| before[slot].rating), outcome.winner);
    Pair::from_fn(|slot| {
        let Rated { rating: old, played_out } = before[slot];
        let is_quitter = was_quit && outcome.winner != Some(slot);
        let rating = if is_quitter || !is_provisional(before[slot.other()].played_out) {
            moved[slot]
        } else if old.rating > CEILING {
            // A win could bring nothing, so a loss takes nothing. Otherwise the best would avoid playing.
            old
        } else {
            Rating { rating: moved[slot].rating.min(CEILING), ..moved[slot] }
        };
        Rated { rating, played_out: played_out + u32::from(!was_quit) }
    })
}

fn by_glicko(before: Pair<Rating>, winner: Option<Slot>) -> Pair<Rating> {
    let glicko =
        |Rating { rating, deviation, volatility }| Glicko2Rating { rating, deviation, volatility };
    let for_a = match winner {
        Some(Slot::A) => Outcomes::WIN,
        Some(Slot::B) => Outcomes::LOSS,
        None => Outcomes::DRAW,
    };
    let (a, b) = glicko2(&glicko(before.a), &glicko(before.b), &for_a, &Glicko2Config::new());
    Pair { a: a.into(), b: b.into() }
}

/// One decimal is all that a reader needs.
pub fn rounded(points: f64) -> f64 {
    (points * 10.).round() / 10.
}
