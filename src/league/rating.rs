//! Which matches are rated, and how they move ratings: Glicko-2, for each fighter and mode.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::game::{Corner, Match, Millis, Outcome, OutcomeReason, Pace, Pair, Slot, Unrated};

/// With fewer rated matches than this, a rating is provisional.
pub const PROVISIONAL_BELOW: u32 = 10;
/// The same two fighters move each other's rating in a mode only so often.
const RATED_MEETINGS: u32 = 3;
pub const MEETINGS_WINDOW: Millis = Millis::seconds(24 * 60 * 60);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rating {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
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
        return Some(Unrated::HouseOpponent);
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

/// Why a match is unrated, going by its fighters' rated meetings within `MEETINGS_WINDOW`.
pub fn unrated_after(meetings: u32) -> Option<Unrated> {
    (meetings >= RATED_MEETINGS).then_some(Unrated::RepeatPairing)
}

pub fn after_match(before: Pair<Rating>, winner: Option<Slot>) -> Pair<Rating> {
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Spearman's correlation between true strength and rating, after 30 matches each.
    fn recovered_order(seed: u64) -> f64 {
        const FIGHTERS: usize = 40;
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut ratings = [Rating::default(); FIGHTERS];
        let mut order: Vec<usize> = (0..FIGHTERS).collect();
        for _ in 0..30 {
            rng.shuffle(&mut order);
            for pair in order.chunks(2) {
                // Each fighter is 25 Elo points stronger than the one before.
                let (a, b) = (pair[0], pair[1]);
                let a_wins = rng.f64() < 1. / (1. + 10f64.powf((b as f64 - a as f64) * 25. / 400.));
                let after = after_match(
                    Pair { a: ratings[a], b: ratings[b] },
                    Some(if a_wins { Slot::A } else { Slot::B }),
                );
                (ratings[a], ratings[b]) = (after.a, after.b);
            }
        }
        order.sort_by(|&a, &b| ratings[a].rating.total_cmp(&ratings[b].rating));
        let squares: usize =
            order.iter().enumerate().map(|(rank, &fighter)| rank.abs_diff(fighter).pow(2)).sum();
        1. - 6. * squares as f64 / (FIGHTERS * (FIGHTERS.pow(2) - 1)) as f64
    }

    #[test]
    fn ratings_recover_a_known_order_of_strength() {
        let correlations: Vec<f64> = (0..50).map(recovered_order).collect();
        let worst = correlations.iter().copied().fold(1., f64::min);
        println!("mean {:.3}, worst {worst:.3}", correlations.iter().sum::<f64>() / 50.);
        assert!(worst >= 0.9, "{correlations:?}");
    }

    #[test]
    fn two_fighters_trading_wins_gain_nothing() {
        let mut ratings = Pair::<Rating>::default();
        for winner in Slot::BOTH.into_iter().cycle().take(200) {
            ratings = after_match(ratings, Some(winner));
            assert!((ratings.a.rating + ratings.b.rating - 3000.).abs() < 1e-6);
        }
        assert!((ratings.a.rating - 1500.).abs() < 10.);
    }
}
