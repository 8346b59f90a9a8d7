//! A match of any mode: its log, its fold, its deadlines and the one way in for commands.
//!
//! Callers speak Unix time. Inside, instants are *play time*: Unix time less all pauses so far,
//! so one addition moves every deadline.

use super::command::Decision;
use super::fight::{self, Fight};
use super::rap::{self, Rap};
use super::seat::{DroppedLine, Seat};
use super::silence::Silence;
use super::text::folded;
use super::time::{AT_ONCE, soonest};
use super::view::Meter;
use super::{
    Accepted, Command, Event, Fact, Millis, Mode, Numbered, Outcome, OutcomeReason, Pair, Phase,
    Reason, Record, Refusal, Secret, Setup, Slot, Verse, Vote,
};
use crate::judge::Scorecard;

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

/// How far a fighter has got towards the bell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    Told,
    CheckedIn,
    Ready,
}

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

    pub fn last_event_at(&self) -> Millis {
        let last = self.next_seq().checked_sub(1).and_then(|seq| self.event(seq));
        last.map_or(self.setup.paired_at_ms, |event| event.at_ms)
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

    pub fn was_aborted(&self) -> bool {
        self.events_since(self.next_seq().saturating_sub(2))
            .any(|last| *last.event == Event::Aborted)
    }

    /// Notes that a fighter has shown up. Only the first time writes anything.
    pub fn attend(&mut self, slot: Slot, presence: Presence, now: Millis) {
        if self.outcome.is_some() {
            return;
        }
        if presence == Presence::Told && !self.seats[slot].told {
            self.record(Secret::Told { slot }, now);
        }
        if presence >= Presence::CheckedIn && !self.seats[slot].checked_in {
            self.record(Event::CheckedIn { slot }, now);
        }
        let awaits_bell = self.phase == Phase::Waiting && self.seats[slot].ready_at.is_none();
        if presence == Presence::Ready && awaits_bell {
            self.record(Secret::Ready { slot }, now);
        }
    }

    pub fn was_told(&self, slot: Slot) -> bool {
        self.seats[slot].told
    }

    /// How present a fighter is taken to be for sending `command`.
    pub fn presence_of(&self, command: &Command) -> Presence {
        match command {
            Command::Restyle(_) => Presence::Told,
            // The preparation itself makes it ready, so that the bell cannot ring before its entrance.
            Command::Prepare { .. } if self.setup.is_untimed() => Presence::CheckedIn,
            Command::Prepare { .. } => match self.setup.game_mode {
                Mode::RapBattle => Presence::Ready,
                // A slow fighter needs one more call, for its plan, before the bell is hurried.
                Mode::Brawl | Mode::Combat => Presence::CheckedIn,
            },
            _ => Presence::Ready,
        }
    }

    /// What `command` would come to, changing nothing. First `step` through all that is due by `now`.
    pub fn rehearse(
        &self,
        slot: Slot,
        command: &Command,
        now: Millis,
    ) -> Result<Accepted, Refusal> {
        self.decide(slot, command, now).map(|decision| decision.accepted)
    }

    /// First `step` through all that is due by `now`, and again afterwards for what follows at once.
    pub fn apply(
        &mut self,
        slot: Slot,
        command: &Command,
        now: Millis,
    ) -> Result<Accepted, Refusal> {
        let decision =
            self.decide(slot, command, now).inspect_err(|&Refusal { reason, .. }| {
                if let Some(verse) = command.dropped_by(reason).filter(|_| self.outcome.is_none()) {
                    self.record(Secret::Dropped { slot, text: verse.text.clone(), reason }, now);
                }
            })?;
        decision.facts.into_iter().for_each(|fact| self.record(fact, now));
        Ok(decision.accepted)
    }

    /// Lets go of a held bar that `slot` has just landed by another way, so that it lands only once.
    /// This is no part of `apply`, by which logs from before it must still replay.
    pub fn withdraw_held(&mut self, slot: Slot, landed: &Verse, now: Millis) {
        let held = self.rap().and_then(|rap| rap.held(slot));
        if held.is_some_and(|held| folded(&held.text) == folded(&landed.text)) {
            self.record(Secret::Withdrawn { slot }, now);
        }
    }

    /// Whether `command` is the same `Prepare` as this fighter's last.
    pub fn repeats_preparation(&self, slot: Slot, command: &Command) -> bool {
        let Command::Prepare { taunt, gesture, fallback } = command else { return false };
        let last = self.log.iter().rev().find_map(|record| match &record.fact {
            Fact::Secret(Secret::Prepared { slot: of, taunt, gesture, fallback }) => {
                (*of == slot).then_some((taunt, gesture, fallback))
            }
            _ => None,
        });
        last == Some((taunt, gesture, fallback))
    }

    /// Publishes a bar's score, unless it already has one.
    pub fn score(&mut self, bar: usize, card: Scorecard, now: Millis) {
        let event =
            self.rap().filter(|_| self.outcome.is_none()).and_then(|rap| rap.scored(bar, card));
        if let Some(event) = event {
            self.record(event, now);
        }
    }

    pub fn awaits_vote_since(&self) -> Option<Millis> {
        self.rap()?.awaits_vote_since().map(|since| self.unix_time(since))
    }

    /// Publishes the room's vote, if the battle is waiting for it.
    pub fn take_vote(&mut self, vote: Vote, now: Millis) {
        if self.awaits_vote_since().is_some() {
            self.record(Event::RoomVoted { vote, judge: self.totals().leader() }, now);
        }
    }

    pub fn vote(&self) -> Option<Vote> {
        self.events_since(0).find_map(|numbered| match numbered.event {
            Event::RoomVoted { vote, .. } => Some(*vote),
            _ => None,
        })
    }

    /// The latest instant, in play time, at which the bell can still ring.
    pub(super) fn bell_at(&self) -> Millis {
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
    pub(super) fn no_show_at(&self) -> Millis {
        self.setup.paired_at_ms + self.setup.rules.no_show_ms
    }

    /// In play time: when `slot` forfeits an untimed match that is waiting for it.
    pub(super) fn silence_ends(&self, slot: Slot) -> Option<Millis> {
        let at = self.silences?[slot].forfeits_at()?;
        Some(if self.was_told(slot) { at } else { at.min(self.no_show_at()) })
    }

    fn decide(&self, slot: Slot, command: &Command, now: Millis) -> Result<Decision, Refusal> {
        Ok(match command {
            Command::Fight(_) | Command::Gesture { .. }
                if self.outcome.is_some() && self.fight().is_some() =>
            {
                return Err(Reason::MatchOver.into());
            }
            _ if self.outcome.is_some() => return Err(Reason::WrongPhase.into()),
            // A knockout has settled the result.
            Command::Concede { .. } if self.phase == Phase::Verdict => {
                return Err(Reason::WrongPhase.into());
            }
            Command::Expression { name } => {
                Decision::done(Event::Expression { slot, name: name.clone() })
            }
            Command::Restyle(change) => Decision::done(Event::Restyled {
                slot,
                looks: self.seats[slot].looks.overlaid(change),
            }),
            Command::Prepare { taunt, gesture, fallback } => {
                // Whether the judge heard a later entrance would depend on the opponent's speed.
                let is_in_time = !(self.setup.is_untimed() && self.is_ready(slot));
                Decision::done(Secret::Prepared {
                    slot,
                    taunt: taunt.clone().filter(|_| is_in_time),
                    gesture: gesture.clone().filter(|_| is_in_time),
                    fallback: fallback.clone(),
                })
            }
            Command::Concede { reason } => {
                let outcome = Outcome::won(Some(slot.other()), OutcomeReason::Concede);
                let events = [
                    Event::Conceded { slot, reason: reason.clone() },
                    Event::MatchComplete(outcome),
                ];
                Decision { facts: events.map(Fact::from).into(), accepted: Accepted::Done }
            }
            _ => match &self.play {
                Play::Rap(rap) => rap.decide(slot, command, self.play_time(now))?,
                Play::Fight(fight) => fight.decide(slot, command, self.play_time(now))?,
            },
        })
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

    fn record(&mut self, fact: impl Into<Fact>, at: Millis) {
        self.evolve(Record { at_ms: at.max(self.last_at()), fact: fact.into() });
    }

    fn evolve(&mut self, record: Record) {
        let actor = match &record.fact {
            Fact::Event(event) => event.actor(),
            Fact::Secret(Secret::Ordered { slot, .. }) => Some(*slot),
            Fact::Secret(_) => None,
        };
        match &record.fact {
            Fact::Event(event) => self.evolve_event(event),
            Fact::Secret(secret) => self.evolve_secret(secret, record.at_ms),
        }
        let at = self.play_time(record.at_ms);
        let open = match &mut self.play {
            Play::Rap(rap) => rap.evolve(&record.fact, at),
            Play::Fight(fight) => fight.evolve(&record.fact, at),
        };
        for slot in Slot::BOTH {
            self.seats[slot].track_chance(open[slot], actor == Some(slot), record.at_ms);
            let holds_up_bell = self.phase == Phase::Waiting && !self.is_ready(slot);
            if let Some(silences) = &mut self.silences {
                silences[slot].set_owing(open[slot] || holds_up_bell, at);
            }
        }
        if matches!(record.fact, Fact::Event(_)) {
            self.meters.push(Pair::from_fn(|slot| match &self.play {
                Play::Rap(rap) => rap.meter(slot, at),
                Play::Fight(fight) => fight.meter(slot, at),
            }));
        }
        self.log.push(record);
    }

    fn evolve_event(&mut self, event: &Event) {
        if let Some(slot) = event.actor() {
            self.seats[slot].last_action = Some(self.next_seq());
        }
        self.event_places.push(self.log.len());
        match event {
            Event::CheckedIn { slot } => {
                self.seats[*slot].checked_in = true;
                self.seats[*slot].told = true;
            }
            Event::Restyled { slot, looks } => self.seats[*slot].looks = looks.clone(),
            Event::Taunt { slot, opening: true, .. } => {
                self.seats[*slot].played_taunt = self.seats[*slot].taunt.take();
            }
            Event::Gesture { slot, opening: true, .. } => self.seats[*slot].gesture = None,
            Event::Phase { phase } => self.phase = *phase,
            Event::Paused { duration_ms } => {
                self.paused_for = self.paused_for + *duration_ms;
                self.pauses += 1;
            }
            Event::MatchComplete(outcome) => {
                self.phase = Phase::Complete;
                self.outcome = Some(*outcome);
            }
            _ => {}
        }
    }

    fn evolve_secret(&mut self, secret: &Secret, at_ms: Millis) {
        match secret {
            Secret::Told { slot } => self.seats[*slot].told = true,
            Secret::Ready { slot } => self.seats[*slot].ready_at = Some(self.play_time(at_ms)),
            Secret::Prepared { slot, taunt, gesture, .. } => {
                let ready_at = self.setup.is_untimed().then(|| self.play_time(at_ms));
                let seat = &mut self.seats[*slot];
                seat.prepared = true;
                seat.ready_at = seat.ready_at.or(ready_at);
                seat.taunt = taunt.clone().or(seat.taunt.take());
                seat.gesture = gesture.clone().or(seat.gesture.take());
            }
            Secret::Dropped { slot, text, reason } => {
                self.seats[*slot].dropped.push(DroppedLine {
                    at_ms,
                    text: text.clone(),
                    reason: *reason,
                });
            }
            _ => {}
        }
    }
}
