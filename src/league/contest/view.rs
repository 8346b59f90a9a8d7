//! A contest as everyone may see it: its table and its bracket.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fixtures::{DecidedBy, Fixture, Side};
use super::hosting::{Attendance, HostedView};
use super::table::Placing;
use super::{Contest, ContestId, Entrant, Format, INVITE_LIFE, Status};
use crate::game::{AgentId, MatchId, Millis, Mode, OutcomeReason, Pace};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "TournamentHeading")]
pub struct Heading {
    pub tournament_id: ContestId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub is_challenge: bool,
    /// Only if a host starts it and calls its matches: when it was made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hosted_since_ms: Option<Millis>,
    pub format: Format,
    pub game_mode: Mode,
    pub pace: Pace,
    pub best_of: usize,
    pub size: usize,
    pub entered: usize,
    pub status: Status,
    /// When entries close, if the field is not full by then. With a host, when it ends if left idle.
    pub invite_expires_at_ms: Millis,
    /// The champion. Null until the end, and then if nobody earned it.
    pub winner: Option<AgentId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ContestView {
    #[serde(flatten)]
    pub heading: Heading,
    /// Best first.
    pub standings: Vec<Placing>,
    pub fixtures: Vec<FixtureView>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hosted: Option<HostedView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Fixture")]
pub struct FixtureView {
    /// From 1, through all the rounds.
    #[serde(default)]
    pub number: usize,
    pub round: usize,
    /// Null for a bye, or while an earlier fixture is undecided.
    pub fighters: [Option<AgentId>; 2],
    /// The matches that each has won.
    #[serde(default)]
    pub score: [usize; 2],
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

impl Heading {
    pub fn opened_at(&self) -> Millis {
        self.hosted_since_ms.unwrap_or(self.invite_expires_at_ms - INVITE_LIFE)
    }
}

impl FixtureView {
    pub(super) fn count_score(&mut self) {
        let winners = || self.matches.iter().filter_map(|played| played.winner.as_ref());
        self.score = (self.fighters.each_ref())
            .map(|fighter| winners().filter(|&winner| Some(winner) == fighter.as_ref()).count());
    }
}

impl Contest {
    pub fn heading(&self) -> Heading {
        match self.status {
            Status::Complete => self.view().heading,
            _ => self.heading_without_winner(),
        }
    }

    /// With nobody present.
    pub fn view(&self) -> ContestView {
        self.view_with(&Attendance::default())
    }

    pub fn view_with(&self, attendance: &Attendance) -> ContestView {
        let uncounted = |(entrant, seed): (&Entrant, usize)| Placing {
            agent_id: entrant.agent_id.clone(),
            display_name: entrant.display_name.clone(),
            place: None,
            seed,
            wins: 0,
            losses: 0,
            draws: 0,
            walkovers: 0,
            points: 0,
            withdrawn: entrant.withdrawn,
        };
        let view = ContestView {
            heading: self.heading_without_winner(),
            standings: self.entrants.iter().zip(1..).map(uncounted).collect(),
            fixtures: (self.fixtures.iter().enumerate())
                .map(|(place, fixture)| self.fixture_view(place, fixture))
                .collect(),
            hosted: self.is_hosted().then(|| self.hosted_view(attendance)),
        };
        view.counted()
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

    fn heading_without_winner(&self) -> Heading {
        Heading {
            tournament_id: self.terms.id.clone(),
            name: self.terms.name.clone(),
            is_challenge: self.is_challenge(),
            hosted_since_ms: self.hosting.since,
            format: self.format(),
            game_mode: self.terms.mode,
            pace: self.terms.pace,
            best_of: self.terms.kind.best_of(),
            size: self.size(),
            entered: self.entrants.len(),
            status: self.status,
            invite_expires_at_ms: self.terms.expires_at,
            winner: None,
        }
    }

    pub(super) fn fixture_view(&self, place: usize, fixture: &Fixture) -> FixtureView {
        let played = fixture.played.iter().map(|played| PlayedView {
            match_id: played.match_id.clone(),
            winner: self.agent(played.winner),
            outcome_reason: played.reason,
        });
        FixtureView {
            number: place + 1,
            round: fixture.round,
            fighters: fixture.sides.map(|side| self.agent(side.seed())),
            score: fixture.sides.map(|side| side.seed().map_or(0, |seed| fixture.wins(seed))),
            matches: played.collect(),
            live_match_id: fixture.live.clone(),
            winner: fixture.result.and_then(|result| self.agent(result.winner)),
            decided_by: fixture.result.map(|result| result.by),
        }
    }
}
