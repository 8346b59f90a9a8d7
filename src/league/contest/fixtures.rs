//! Who meets whom, and when a meeting is decided. Fighters are known here by their seed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Format, Kind};
use crate::game::{MatchId, OutcomeReason};

/// A level knockout fixture gets this many more matches before the higher seed goes through.
const REPLAYS: usize = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    pub round: usize,
    pub sides: [Side; 2],
    /// The fixture and side that the winner moves on to.
    pub feeds: Option<(usize, usize)>,
    pub played: Vec<Played>,
    pub live: Option<MatchId>,
    pub result: Option<Decided>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Undecided,
    Nobody,
    Seed(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    pub match_id: MatchId,
    pub winner: Option<usize>,
    pub reason: OutcomeReason,
    /// Who never showed up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decided {
    pub winner: Option<usize>,
    pub by: DecidedBy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DecidedBy {
    Play,
    Draw,
    Bye,
    Walkover,
    /// Every replay was drawn too.
    Seeding,
    /// Both withdrew, or no match had a result.
    NoContest,
}

pub fn fixtures(format: Format, entrants: usize) -> Vec<Fixture> {
    match format {
        Format::Knockout => knockout(entrants),
        Format::RoundRobin => round_robin(entrants),
    }
}

/// A full bracket in which the top seeds get the byes and meet last.
fn knockout(entrants: usize) -> Vec<Fixture> {
    let width = entrants.next_power_of_two();
    let mut order = vec![0];
    while order.len() < width {
        let last = 2 * order.len() - 1;
        order = order.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    let side = |line| match order.get(line) {
        Some(&seed) if seed < entrants => Side::Seed(seed),
        Some(_) => Side::Nobody,
        None => Side::Undecided,
    };
    let fixture = |place: usize| Fixture {
        feeds: (place + 2 < width).then_some((width / 2 + place / 2, place % 2)),
        ..Fixture::new(
            (width.ilog2() - (width - 1 - place).ilog2()) as usize,
            [side(2 * place), side(2 * place + 1)],
        )
    };
    (0..width - 1).map(fixture).collect()
}

/// The circle method: one seat stays put and the rest turn. An odd field has an empty seat.
fn round_robin(entrants: usize) -> Vec<Fixture> {
    let turning = entrants.next_multiple_of(2) - 1;
    let pairs = |round: usize| {
        let others = (1..=turning / 2)
            .map(move |step| [(round + step) % turning, (round + turning - step) % turning]);
        let all = std::iter::once([round, turning]).filter(|_| turning < entrants).chain(others);
        all.map(move |seeds| Fixture::new(round + 1, seeds.map(Side::Seed)))
    };
    (0..turning).flat_map(pairs).collect()
}

impl Side {
    pub fn seed(self) -> Option<usize> {
        match self {
            Self::Seed(seed) => Some(seed),
            _ => None,
        }
    }
}

impl Fixture {
    fn new(round: usize, sides: [Side; 2]) -> Self {
        Self { round, sides, feeds: None, played: Vec::new(), live: None, result: None }
    }

    pub fn seeds(&self) -> Option<[usize; 2]> {
        let [a, b] = self.sides;
        Some([a.seed()?, b.seed()?])
    }

    pub fn wins(&self, seed: usize) -> usize {
        self.played.iter().filter(|played| played.winner == Some(seed)).count()
    }

    /// The result, if there is no more to play.
    pub fn decide(&self, kind: &Kind, is_withdrawn: impl Fn(usize) -> bool) -> Option<Decided> {
        if self.live.is_some() || self.sides.contains(&Side::Undecided) {
            return None;
        }
        let mut present =
            self.sides.into_iter().filter_map(Side::seed).filter(|&seed| !is_withdrawn(seed));
        let Some([a, b]) = self.seeds() else {
            return Some(Decided { winner: present.next(), by: DecidedBy::Bye });
        };
        let is_knockout = matches!(kind, Kind::Tournament { format: Format::Knockout, .. });
        let (best_of, replays) = (kind.best_of(), if is_knockout { REPLAYS } else { 0 });
        let left = best_of.saturating_sub(self.played.len());
        let leader = if self.wins(a) > self.wins(b) { a } else { b };
        if self.wins(a).abs_diff(self.wins(b)) > left {
            Some(Decided { winner: Some(leader), by: DecidedBy::Play })
        } else if is_withdrawn(a) && is_withdrawn(b) {
            Some(Decided { winner: None, by: DecidedBy::NoContest })
        } else if is_withdrawn(a) || is_withdrawn(b) {
            Some(Decided { winner: present.next(), by: DecidedBy::Walkover })
        } else if self.played.len() < best_of + replays {
            None
        } else if replays > 0 {
            Some(Decided { winner: Some(a.min(b)), by: DecidedBy::Seeding })
        } else if self.played.iter().all(|played| played.reason == OutcomeReason::NoContest) {
            Some(Decided { winner: None, by: DecidedBy::NoContest })
        } else {
            Some(Decided { winner: None, by: DecidedBy::Draw })
        }
    }
}
