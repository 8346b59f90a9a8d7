//! Ready checks. A fixture is called, by the host or after a pause, and its match is made only when
//! both fighters have answered.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Denied;
use crate::game::{AgentId, Millis};
use crate::league::contest::{Contest, Status};

/// Long enough for a chat model to get from one call to the next.
const PRESENT_FOR: Millis = Millis::seconds(30);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub fixture: usize,
    pub at: Millis,
}

/// When the last call ends of each guest who is waiting for a match here.
#[derive(Default)]
pub struct Attendance {
    pub heard_at: BTreeMap<AgentId, Millis>,
    pub now: Millis,
}

impl Attendance {
    /// Whether the fighter has called since then, and has not gone quiet again.
    pub(super) fn has_answered(&self, agent_id: &AgentId, since: Millis) -> bool {
        let is_fresh = |&at: &Millis| since <= at && self.now <= at + PRESENT_FOR;
        agent_id.house_slug().is_some() || self.heard_at.get(agent_id).is_some_and(is_fresh)
    }
}

impl Contest {
    /// The pairs whose match is to be made now. With no host, that is all who can play.
    pub fn starting_pairs(&self, attendance: &Attendance) -> Vec<(usize, [AgentId; 2])> {
        let mut pairs = self.ready_pairs();
        if self.is_hosted() {
            pairs.retain(|(fixture, pair)| {
                let has_answered = |at| pair.iter().all(|id| attendance.has_answered(id, at));
                self.called_at(*fixture).is_some_and(has_answered)
            });
        }
        pairs
    }

    /// Whether `call_if_due` would change anything.
    pub fn has_calling_to_do(&self, now: Millis) -> bool {
        let is_timed = self.hosting.pause.is_some() && !self.next_to_call().is_empty();
        self.hosting.next_call_at.map_or(is_timed, |at| !is_timed || at <= now)
    }

    /// The pause is counted from when a fixture could first be called.
    pub fn call_if_due(&mut self, now: Millis) {
        let fixtures = self.next_to_call();
        let pause = self.hosting.pause.filter(|_| !fixtures.is_empty());
        self.hosting.next_call_at = pause.map(|it| self.hosting.next_call_at.unwrap_or(now + it));
        if self.hosting.next_call_at.is_some_and(|at| at <= now) {
            self.call(fixtures, now);
        }
    }

    pub fn next_call_at(&self) -> Option<Millis> {
        self.hosting.next_call_at
    }

    /// With one match at a time, naming a fixture calls it in place of the one that was called.
    pub(super) fn call_next(&mut self, chosen: Option<usize>, now: Millis) -> Result<(), Denied> {
        if !self.hosting.at_once && self.is_any_live() {
            return Err(Denied::MatchIsOn);
        }
        if let Some(fixture) = chosen {
            if !self.uncalled().iter().any(|(place, _)| *place == fixture) {
                return Err(Denied::CannotBeCalled);
            }
            self.hosting.calls.retain(|_| self.hosting.at_once);
        }
        let fixtures = chosen.map_or_else(|| self.next_to_call(), |fixture| vec![fixture]);
        if fixtures.is_empty() {
            return Err(Denied::NothingToCall);
        }
        self.call(fixtures, now);
        Ok(())
    }

    /// The fixtures that could be called, in order, except that a series is played to its end.
    pub(super) fn uncalled(&self) -> Vec<(usize, [AgentId; 2])> {
        let mut pairs = self.ready_pairs();
        pairs.retain(|(fixture, _)| self.called_at(*fixture).is_none());
        pairs.sort_by_key(|(place, _)| self.fixtures.get(*place).map(|it| it.played.is_empty()));
        pairs
    }

    /// A call lasts while its fixture could begin.
    pub(in crate::league::contest) fn drop_stale_calls(&mut self) {
        if self.hosting.calls.is_empty() {
            return;
        }
        let playable = self.ready_pairs();
        self.hosting.calls.retain(|call| playable.iter().any(|(place, _)| *place == call.fixture));
        if !self.hosting.at_once {
            let room = usize::from(!self.is_any_live());
            self.hosting.calls.truncate(room);
        }
    }

    pub(super) fn is_called(&self, seed: usize) -> bool {
        let called = self.hosting.calls.iter().filter_map(|call| self.fixtures.get(call.fixture));
        called.filter_map(|fixture| fixture.seeds()).any(|seeds| seeds.contains(&seed))
    }

    pub(super) fn called_at(&self, fixture: usize) -> Option<Millis> {
        self.hosting.calls.iter().find(|call| call.fixture == fixture).map(|call| call.at)
    }

    fn next_to_call(&self) -> Vec<usize> {
        let room = match self.hosting.at_once {
            _ if self.status != Status::Running => 0,
            true => usize::MAX,
            false => usize::from(self.hosting.calls.is_empty() && !self.is_any_live()),
        };
        self.uncalled().into_iter().map(|(fixture, _)| fixture).take(room).collect()
    }

    fn call(&mut self, fixtures: Vec<usize>, at: Millis) {
        self.hosting.calls.extend(fixtures.into_iter().map(|fixture| Call { fixture, at }));
        self.hosting.next_call_at = None;
    }

    fn is_any_live(&self) -> bool {
        self.live_matches().next().is_some()
    }
}
