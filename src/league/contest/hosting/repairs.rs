//! Changing a bracket that has begun. Each repair opens fixtures again, with all that followed
//! from them, and the ordinary rules then settle whatever needs no match.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Denied;
use crate::game::{AgentId, MatchId};
use crate::league::contest::fixtures::{Decided, DecidedBy, Fixture, Side};
use crate::league::contest::view::FixtureView;
use crate::league::contest::{Contest, Entrant, Status};

/// Past this, the oldest is no longer shown.
const MOST_REPAIRS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Repair {
    pub kind: RepairKind,
    /// Who was given the walkover, came back, came in or was removed.
    pub fighter: Option<AgentId>,
    /// Whose seat a substitute took.
    pub replaced: Option<AgentId>,
    /// The numbers of the fixtures that it changed.
    pub fixtures: Vec<usize>,
    /// The matches that no longer count.
    pub undone: Vec<MatchId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RepairKind {
    Walkover,
    Reinstate,
    Substitute,
    Replay,
    Remove,
    Cancel,
}

/// What a repair takes away from one fixture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Undoing {
    /// As it stands now.
    pub fixture: FixtureView,
    pub loses_result: bool,
    /// Finished matches that will no longer count.
    pub strikes_out: Vec<MatchId>,
    /// A live match that will be stopped.
    pub stops: Option<MatchId>,
}

impl Repair {
    pub fn new(kind: RepairKind, fighter: Option<AgentId>) -> Self {
        Self { kind, fighter, replaced: None, fixtures: Vec::new(), undone: Vec::new() }
    }
}

impl Fixture {
    /// Whether the seat lost this fixture, or a match of it, by not being there.
    fn was_missed_by(&self, seed: usize) -> bool {
        let is_unplayed = |result: Decided| {
            matches!(result.by, DecidedBy::Walkover | DecidedBy::Bye) && result.winner != Some(seed)
        };
        self.sides.contains(&Side::Seed(seed))
            && (self.result.is_some_and(is_unplayed)
                || self.played.iter().any(|played| played.absent.contains(&seed)))
    }
}

impl Contest {
    /// The fixture goes to `winner`, in place of whatever was played in it.
    pub(super) fn give_walkover(&mut self, place: usize, winner: &AgentId) -> Result<(), Denied> {
        let (seeds, result) = self.meeting(place)?;
        let seed = self.seed_of(winner).filter(|it| seeds.contains(it));
        let seed = seed.ok_or(Denied::NotInFixture)?;
        if self.is_withdrawn(seed) {
            return Err(Denied::Withdrawn);
        }
        if result.is_some_and(|result| result.winner == Some(seed)) {
            return Err(Denied::AlreadyWon);
        }
        self.clear(place);
        self.decide(place, Decided { winner: Some(seed), by: DecidedBy::Walkover });
        Ok(())
    }

    pub(super) fn replay(&mut self, place: usize) -> Result<(), Denied> {
        let (seeds, _) = self.meeting(place)?;
        if seeds.into_iter().any(|seed| self.is_withdrawn(seed)) {
            return Err(Denied::Withdrawn);
        }
        let is_fresh =
            |it: &Fixture| it.result.is_none() && it.live.is_none() && it.played.is_empty();
        if self.fixtures.get(place).is_some_and(is_fresh) {
            return Err(Denied::NotPlayed);
        }
        self.clear(place);
        Ok(())
    }

    /// Gives a seat back all that it lost by not being there.
    pub(super) fn reinstate(&mut self, seed: usize) -> Result<(), Denied> {
        if !self.is_absentee(seed) {
            return Err(Denied::NotAbsent);
        }
        for place in 0..self.fixtures.len() {
            let is_affected = |it: &&mut Fixture| {
                let is_void = it.result.is_some_and(|result| result.by == DecidedBy::NoContest);
                it.was_missed_by(seed) || (is_void && it.sides.contains(&Side::Seed(seed)))
            };
            if let Some(fixture) = self.fixtures.get_mut(place).filter(is_affected) {
                fixture.played.retain(|played| !played.absent.contains(&seed));
                self.reopen(place);
            }
        }
        if let Some(entrant) = self.entrants.get_mut(seed) {
            entrant.withdrawn = false;
        }
        Ok(())
    }

