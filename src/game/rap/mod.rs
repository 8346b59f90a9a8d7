//! The rap battle: its state, and how each fact changes it. All instants are play time.

mod bar;
mod decide;
mod due;
mod floor;
mod transcript;
mod view;

#[cfg(test)]
mod properties;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

pub use bar::{Bar, Crowd, TurnKind, Via};
pub(super) use due::Due;
pub use floor::Opening;
pub use transcript::TranscriptLine;
pub use view::{ClockView, CrowdView, FloorView, RapView};

use super::clock::Clock;
use super::{
    Decider, Event, Fact, Millis, Pair, Phase, Profile, RapVerdict, Rules, Secret, Setup, Slot,
    Verse, Vote,
};
use bar::Landed;
use floor::Floor;

#[derive(Clone, Debug, PartialEq)]
pub struct Rap {
    rules: Rules,
    /// Every bar then has a turn, which is called only once the bar before it is scored.
    is_untimed: bool,
    /// Only if a room votes on the battle.
    decider: Option<Decider>,
    stage: Stage,
    rappers: Pair<Rapper>,
    transcript: Vec<Landed>,
}

#[derive(Clone, Debug, PartialEq)]
enum Stage {
    Waiting,
    /// Openings, Closers or an untimed Freeform. The first turn in line starts once it is `called`.
    Turns {
        phase: Phase,
        line: VecDeque<(Slot, TurnKind)>,
        called: bool,
    },
    /// `lapsed` says that the end of the floor's lock has been logged.
    Freeform {
        floor: Option<Floor>,
        lapsed: bool,
        ends: Millis,
    },
    Judging {
        since: Millis,
    },
    /// No rule ends the wait: the count comes from outside, as a score does.
    Voting {
        since: Millis,
    },
    Counted(Vote),
    Over,
}

#[derive(Clone, Debug, PartialEq)]
struct Rapper {
    profile: Profile,
    clock: Clock,
    out_of_time: bool,
    karma: u32,
    total: u32,
    /// The place of the rapper's last bar in the transcript.
    last_bar: Option<usize>,
    freeform_bars: u32,
    slowest_turn: Millis,
    held: Option<Verse>,
    fallback: Option<String>,
    fallback_used: bool,
    pledge: Option<RapVerdict>,
}

impl Stage {
    fn is_after_bars(&self) -> bool {
        !matches!(self, Self::Waiting | Self::Turns { .. } | Self::Freeform { .. })
    }
}

impl Rap {
    pub(super) fn new(setup: &Setup) -> Self {
        let rapper = |slot| Rapper {
            profile: setup.corners[slot].profile.clone(),
            clock: Clock::new(setup.rules.clock_ms),
            out_of_time: false,
            karma: setup.rules.karma_start,
            total: 0,
            last_bar: None,
            freeform_bars: 0,
            slowest_turn: Millis::ZERO,
            held: None,
            fallback: None,
            fallback_used: false,
            pledge: None,
        };
        Self {
            rules: setup.rules,
            is_untimed: setup.is_untimed(),
            decider: setup.billing.as_ref().and_then(|billing| billing.decider),
            stage: Stage::Waiting,
            rappers: Pair::from_fn(rapper),
            transcript: Vec::new(),
        }
    }

    pub fn turn(&self) -> Option<Slot> {
        match &self.stage {
            Stage::Turns { line, called: true, .. } => line.front().map(|(slot, _)| *slot),
            _ => None,
        }
    }

    pub fn is_makeup_turn(&self) -> bool {
        let is_makeup = |&(_, kind): &(Slot, TurnKind)| kind == TurnKind::Makeup;
        matches!(&self.stage, Stage::Turns { line, .. } if line.front().is_some_and(is_makeup))
    }

    pub fn held(&self, slot: Slot) -> Option<&Verse> {
        self.rappers[slot].held.as_ref()
    }

    pub fn bars_landed(&self) -> usize {
        self.transcript.len()
    }

    pub fn totals(&self) -> Pair<u32> {
        Pair::from_fn(|slot| self.rappers[slot].total)
    }

    /// Folds one fact in, and says who may speak after it.
    pub(super) fn evolve(&mut self, fact: &Fact, at: Millis) -> Pair<bool> {
        match fact {
            Fact::Event(event) => self.evolve_event(event, at),
            Fact::Secret(secret) => self.evolve_secret(secret),
        }
        // Every change in who may speak is logged, so between facts no clock starts or stops.
        let open = Pair::from_fn(|slot| self.may_speak(slot, at).is_ok());
        for slot in Slot::BOTH {
            self.rappers[slot].clock.set_running(open[slot], at);
        }
        open
    }

