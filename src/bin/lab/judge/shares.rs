//! Shares of trials that went the right way, and how far they can be trusted.

use std::collections::BTreeMap;

/// One line for each kind of trial.
pub fn print(trials: BTreeMap<String, Vec<f64>>) {
    for (name, trials) in trials {
        let [share, low, high] = wilson(mean(&trials), trials.len()).map(|share| share * 100.0);
        println!("{name:<48} {share:5.1}% of {:<5} 95%: {low:.0} to {high:.0}", trials.len());
    }
}

/// A tie counts as half, so a coin gets 50%.
pub fn credit(better: u32, worse: u32) -> f64 {
    f64::from(better.cmp(&worse) as i8 + 1) / 2.0
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// A share, and the ends of its 95% interval if the trials are independent.
fn wilson(share: f64, trials: usize) -> [f64; 3] {
    let slack = 1.96_f64.powi(2) / trials as f64;
    let reach = (slack * share * (1.0 - share) + slack * slack / 4.0).sqrt();
    let [low, high] = [-reach, reach].map(|reach| (share + slack / 2.0 + reach) / (1.0 + slack));
    [share, low.max(0.0), high]
}