    /// The substitute takes the seat with its results, and with all that it lost by absence.
    pub(super) fn substitute(&mut self, seed: usize, substitute: &Entrant) -> Result<(), Denied> {
        if self.is_withdrawn(seed) || self.ahead_of(seed).next().is_none() {
            self.reinstate(seed).map_err(|_| Denied::NoMatchLeft)?;
        }
        self.stop_match_of(seed);
        self.seat(seed, substitute);
        Ok(())
    }

    pub(super) fn remove(&mut self, seed: usize) -> Result<(), Denied> {
        let agent_id = self.agent(Some(seed)).filter(|agent_id| self.is_in(agent_id));
        self.mark_withdrawn(&agent_id.ok_or(Denied::NoMatchLeft)?);
        self.stop_match_of(seed);
        Ok(())
    }

    pub(super) fn is_absentee(&self, seed: usize) -> bool {
        self.is_withdrawn(seed) || self.fixtures.iter().any(|fixture| fixture.was_missed_by(seed))
    }

    /// All that this bracket has and `after` lacks.
    pub(super) fn undone_in(&self, after: &Self) -> Vec<Undoing> {
        let undoing = |(place, (before, after)): (usize, (&Fixture, &Fixture))| {
            let struck = before.played.iter().filter(|played| !after.played.contains(played));
            let strikes_out = Vec::from_iter(struck.map(|played| played.match_id.clone()));
            let stops = before.live.clone().filter(|_| after.live.is_none());
            let had_result = before.result.is_some() && before.seeds().is_some();
            let loses_result = had_result && before.result != after.result;
            (loses_result || stops.is_some() || !strikes_out.is_empty()).then(|| Undoing {
                fixture: self.fixture_view(place, before),
                loses_result,
                strikes_out,
                stops,
            })
        };
        self.fixtures.iter().zip(&after.fixtures).enumerate().filter_map(undoing).collect()
    }

    /// Adds to `repair` what it did to the bracket, which was `before`.
    pub(super) fn account_for(&mut self, mut repair: Repair, before: &Self, undone: &[Undoing]) {
        for (number, (old, new)) in (1..).zip(before.fixtures.iter().zip(&self.fixtures)) {
            if (old.result, &old.played, &old.live) != (new.result, &new.played, &new.live) {
                repair.fixtures.push(number);
            }
        }
        let matches = undone.iter().flat_map(|it| it.strikes_out.iter().chain(&it.stops));
        self.note(Repair { undone: matches.cloned().collect(), ..repair });
    }

    pub(super) fn note(&mut self, repair: Repair) {
        self.hosting.repairs.push_back(repair);
        if self.hosting.repairs.len() > MOST_REPAIRS {
            self.hosting.repairs.pop_front();
        }
    }

    fn meeting(&self, place: usize) -> Result<([usize; 2], Option<Decided>), Denied> {
        let fixture = self.fixtures.get(place).ok_or(Denied::NoSuchFixture)?;
        Ok((fixture.seeds().ok_or(Denied::NoOpponent)?, fixture.result))
    }

    fn stop_match_of(&mut self, seed: usize) {
        for fixture in self.fixtures.iter_mut().filter(|it| it.sides.contains(&Side::Seed(seed))) {
            fixture.live = None;
        }
    }

    /// As `reopen`, and strikes out the fixture's own matches too.
    fn clear(&mut self, place: usize) {
        if let Some(fixture) = self.fixtures.get_mut(place) {
            fixture.played.clear();
        }
        self.reopen(place);
    }

    /// Takes back the fixture's result, and all that its winner went on to.
    fn reopen(&mut self, place: usize) {
        let Some(fixture) = self.fixtures.get_mut(place) else { return };
        (self.status, fixture.live) = (Status::Running, None);
        if let Some((next, side)) = fixture.result.take().and(fixture.feeds) {
            self.fill((next, side), Side::Undecided);
            self.clear(next);
        }
    }
}
