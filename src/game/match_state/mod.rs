//! A match of any mode: its log, and the state that the log comes to.
//!
//! Callers speak Unix time. Inside, instants are *play time*: Unix time less all pauses so far,
//! so one addition moves every deadline.

mod commands;
mod deadlines;
mod fold;

pub use commands::Presence;

use super::fight::Fight;
use super::rap::Rap;
use super::seat::Seat;
use super::silence::Silence;
use super::view::Meter;
use super::{Event, Fact, Millis, Mode, Numbered, Outcome, Pair, Phase, Record, Setup, Slot, Vote};

#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    setup: Setup,
    log: Vec<Record>,
    /// Where each event is in the log; its place here is its `seq`.
    event_places: Vec<usize>,
    /// Both meters just after each event, by `seq`.
    meters: Vec<Pair<Meter>>,
    pub(super) seats: Pair<Seat>,
    pub(super) play: Play,
    /// Only in an untimed match.
    silences: Option<Pair<Silence>>,
    phase: Phase,
    outcome: Option<Outcome>,
    paused_for: Millis,
    pauses: u32,
}

/// The state that is particular to a mode.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Play {
    Rap(Box<Rap>),
    Fight(Box<Fight>),
}

impl Match {
    pub fn new(setup: Setup) -> Self {
        let paired = Record { at_ms: setup.paired_at_ms, fact: Event::Paired.into() };
        Self::restore(setup, [paired])
    }

    pub fn restore(setup: Setup, log: impl IntoIterator<Item = Record>) -> Self {
        let seat =
            |slot| Seat { looks: setup.corners[slot].profile.looks.clone(), ..Seat::default() };
        let mut restored = Self {
            log: Vec::new(),
            event_places: Vec::new(),
            meters: Vec::new(),
            seats: Pair::from_fn(seat),
            play: match setup.game_mode {
                Mode::RapBattle => Play::Rap(Rap::new(&setup).into()),
                Mode::Brawl | Mode::Combat => Play::Fight(Fight::new(&setup).into()),
            },
            silences: setup.is_untimed().then(|| Pair::from_fn(|_| Silence::new(&setup.rules))),
            phase: Phase::Waiting,
            outcome: None,
            paused_for: Millis::ZERO,
            pauses: 0,
            setup,
        };
        log.into_iter().for_each(|record| restored.evolve(record));
        restored
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn log(&self) -> &[Record] {
        &self.log
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn pauses(&self) -> u32 {
        self.pauses
    }

    pub fn rap(&self) -> Option<&Rap> {
        match &self.play {
            Play::Rap(rap) => Some(rap),
            Play::Fight(_) => None,
        }
    }

    pub fn fight(&self) -> Option<&Fight> {
        match &self.play {
            Play::Rap(_) => None,
            Play::Fight(fight) => Some(fight),
        }
    }

    /// The `seq` that the next event will take. It doubles as the state's version.
    pub fn next_seq(&self) -> usize {
        self.event_places.len()
    }

    /// What seeded choices are keyed by. Untimed, it is the bar or the round, which no delay changes.
    pub fn moment(&self) -> usize {
        match &self.play {
            _ if !self.setup.is_untimed() => self.next_seq(),
            Play::Rap(rap) => rap.bars_landed(),
            Play::Fight(fight) => fight.round().map_or(0, usize::from),
        }
    }

    /// Whether nothing has happened since this version. A score follows its bar by a moment, and does not count.
    pub fn is_current(&self, version: usize) -> bool {
        let is_score = |numbered: Numbered| matches!(numbered.event, Event::BarScored { .. });
        version <= self.next_seq() && self.events_since(version).all(is_score)
    }

    pub fn events_since(&self, seq: usize) -> impl Iterator<Item = Numbered<'_>> {
        (seq..self.next_seq()).filter_map(|seq| self.event(seq))
    }

    pub fn event(&self, seq: usize) -> Option<Numbered<'_>> {
        match self.log.get(*self.event_places.get(seq)?)? {
            Record { at_ms, fact: Fact::Event(event) } => {
                Some(Numbered { seq, at_ms: *at_ms, event })
            }
            Record { fact: Fact::Secret(_), .. } => None,
        }
    }

    pub fn meters_since(&self, seq: usize) -> &[Pair<Meter>] {
        self.meters.get(seq..).unwrap_or_default()
    }

    /// When the log last grew. Time never runs backwards from here.
    pub fn last_at(&self) -> Millis {
        self.log.last().map_or(self.setup.paired_at_ms, |record| record.at_ms)
    }

    pub fn play_time(&self, now: Millis) -> Millis {
        now.max(self.last_at()) - self.paused_for
    }

    pub fn unix_time(&self, play_time: Millis) -> Millis {
        play_time + self.paused_for
    }

    pub fn last_event_at(&self) -> Millis {
        let last = self.next_seq().checked_sub(1).and_then(|seq| self.event(seq));
        last.map_or(self.setup.paired_at_ms, |event| event.at_ms)
    }

    pub fn was_aborted(&self) -> bool {
        self.events_since(self.next_seq().saturating_sub(2))
            .any(|last| *last.event == Event::Aborted)
    }

    pub fn was_told(&self, slot: Slot) -> bool {
        self.seats[slot].told
    }

    pub fn awaits_vote_since(&self) -> Option<Millis> {
        self.rap()?.awaits_vote_since().map(|since| self.unix_time(since))
    }

    pub fn vote(&self) -> Option<Vote> {
        self.events_since(0).find_map(|numbered| match numbered.event {
            Event::RoomVoted { vote, .. } => Some(*vote),
            _ => None,
        })
    }
}
