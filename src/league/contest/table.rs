//! A contest's table and its champion. Both are counted from the fixtures, so they cannot disagree.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fixtures::DecidedBy;
use super::view::FixtureView;
use super::{ContestView, Format, Status};
use crate::game::{AgentId, OutcomeReason};

/// Wins, losses and draws are matches, counted as in the fighter's own record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Placing {
    pub agent_id: AgentId,
    pub display_name: String,
    /// Null for a fighter who withdrew, never played, or is still in a knockout, and if it is cancelled.
    pub place: Option<usize>,
    /// From 1: the order of entry, unless a host changed it.
    pub seed: usize,
    pub wins: usize,
    pub losses: usize,
    pub draws: usize,
    /// Fixtures that it was given because the opponent had withdrawn.
    #[serde(default)]
    pub walkovers: usize,
    /// 2 for a win or a walkover, 1 for a draw; a series counts once. Only a round robin goes by them.
    pub points: usize,
    pub withdrawn: bool,
}

/// Each fighter's fixtures, in the order of their rounds.
type Fixtures<'a> = BTreeMap<&'a AgentId, Vec<&'a FixtureView>>;

impl Placing {
    /// `by_series` gives points for each fixture, however many matches it took.
    fn count<'a>(
        &mut self,
        fixtures: impl IntoIterator<Item = &'a &'a FixtureView>,
        by_series: bool,
    ) {
        (self.wins, self.losses, self.draws, self.walkovers) = (0, 0, 0, 0);
        let me = Some(&self.agent_id);
        let mut series_points = 0;
        for fixture in fixtures {
            series_points += 2 * usize::from(fixture.winner.as_ref() == me)
                + usize::from(fixture.decided_by == Some(DecidedBy::Draw));
            let is_walkover = fixture.decided_by == Some(DecidedBy::Walkover);
            self.walkovers += usize::from(is_walkover && fixture.winner.as_ref() == me);
            for played in &fixture.matches {
                match played.winner.as_ref() {
                    None => self.draws += usize::from(played.outcome_reason == OutcomeReason::Draw),
                    winner if winner == me => self.wins += 1,
                    Some(_) => self.losses += 1,
                }
            }
        }
        self.points =
            if by_series { series_points } else { 2 * (self.wins + self.walkovers) + self.draws };
    }

    fn has_played(&self) -> bool {
        self.wins + self.losses + self.draws > 0
    }
}

impl ContestView {
    /// Works out the scores, the table and the champion. A champion who is already named stays so.
    pub fn counted(mut self) -> Self {
        for (fixture, number) in self.fixtures.iter_mut().zip(1..) {
            fixture.number = number;
            fixture.count_score();
        }
        let by_series = self.heading.format == Format::RoundRobin && self.heading.best_of > 1;
        let mut own = Fixtures::new();
        for fixture in &self.fixtures {
            for agent_id in fixture.fighters.iter().flatten() {
                own.entry(agent_id).or_default().push(fixture);
            }
        }
        let mut table = std::mem::take(&mut self.standings);
        for placing in &mut table {
            placing.count(own.get(&placing.agent_id).into_iter().flatten(), by_series);
        }
        match self.heading.format {
            Format::Knockout => rank_by_round(&mut table, &own, &self.fixtures),
            Format::RoundRobin => rank_by_points(&mut table, &own, self.heading.status, by_series),
        }
        if self.heading.status == Status::Cancelled {
            table.iter_mut().for_each(|placing| placing.place = None);
        }
        if self.heading.status == Status::Complete && self.heading.winner.is_none() {
            let first = table.iter().find(|placing| placing.place == Some(1));
            self.heading.winner = first.map(|placing| placing.agent_id.clone());
        }
        crown(&mut table, self.heading.winner.as_ref());
        Self { standings: table, ..self }
    }
}

/// By how far each got. Those who go out in the same round share a place.
fn rank_by_round(table: &mut [Placing], own: &Fixtures, all: &[FixtureView]) {
    let last_fixture = |placing: &Placing| own.get(&placing.agent_id)?.last().copied();
    let is_out = |placing: &Placing, last: &FixtureView| {
        last.decided_by.is_some() && last.winner.as_ref() != Some(&placing.agent_id)
    };
    for placing in table.iter_mut() {
        let last = last_fixture(placing).filter(|_| placing.has_played());
        placing.place = last.and_then(|last| match last.decided_by? {
            _ if !is_out(placing, last) => Some(1),
            DecidedBy::Draw => None,
            _ if placing.withdrawn => None,
            _ => Some(1 + all.iter().filter(|other| other.round == last.round).count()),
        });
    }
    table.sort_by_key(|placing| {
        let reached = last_fixture(placing).map(|last| (last.round, !is_out(placing, last)));
        (Reverse(reached), placing.place.is_none(), placing.seed)
    });
}

/// By points, then by points among those who are level, then by seed. Those with no place come last.
fn rank_by_points(table: &mut [Placing], own: &Fixtures, status: Status, by_series: bool) {
    let has_place = |placing: &Placing| {
        !placing.withdrawn && (placing.has_played() || status == Status::Running)
    };
    let placed = table.iter().filter(|placing| has_place(placing));
    let points: BTreeMap<_, _> = placed.map(|it| (it.agent_id.clone(), it.points)).collect();
    table.sort_by_cached_key(|placing| {
        let is_level = |agent_id| points.get(agent_id) == Some(&placing.points);
        let (fixtures, mut among_level) = (own.get(&placing.agent_id), placing.clone());
        among_level.count(
            (fixtures.into_iter().flatten())
                .filter(|it| it.fighters.iter().flatten().all(is_level)),
            by_series,
        );
        (Reverse((has_place(placing), placing.points, among_level.points)), placing.seed)
    });
    for (placing, place) in table.iter_mut().zip(1..) {
        placing.place = has_place(placing).then_some(place);
    }
}

/// Puts the champion first. If it had asked to leave, it won before that could cost it anything.
fn crown(table: &mut [Placing], champion: Option<&AgentId>) {
    let Some(row) = table.iter().position(|placing| Some(&placing.agent_id) == champion) else {
        return;
    };
    let Some(top) = table.get_mut(..=row) else { return };
    top.rotate_right(1);
    for (placing, place) in top.iter_mut().zip(1..) {
        placing.place = placing.place.and(Some(place));
    }
    if let Some(champion) = top.first_mut() {
        (champion.place, champion.withdrawn) = (Some(1), false);
    }
}
