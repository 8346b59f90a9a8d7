//! How a running contest moves on: which matches can start, and what their results decide.

use super::fixtures::{Decided, Fixture, Played, Side};
use super::{Contest, MAX_ENTRANTS, Status};
use crate::game::{AgentId, Billing, MatchId, OutcomeReason};
use crate::league::lot::Lot;

impl Contest {
    /// The pairs whose next match is with each other and could start now, with their fixture.
    pub(super) fn ready_pairs(&self) -> Vec<(usize, [AgentId; 2])> {
        if self.status != Status::Running {
            return Vec::new();
        }
        let mut busy = [false; MAX_ENTRANTS];
        let mut claim =
            |seed: usize| busy.get_mut(seed).is_some_and(|busy| !std::mem::replace(busy, true));
        // After a repair, a fighter's live fixture may not be its earliest.
        let live = self.fixtures.iter().filter(|fixture| fixture.live.is_some());
        live.filter_map(Fixture::seeds).flatten().for_each(|seed| _ = claim(seed));
        let undecided =
            self.fixtures.iter().enumerate().filter(|(_, fixture)| fixture.result.is_none());
        let ready = undecided.filter_map(|(place, fixture)| {
            let [a, b] = fixture.seeds()?;
            let both_free = claim(a) & claim(b);
            both_free.then(|| Some((place, [self.agent(Some(a))?, self.agent(Some(b))?])))?
        });
        ready.collect()
    }

    /// For the fixture's next match, from the side of its first entrant: in a challenge, its creator.
    pub fn lot(&self, fixture: usize) -> Lot {
        let played = self.fixtures.get(fixture).into_iter().flat_map(|fixture| &fixture.played);
        played.fold(self.terms.lot, |lot, _| lot.next())
    }

    pub fn billing(&self, fixture: usize) -> Billing {
        Billing {
            tournament_id: self.terms.id.as_str().into(),
            round: self.fixtures.get(fixture).map_or(1, |fixture| fixture.round),
            decider: self.decider(),
        }
    }

    pub fn begin(&mut self, fixture: usize, match_id: MatchId) {
        if let Some(fixture) = self.fixtures.get_mut(fixture) {
            fixture.live = Some(match_id);
        }
        self.drop_stale_calls();
    }

    /// Takes a match's result, once. Whoever never showed up is out of the contest.
    pub fn record(
        &mut self,
        match_id: &MatchId,
        winner: Option<&AgentId>,
        reason: OutcomeReason,
        absent: &[AgentId],
    ) {
        let winner = winner.and_then(|agent_id| self.seed_of(agent_id));
        let absent_seeds = absent.iter().filter_map(|agent_id| self.seed_of(agent_id)).collect();
        let Some(fixture) =
            self.fixtures.iter_mut().find(|fixture| fixture.live.as_ref() == Some(match_id))
        else {
            return;
        };
        fixture.live = None;
        fixture.played.push(Played {
            match_id: match_id.clone(),
            winner,
            reason,
            absent: absent_seeds,
        });
        absent.iter().for_each(|agent_id| self.mark_withdrawn(agent_id));
        self.settle();
    }

    /// Decides every fixture that can be decided. Winners only move to later fixtures: one pass does.
    pub(super) fn settle(&mut self) {
        if self.status == Status::Cancelled {
            return;
        }
        for place in 0..self.fixtures.len() {
            let undecided = self.fixtures.get(place).filter(|fixture| fixture.result.is_none());
            let is_withdrawn = |seed| self.is_withdrawn(seed);
            if let Some(result) = undecided.and_then(|it| it.decide(&self.terms.kind, is_withdrawn))
            {
                self.decide(place, result);
            }
        }
        if self.status == Status::Running
            && self.fixtures.iter().all(|fixture| fixture.result.is_some())
        {
            self.status = Status::Complete;
        }
        self.drop_stale_calls();
    }

    pub(super) fn decide(&mut self, place: usize, result: Decided) {
        let Some(fixture) = self.fixtures.get_mut(place) else { return };
        fixture.result = Some(result);
        if let Some(next) = fixture.feeds {
            self.fill(next, result.winner.map_or(Side::Nobody, Side::Seed));
        }
    }

    pub(super) fn fill(&mut self, (place, side): (usize, usize), with: Side) {
        if let Some(side) = self.fixtures.get_mut(place).and_then(|it| it.sides.get_mut(side)) {
            *side = with;
        }
    }
}
