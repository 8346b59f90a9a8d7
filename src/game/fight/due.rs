//! What a fight does by itself, and when.

use super::{Fight, Stage, Timing, brawl, combat};
use crate::game::time::{AT_ONCE, soonest};
use crate::game::{Event, Fact, Millis, Outcome, OutcomeReason, Phase};

#[derive(Clone, Copy)]
pub enum Due {
    Start,
    Knockout,
    End(Outcome),
    Brawl(brawl::Due),
    Combat(combat::Due),
}

impl Fight {
    /// When this fight, round or wait for a verdict must end.
    pub(super) fn ends(&self) -> Option<Millis> {
        let rules = &self.mat.rules;
        match (self.stage, &self.timing) {
            (Stage::Live { since }, Timing::Brawl(_)) => Some(since + rules.fight_ms),
            (Stage::Live { .. }, Timing::Combat(combat)) => combat.ends(&self.mat),
            (Stage::Verdict { since, .. }, _) => Some(since + rules.verdict_ms),
            _ => None,
        }
    }

    pub(in crate::game) fn next_due(&self) -> Option<(Millis, Due)> {
        let planned =
            |is_live| self.brawl()?.next_due(is_live).map(|(at, due)| (at, Due::Brawl(due)));
        let end = |winner, reason| Some((self.ends()?, Due::End(Outcome::won(winner, reason))));
        match (self.stage, &self.timing) {
            (Stage::Rung, _) if self.is_untimed || (self.checked_in.a && self.checked_in.b) => {
                Some((AT_ONCE, Due::Start))
            }
            (Stage::Waiting | Stage::Rung, _) => planned(false),
            (Stage::Live { .. }, _) if self.mat.is_anyone_down() => Some((AT_ONCE, Due::Knockout)),
            (Stage::Live { .. }, Timing::Brawl(_)) => {
                soonest([end(self.mat.leader(), OutcomeReason::Decision), planned(true)])
            }
            (Stage::Live { .. }, Timing::Combat(combat)) => {
                let (at, due) = combat.next_due(&self.mat);
                Some((at, Due::Combat(due)))
            }
            (Stage::Verdict { winner, .. }, _) => end(Some(winner), OutcomeReason::Ko),
            (Stage::Over, _) => None,
        }
    }

    pub(in crate::game) fn fire(&self, due: Due, at: Millis) -> Vec<Fact> {
        let events = match (due, &self.timing) {
            (Due::Start, _) => vec![Event::FightStarted {
                duration_ms: self.brawl().map(|_| self.mat.rules.fight_ms),
                hp: self.mat.hp(),
                stamina: self.mat.stamina(at),
                range: self.mat.range,
            }],
            (Due::Knockout, _) => match self.mat.leader() {
                Some(winner) if self.is_untimed => {
                    let outcome = Outcome::won(Some(winner), OutcomeReason::Ko);
                    vec![Event::Knockout { winner }, Event::MatchComplete(outcome)]
                }
                Some(winner) => {
                    vec![Event::Knockout { winner }, Event::Phase { phase: Phase::Verdict }]
                }
                None => vec![Event::MatchComplete(Outcome::won(None, OutcomeReason::Ko))],
            },
            (Due::End(outcome), _) => vec![Event::MatchComplete(outcome)],
            (Due::Brawl(due), Timing::Brawl(brawl)) => brawl.fire(&self.mat, due, at),
            (Due::Combat(due), Timing::Combat(combat)) => combat.fire(&self.mat, due, at),
            (Due::Brawl(_) | Due::Combat(_), _) => Vec::new(),
        };
        events.into_iter().map(Fact::from).collect()
    }
}
