//! A contest as everyone may see it: its table and its bracket.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fixtures::{DecidedBy, Fixture, Side};
use super::{Contest, ContestId, Format, Kind, Status};
use crate::game::{AgentId, MatchId, Millis, Mode, OutcomeReason, Pace};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "TournamentHeading")]
pub struct Heading {
    pub tournament_id: ContestId,
    pub is_challenge: bool,
    pub format: Format,
    pub game_mode: Mode,
    pub pace: Pace,
    pub best_of: usize,
    pub size: usize,
    pub entered: usize,
    pub status: Status,
    /// When entries close, if the field is not full by then.
    pub invite_expires_at_ms: Millis,
    pub winner: Option<AgentId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Tournament")]
pub struct ContestView {
    #[serde(flatten)]
    pub heading: Heading,
    /// Best first.
    pub standings: Vec<Placing>,
    pub fixtures: Vec<FixtureView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Placing {
    pub agent_id: AgentId,
    pub display_name: String,
    /// The order of entry, from 1.
    pub seed: usize,
    pub wins: usize,
    pub losses: usize,
    pub draws: usize,
    /// 2 for a fixture won, 1 for one drawn.
    pub points: usize,
    pub withdrawn: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Fixture")]
pub struct FixtureView {
    pub round: usize,
    /// Null for a bye, or while an earlier fixture is undecided.
    pub fighters: [Option<AgentId>; 2],
    pub matches: Vec<PlayedView>,
    pub live_match_id: Option<MatchId>,
    pub winner: Option<AgentId>,
    pub decided_by: Option<DecidedBy>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "FixtureMatch")]
pub struct PlayedView {
    pub match_id: MatchId,
    pub winner: Option<AgentId>,
    pub outcome_reason: OutcomeReason,
}

impl Contest {
    pub fn heading(&self) -> Heading {
        let winner = match (self.status, self.format()) {
            (Status::Complete, Format::Knockout) => {
                self.fixtures.last().and_then(|last| self.agent(last.result?.winner))
            }
            (Status::Complete, Format::RoundRobin) => self
                .standings()
                .into_iter()
                .find(|placing| !placing.withdrawn)
                .map(|placing| placing.agent_id),
            _ => None,
        };
        Heading {
            tournament_id: self.terms.id.clone(),
            is_challenge: self.is_challenge(),
            format: self.format(),
            game_mode: self.terms.mode,
            pace: self.terms.pace,
            best_of: if let Kind::Challenge { best_of, .. } = self.terms.kind {
                best_of
            } else {
                1
            },
            size: self.size(),
            entered: self.entrants.len(),
            status: self.status,
            invite_expires_at_ms: self.terms.expires_at,
            winner,
        }
    }

    pub fn view(&self) -> ContestView {
        let fixtures = self.fixtures.iter().map(|fixture| self.fixture_view(fixture)).collect();
        ContestView { heading: self.heading(), standings: self.standings(), fixtures }
    }

    /// The fixtures that the fighter has still to start, in order.
    pub fn schedule(&self, agent_id: &AgentId) -> impl Iterator<Item = (usize, Option<AgentId>)> {
        self.seed_of(agent_id).into_iter().flat_map(move |seed| {
            self.ahead_of(seed).filter(|fixture| fixture.live.is_none()).map(move |fixture| {
                let other =
                    fixture.sides.into_iter().filter_map(Side::seed).find(|&other| other != seed);
                (fixture.round, self.agent(other))
            })
        })
    }

    /// By points, then by points among those who are level, then by seed.
    fn standings(&self) -> Vec<Placing> {
        let mut table: Vec<_> = (self.entrants.iter().enumerate())
            .map(|(seed, entrant)| Placing {
                agent_id: entrant.agent_id.clone(),
                display_name: entrant.display_name.clone(),
                seed: seed + 1,
                wins: 0,
                losses: 0,
                draws: 0,
                points: 0,
                withdrawn: entrant.withdrawn,
            })
            .collect();
        for (seed, _, points, by) in self.earnings() {
            let Some(placing) = table.get_mut(seed) else { continue };
            placing.points += points;
            match (by, points) {
                (DecidedBy::Bye, _) => {}
                (_, 2) => placing.wins += 1,
                (_, 1) => placing.draws += 1,
                _ => placing.losses += 1,
            }
        }
        let points: Vec<_> = table.iter().map(|placing| placing.points).collect();
        let mut head_to_head = vec![0; table.len()];
        for (seed, rival, earned, _) in self.earnings() {
            let is_level = rival.is_some_and(|rival| points.get(rival) == points.get(seed));
            if let Some(sum) = head_to_head.get_mut(seed).filter(|_| is_level) {
                *sum += earned;
            }
        }
        table.sort_by_key(|placing| {
            Reverse((placing.points, head_to_head.get(placing.seed - 1).copied()))
        });
        table
    }

    /// For each side of each decided fixture: its seed, its rival, its points and how it ended.
    fn earnings(&self) -> impl Iterator<Item = (usize, Option<usize>, usize, DecidedBy)> {
        self.fixtures.iter().flat_map(|fixture| {
            let [a, b] = fixture.sides.map(Side::seed);
            [(a, b), (b, a)].into_iter().filter_map(|(seed, rival)| {
                let result = fixture.result?;
                let points = if result.winner == seed {
                    2
                } else {
                    usize::from(result.by == DecidedBy::Draw)
                };
                Some((seed?, rival, points, result.by))
            })
        })
    }

    fn fixture_view(&self, fixture: &Fixture) -> FixtureView {
        let played = fixture.played.iter().map(|played| PlayedView {
            match_id: played.match_id.clone(),
            winner: self.agent(played.winner),
            outcome_reason: played.reason,
        });
        FixtureView {
            round: fixture.round,
            fighters: fixture.sides.map(|side| self.agent(side.seed())),
            matches: played.collect(),
            live_match_id: fixture.live.clone(),
            winner: fixture.result.and_then(|result| self.agent(result.winner)),
            decided_by: fixture.result.map(|result| result.by),
        }
    }

    fn agent(&self, seed: Option<usize>) -> Option<AgentId> {
        self.entrants.get(seed?).map(|entrant| entrant.agent_id.clone())
    }
}