    fn evolve_event(&mut self, event: &Event, at: Millis) {
        match (event, &mut self.stage) {
            (Event::Phase { phase }, _) => self.enter(*phase, at),
            (Event::MatchComplete(_), _) => self.enter(Phase::Complete, at),
            (&Event::Turn { slot, kind }, Stage::Turns { line, called, .. }) => {
                let place = line.iter().position(|&turn| turn == (slot, kind));
                place.and_then(|place| line.remove(place));
                line.push_front((slot, kind));
                *called = true;
            }
            (Event::FloorFree { .. }, Stage::Freeform { lapsed, .. }) => *lapsed = true,
            (Event::RoomVoted { vote, .. }, stage) => *stage = Stage::Counted(*vote),
            (Event::Bar(bar), _) => self.land(bar, at),
            (Event::BarScored { slot, bar, total, card, .. }, _) => {
                self.rappers[*slot].total += total;
                if let Some(landed) = self.transcript.get_mut(*bar) {
                    landed.card = Some(card.clone());
                }
            }
            (Event::ClockExpired { slot }, stage) => {
                self.rappers[*slot].out_of_time = true;
                self.rappers[*slot].held = None;
                if let Stage::Turns { line, called, .. } = stage {
                    line.retain(|(owner, _)| owner != slot);
                    *called = false;
                }
            }
            _ => {}
        }
    }

    fn evolve_secret(&mut self, secret: &Secret) {
        match secret {
            Secret::Held { slot, verse } => self.rappers[*slot].held = Some(verse.clone()),
            Secret::Withdrawn { slot } => self.rappers[*slot].held = None,
            Secret::Pledged { slot, verdict } => self.rappers[*slot].pledge = Some(*verdict),
            Secret::Prepared { slot, fallback: Some(text), .. } => {
                self.rappers[*slot].fallback = Some(text.clone());
            }
            _ => {}
        }
    }

    fn enter(&mut self, phase: Phase, at: Millis) {
        let each = |kind| Slot::BOTH.map(|slot| (slot, kind));
        self.stage = match phase {
            Phase::Openings => self.turns(phase, each(TurnKind::Opening)),
            Phase::Freeform if self.is_untimed => {
                self.turns(phase, each(TurnKind::Reply).repeat(self.rules.bars_each_untimed() - 2))
            }
            Phase::Closers if self.is_untimed => self.turns(phase, each(TurnKind::Closer)),
            Phase::Freeform => {
                Stage::Freeform { floor: None, lapsed: true, ends: at + self.rules.freeform_ms }
            }
            Phase::Closers => {
                let closers = [Slot::B, Slot::A].map(|slot| (slot, TurnKind::Closer));
                self.turns(
                    phase,
                    Slot::BOTH.into_iter().flat_map(|slot| self.makeups(slot)).chain(closers),
                )
            }
            Phase::Judging => Stage::Judging { since: at },
            Phase::Voting => Stage::Voting { since: at },
            _ => Stage::Over,
        };
        if self.stage.is_after_bars() {
            Slot::BOTH.into_iter().for_each(|slot| self.rappers[slot].held = None);
        }
    }

    fn turns(&self, phase: Phase, turns: impl IntoIterator<Item = (Slot, TurnKind)>) -> Stage {
        let line = turns.into_iter().filter(|(slot, _)| !self.rappers[*slot].out_of_time).collect();
        Stage::Turns { phase, line, called: false }
    }

    /// Both get as many bars: one make-up turn for each Freeform bar that `slot` is behind.
    fn makeups(&self, slot: Slot) -> impl Iterator<Item = (Slot, TurnKind)> + use<> {
        let behind = self.rappers[slot.other()]
            .freeform_bars
            .saturating_sub(self.rappers[slot].freeform_bars);
        (0..behind.min(self.rules.max_makeup_turns)).map(move |_| (slot, TurnKind::Makeup))
    }

    fn land(&mut self, bar: &Bar, at: Millis) {
        let rapper = &mut self.rappers[bar.slot];
        rapper.karma = rapper.karma.saturating_sub(bar.karma_spent);
        rapper.last_bar = Some(self.transcript.len());
        rapper.fallback_used |= bar.via == Via::Fallback;
        if bar.via == Via::Held {
            rapper.held = None;
        }
        match &mut self.stage {
            Stage::Turns { line, called, .. } => {
                let took = at - rapper.clock.running_since().unwrap_or(at);
                rapper.slowest_turn = rapper.slowest_turn.max(took);
                line.pop_front();
                *called = false;
            }
            Stage::Freeform { floor, lapsed, .. } => {
                rapper.freeform_bars += 1;
                *floor = Some(Floor::taken(bar.slot, at, &self.rules));
                *lapsed = false;
            }
            _ => {}
        }
        self.transcript.push(Landed { bar: bar.clone(), at, card: None });
    }
}
