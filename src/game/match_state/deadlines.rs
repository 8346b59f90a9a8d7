//! What time does to a match: the next deadline, and what follows when it comes.

use super::{Match, Play};
use crate::game::time::{AT_ONCE, soonest};
use crate::game::{Event, Fact, Millis, Mode, Outcome, OutcomeReason, Phase, Slot, fight, rap};

/// What happens next if nobody calls.
#[derive(Clone, Copy)]
enum Due {
    Forfeit(Outcome),
    Bell,
    Entrance(Slot),
    Rap(rap::Due),
    Fight(fight::Due),
}

impl Match {
    pub fn next_deadline(&self) -> Option<Millis> {
        self.next_due().map(|(at, _)| at)
    }

    /// Applies the next deadline, at the instant it was due.
    pub fn step(&mut self) {
        let Some((at, due)) = self.next_due() else { return };
        let facts = match (due, &self.play) {
            (Due::Forfeit(outcome), _) => vec![Event::MatchComplete(outcome).into()],
            (Due::Bell, Play::Rap(_)) => vec![Event::Phase { phase: Phase::Openings }.into()],
            (Due::Bell, Play::Fight(_)) => vec![Event::Phase { phase: Phase::Fighting }.into()],
            (Due::Entrance(slot), _) => {
                Vec::from_iter(self.seats[slot].entrance(slot).map(Fact::from))
            }
            (Due::Rap(due), Play::Rap(rap)) => rap.fire(due, self.play_time(at)),
            (Due::Fight(due), Play::Fight(fight)) => fight.fire(due, self.play_time(at)),
            (Due::Rap(_) | Due::Fight(_), _) => Vec::new(),
        };
        facts.into_iter().for_each(|fact| self.record(fact, at));
    }

    /// The full length of the shortest clock that may be running against a fighter.
    pub fn shortest_clock(&self) -> Option<Millis> {
        let rules = &self.setup.rules;
        let in_play = match (self.phase, self.setup.game_mode) {
            (Phase::Judging | Phase::Voting | Phase::Verdict | Phase::Complete, _) => return None,
            // Nobody races this clock, so a coarse pulse will do, and most moves come before one.
            _ if self.setup.is_untimed() => {
                return Some(Millis(3 * rules.untimed_move_ms.0).min(rules.untimed_total_ms));
            }
            (Phase::Waiting, _) => rules.bell_latest_ms,
            (Phase::Freeform, _) => rules.clock_ms.min(rules.freeform_ms),
            (_, Mode::RapBattle) => rules.clock_ms,
            (_, Mode::Brawl) => rules.fight_ms,
            (_, Mode::Combat) => rules.round_ms,
        };
        let are_both_here = self.seats.a.checked_in && self.seats.b.checked_in;
        Some(if are_both_here { in_play } else { in_play.min(rules.no_show_ms) })
    }

    /// Gives back the time for which the arena was away. No event is undone.
    pub fn pause(&mut self, since: Millis, now: Millis) {
        let duration_ms = now.max(self.last_at()) - since.max(self.last_event_at());
        self.record(Event::Paused { duration_ms }, now);
    }

    /// Ends the match as no contest, unless it is over.
    pub fn abort(&mut self, now: Millis) {
        if self.outcome.is_none() {
            let outcome = Outcome { winner: None, outcome_reason: OutcomeReason::NoContest };
            self.record(Event::Aborted, now);
            self.record(Event::MatchComplete(outcome), now);
        }
    }

    /// The latest instant, in play time, at which the bell can still ring.
    pub(in crate::game) fn bell_at(&self) -> Millis {
        let rules = &self.setup.rules;
        let latest = self.setup.paired_at_ms + rules.bell_latest_ms;
        match self.seats.a.ready_at.zip(self.seats.b.ready_at) {
            // Only a judge hears an entrance, so a fight has nothing to wait for.
            _ if self.setup.is_untimed() && self.fight().is_some() => self.setup.paired_at_ms,
            Some((a, b)) => latest.min(a.max(b) + rules.bell_after_ready_ms),
            None => latest,
        }
    }

    /// In play time: when a fighter who has not checked in forfeits.
    pub(in crate::game) fn no_show_at(&self) -> Millis {
        self.setup.paired_at_ms + self.setup.rules.no_show_ms
    }

    /// In play time: when `slot` forfeits an untimed match that is waiting for it.
    pub(in crate::game) fn silence_ends(&self, slot: Slot) -> Option<Millis> {
        let at = self.silences?[slot].forfeits_at()?;
        Some(if self.was_told(slot) { at } else { at.min(self.no_show_at()) })
    }

    fn next_due(&self) -> Option<(Millis, Due)> {
        if self.outcome.is_some() {
            return None;
        }
        let forfeit = self.next_forfeit().map(|(at, outcome)| (at, Due::Forfeit(outcome)));
        let has_entrance =
            |&slot: &Slot| self.seats[slot].taunt.is_some() || self.seats[slot].gesture.is_some();
        let opening = match self.phase {
            Phase::Waiting => Some((self.bell_at(), Due::Bell)),
            _ => {
                Slot::BOTH.into_iter().find(has_entrance).map(|slot| (AT_ONCE, Due::Entrance(slot)))
            }
        };
        let in_play = match &self.play {
            Play::Rap(rap) => rap.next_due().map(|(at, due)| (at, Due::Rap(due))),
            Play::Fight(fight) => fight.next_due().map(|(at, due)| (at, Due::Fight(due))),
        };
        let (at, due) = soonest([forfeit, opening, in_play])?;
        Some((self.unix_time(at).max(self.last_at()), due))
    }

    fn next_forfeit(&self) -> Option<(Millis, Outcome)> {
        if !self.setup.is_untimed() {
            return Some((self.no_show_at(), Outcome::forfeit(|slot| !self.has_checked_in(slot))?));
        }
        let at = Slot::BOTH.into_iter().filter_map(|slot| self.silence_ends(slot)).min()?;
        Some((at, Outcome::forfeit(|slot| self.silence_ends(slot) == Some(at))?))
    }
}
