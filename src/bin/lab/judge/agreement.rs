//! `agreement`: how often the judge chose the winner that people chose, in exported matches.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use pinchline::game::archive::Archive;
use pinchline::game::{Event, Match, Pair};

use super::shares::{self, credit};
use crate::exports;

#[derive(clap::Args)]
pub struct Args {
    /// One exported match, or many as JSON Lines
    file: PathBuf,
    /// Leave out a battle on which fewer people than this had a say
    #[arg(long, default_value_t = 3)]
    least: u32,
}

pub fn run(Args { file, least }: &Args) -> Result<()> {
    let trials = trials(exports::read(file)?, *least);
    ensure!(!trials.is_empty(), "no battle has a majority among {least} or more picks or votes");
    shares::print(trials);
    Ok(())
}

/// For each judge and each kind of audience, the judge's credit in every battle with a majority.
fn trials(archives: Vec<Archive>, least: u32) -> BTreeMap<String, Vec<f64>> {
    let mut trials = BTreeMap::<_, Vec<_>>::new();
    for archive in archives {
        let (picks, game) = (archive.picks, archive.into_match());
        let votes = game.vote().filter(|vote| !vote.is_void).map(|vote| vote.votes);
        for (people, said) in [("spectators", picks), ("rooms", votes)] {
            let said = said.filter(|Pair { a, b }| a.saturating_add(*b) >= least);
            if let Some(chosen) = said.and_then(|said| said.leader()) {
                let credit = credit(game.totals()[chosen], game.totals()[chosen.other()]);
                trials.entry(format!("{} with {people}", judges(&game))).or_default().push(credit);
            }
        }
    }
    trials
}

/// More than one if the embedded judge stood in for a model.
fn judges(game: &Match) -> String {
    let judges = game.events_since(0).filter_map(|numbered| match numbered.event {
        Event::BarScored { card, .. } => Some(format!("{} {}", card.judge, card.judge_version)),
        _ => None,
    });
    Vec::from_iter(BTreeSet::from_iter(judges)).join(" and ")
}

#[cfg(test)]
mod tests {
    use pinchline::game::OutcomeReason;

    use super::*;

    #[test]
    fn only_a_majority_of_enough_people_counts() {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1/export.jsonl");
        let (battle, winner) = (exports::read(file.as_ref()).unwrap().into_iter())
            .find_map(|archive| {
                let outcome = archive.clone().into_match().outcome()?;
                let is_judged = outcome.outcome_reason == OutcomeReason::Judged;
                Some((archive, outcome.winner.filter(|_| is_judged)?))
            })
            .unwrap();
        let picked = |[with, against]: [u32; 2]| Archive {
            picks: Some(Pair::from_fn(|slot| if slot == winner { with } else { against })),
            ..battle.clone()
        };
        let archives = [[2, 1], [0, 3], [2, 2], [2, 0]].map(picked);
        assert_eq!(Vec::from_iter(trials(archives.into(), 3).into_values()), [[1., 0.]]);
    }
}
