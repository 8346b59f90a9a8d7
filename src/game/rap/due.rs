//! What a rap battle does by itself, and when.

use std::collections::VecDeque;

use super::{Rap, Rapper, Stage, TurnKind, Via};
use crate::game::time::{AT_ONCE, soonest};
use crate::game::{Event, Fact, Millis, Outcome, OutcomeReason, Phase, Slot, Verdict, Verse};

#[derive(Clone, Copy)]
pub enum Due {
    ClockEmpty(Slot),
    Turn(Slot, TurnKind),
    Phase(Phase),
    FloorFree,
    HeldBar(Slot),
    Result,
}

impl Rap {
    /// From when `slot` can speak without paying karma, if nothing else happens first.
    pub fn free_from(&self, slot: Slot) -> Option<Millis> {
        let rapper = &self.rappers[slot];
        match &self.stage {
            Stage::Freeform { floor: Some(floor), .. } if !rapper.out_of_time => {
                Some(floor.opens_to(slot, self.rules.karma_contested_speak_cost == 0))
            }
            _ => rapper.clock.running_since(),
        }
    }

    /// From when `slot` can pledge a verdict, until it has.
    pub fn unpledged_since(&self, slot: Slot) -> Option<Millis> {
        match self.stage {
            Stage::Judging { since } if self.rappers[slot].pledge.is_none() => Some(since),
            _ => None,
        }
    }

    /// If the battle is waiting for a score, when it stops waiting for a model judge's.
    pub fn scores_due(&self) -> Option<Millis> {
        let oldest = self.transcript.get(self.unscored().next()?)?;
        let since = match self.stage {
            Stage::Judging { since } => since,
            Stage::Turns { .. } if self.is_untimed => oldest.at,
            _ => return None,
        };
        Some(since + self.rules.model_judging_ms)
    }

    pub(in crate::game) fn awaits_vote_since(&self) -> Option<Millis> {
        if let Stage::Voting { since } = self.stage { Some(since) } else { None }
    }

    /// The places in the transcript of bars that await a score.
    pub fn unscored(&self) -> impl Iterator<Item = usize> {
        self.transcript
            .iter()
            .enumerate()
            .filter(|(_, landed)| landed.card.is_none())
            .map(|(bar, _)| bar)
    }

    pub(in crate::game) fn next_due(&self) -> Option<(Millis, Due)> {
        let clock =
            |slot| self.rappers[slot].clock.empties_at().map(|at| (at, Due::ClockEmpty(slot)));
        let held = |slot| {
            self.rappers[slot]
                .held
                .as_ref()
                .and(self.free_from(slot))
                .map(|at| (at, Due::HeldBar(slot)))
        };
        // Of two held bars due at once, the rapper who spoke less recently goes.
        let first =
            if self.rappers.b.last_bar < self.rappers.a.last_bar { Slot::B } else { Slot::A };
        soonest([
            clock(Slot::A),
            clock(Slot::B),
            self.stage_due(),
            self.floor_due(),
            held(first),
            held(first.other()),
        ])
    }

    pub(in crate::game) fn fire(&self, due: Due, at: Millis) -> Vec<Fact> {
        let events = match due {
            Due::Turn(slot, kind) => vec![Event::Turn { slot, kind }],
            Due::Phase(phase) => vec![Event::Phase { phase }],
            Due::FloorFree => {
                let open_to =
                    Slot::BOTH.into_iter().filter(|&slot| self.may_speak(slot, at).is_ok());
                vec![Event::FloorFree { open_to: open_to.collect() }]
            }
            Due::HeldBar(slot) => {
                let held = self.rappers[slot].held.iter();
                held.map(|verse| Event::Bar(self.bar(slot, verse, Via::Held, 0))).collect()
            }
            Due::ClockEmpty(slot) => {
                self.fallback(slot).into_iter().chain([Event::ClockExpired { slot }]).collect()
            }
            Due::Result => {
                let voted = match self.stage {
                    Stage::Counted(vote) => self.decider.and_then(|decider| vote.outcome(decider)),
                    _ => None,
                };
                let outcome = (self.forfeit().or(voted))
                    .unwrap_or_else(|| Outcome::won(self.totals().leader(), OutcomeReason::Judged));
                let verdict = outcome.winner.and_then(|slot| {
                    let verdict = Verdict::Rap(self.rappers[slot].pledge?);
                    Some(Event::Verdict { slot, verdict, target: None })
                });
                verdict.into_iter().chain([Event::MatchComplete(outcome)]).collect()
            }
        };
        events.into_iter().map(Fact::from).collect()
    }

    fn stage_due(&self) -> Option<(Millis, Due)> {
        match &self.stage {
            _ if self.scores_due().is_some() => None,
            Stage::Turns { phase, line, called: false } => {
                Some(match (self.next_turn(line), phase) {
                    (Some((slot, kind)), _) => (AT_ONCE, Due::Turn(slot, kind)),
                    (None, Phase::Openings) => (AT_ONCE, Due::Phase(Phase::Freeform)),
                    (None, Phase::Freeform) => (AT_ONCE, Due::Phase(Phase::Closers)),
                    (None, _) => (AT_ONCE, Due::Phase(Phase::Judging)),
                })
            }
            Stage::Freeform { ends, .. } => Some((*ends, Due::Phase(Phase::Closers))),
            Stage::Judging { since } => {
                let has_vote = self.decider.is_some() && self.forfeit().is_none();
                let next = if has_vote { Due::Phase(Phase::Voting) } else { Due::Result };
                Some((*since + self.rules.judging_ms, next))
            }
            Stage::Counted(_) => Some((AT_ONCE, Due::Result)),
            _ => None,
        }
    }

    fn forfeit(&self) -> Option<Outcome> {
        Outcome::forfeit(|slot| self.rappers[slot].last_bar.is_none())
    }

    /// A slow rapper must not spend its closer's time on make-up turns. If its clock might not
    /// last two more, each twice as long as its slowest so far, the closers go first.
    fn next_turn(&self, line: &VecDeque<(Slot, TurnKind)>) -> Option<(Slot, TurnKind)> {
        let (slot, kind) = *line.front()?;
        let Rapper { clock, slowest_turn, .. } = self.rappers[slot];
        let is_short = clock.remaining(AT_ONCE) <= Millis(slowest_turn.0.saturating_mul(4));
        if kind == TurnKind::Makeup && is_short && line.contains(&(slot, TurnKind::Closer)) {
            return line.iter().copied().find(|&(_, kind)| kind == TurnKind::Closer);
        }
        Some((slot, kind))
    }

    /// The lock lapsing, and then the floor opening to its last speaker.
    fn floor_due(&self) -> Option<(Millis, Due)> {
        let Stage::Freeform { floor: Some(floor), lapsed, .. } = &self.stage else { return None };
        let speaker = &self.rappers[floor.speaker];
        let shut_out = speaker.clock.running_since().is_none() && !speaker.out_of_time;
        match (lapsed, shut_out) {
            (false, _) => Some(floor.locked_until),
            (true, true) => Some(floor.opens_to(floor.speaker, self.can_contest(floor.speaker))),
            (true, false) => None,
        }
        .map(|at| (at, Due::FloorFree))
    }

    fn fallback(&self, slot: Slot) -> Option<Event> {
        let rapper = &self.rappers[slot];
        let text = rapper
            .fallback
            .clone()
            .filter(|_| !rapper.fallback_used && self.turn() == Some(slot))?;
        Some(Event::Bar(self.bar(slot, &Verse { text, uses_move: None }, Via::Fallback, 0)))
    }
}
