use fastrand::Rng;

use super::*;

const FIGHTERS: usize = 40;
const SEEDS: u64 = 50;

/// `ratings[winner]` beats `ratings[loser]`.
fn beat(ratings: &mut [Rated], winner: usize, loser: usize, reason: OutcomeReason) {
    let before = Pair { a: ratings[winner], b: ratings[loser] };
    let after = after_match(before, Outcome::won(Some(Slot::A), reason));
    (ratings[winner], ratings[loser]) = (after.a, after.b);
}

fn established(rating: f64) -> Rated {
    Rated { rating: Rating { rating, deviation: 80., volatility: 0.06 }, played_out: 30 }
}

/// Spearman's correlation between true strength and rating, after 30 rounds. Each round brings
/// `visitors` new fighters of any strength, and the loser quits in `quit_rate` of the matches.
fn recovered_order(seed: u64, visitors: usize, quit_rate: f64) -> f64 {
    let (mut rng, mut mishaps) = (Rng::with_seed(seed), Rng::with_seed(!seed));
    let mut ratings = vec![Rated::default(); FIGHTERS + visitors];
    let mut order: Vec<usize> = (0..ratings.len()).collect();
    for _ in 0..30 {
        ratings[FIGHTERS..].fill(Rated::default());
        rng.shuffle(&mut order);
        for pair in order.chunks(2) {
            // Each fighter is 25 Elo points stronger than the one before.
            let (a, b) = (pair[0], pair[1]);
            let [strength_a, strength_b] = [a, b]
                .map(|n| 25. * if n < FIGHTERS { n } else { mishaps.usize(..FIGHTERS) } as f64);
            let a_wins = rng.f64() < 1. / (1. + 10f64.powf((strength_b - strength_a) / 400.));
            let (winner, loser) = if a_wins { (a, b) } else { (b, a) };
            let quits = mishaps.f64() < quit_rate;
            let reason = if quits { OutcomeReason::Concede } else { OutcomeReason::Judged };
            beat(&mut ratings, winner, loser, reason);
        }
    }
    order.retain(|&fighter| fighter < FIGHTERS);
    order.sort_by(|&a, &b| ratings[a].rating.rating.total_cmp(&ratings[b].rating.rating));
    let squares: usize =
        order.iter().enumerate().map(|(rank, &fighter)| rank.abs_diff(fighter).pow(2)).sum();
    1. - 6. * squares as f64 / (FIGHTERS * (FIGHTERS.pow(2) - 1)) as f64
}

#[test]
fn ratings_recover_a_known_order_of_strength() {
    for (visitors, quit_rate, least_mean) in [(0, 0., 0.955), (0, 0.2, 0.955), (40, 0.2, 0.93)] {
        let all = Vec::from_iter((0..SEEDS).map(|seed| recovered_order(seed, visitors, quit_rate)));
        let mean = all.iter().sum::<f64>() / SEEDS as f64;
        let worst = all.iter().copied().fold(1., f64::min);
        println!("{visitors} visitors, quit rate {quit_rate}: mean {mean:.3}, worst {worst:.3}");
        assert!(mean >= least_mean && worst >= least_mean - 0.06, "{all:?}");
    }
}

#[test]
fn two_fighters_trading_wins_gain_nothing() {
    let mut ratings = [Rated::default(); 2];
    for turn in 0..200 {
        beat(&mut ratings, turn % 2, 1 - turn % 2, OutcomeReason::Judged);
        assert!((ratings[0].rating.rating + ratings[1].rating.rating - 3000.).abs() < 1e-6);
    }
    assert!((ratings[0].rating.rating - 1500.).abs() < 10.);
}

/// They feed one another first, by quitting as often as they like and by playing out as many
/// matches as leaves them provisional.
#[test]
fn no_crowd_of_throw_away_fighters_lifts_anyone_over_the_ceiling() {
    let endings = [OutcomeReason::Concede, OutcomeReason::NoShowForfeit, OutcomeReason::Ko];
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let mut ratings = vec![Rated::default(); rng.usize(13..200)];
        for _ in 0..2_000 {
            let loser = rng.usize(1..ratings.len());
            let winner = if rng.bool() { 0 } else { rng.usize(..loser) };
            let can_play = |n: usize| n == 0 || ratings[n].played_out + 1 < PROVISIONAL_BELOW;
            let choices = if can_play(winner) && can_play(loser) { 3 } else { 2 };
            beat(&mut ratings, winner, loser, endings[rng.usize(..choices)]);
            assert!(ratings[winner].rating.rating <= CEILING, "seed {seed}");
        }
        assert!(!is_provisional(ratings[0].played_out), "seed {seed}: it did play its matches");
    }
}

#[test]
fn quitting_costs_the_quitter_whoever_it_is_and_establishes_nobody() {
    let fighters = [Rated::default(), established(1400.), established(2000.)];
    for reason in [OutcomeReason::Concede, OutcomeReason::NoShowForfeit] {
        for before in fighters.into_iter().flat_map(|a| fighters.map(|b| [a, b])) {
            let mut after = before;
            beat(&mut after, 0, 1, reason);
            assert!(after[1].rating.rating < before[1].rating.rating, "{before:?}");
            assert_eq!(after.map(|it| it.played_out), before.map(|it| it.played_out));
        }
    }
}

#[test]
fn over_the_ceiling_only_an_established_opponent_moves_a_rating() {
    for (winner, loser) in [(0, 1), (1, 0)] {
        for (opponent, moves) in [(Rated::default(), false), (established(1500.), true)] {
            let mut ratings = [established(1800.), opponent];
            beat(&mut ratings, winner, loser, OutcomeReason::Judged);
            assert_eq!(ratings[0].rating.rating != 1800., moves);
            assert_ne!(ratings[1].rating.rating, 1500.);
        }
    }
}
