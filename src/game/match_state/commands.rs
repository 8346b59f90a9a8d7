//! What reaches a match from outside: a fighter's presence and commands, a score, the room's vote.

use super::{Match, Play};
use crate::game::command::Decision;
use crate::game::text::folded;
use crate::game::{
    Accepted, Command, Event, Fact, Millis, Mode, Outcome, OutcomeReason, Phase, Reason, Refusal,
    Secret, Slot, Verse, Vote,
};
use crate::judge::Scorecard;

/// How far a fighter has got towards the bell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    Told,
    CheckedIn,
    Ready,
}

impl Match {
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
    /// It is kept out of `apply`, by which `verify` replays logs, as not every log has this fact.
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

    /// Publishes the room's vote, if the battle is waiting for it.
    pub fn take_vote(&mut self, vote: Vote, now: Millis) {
        if self.awaits_vote_since().is_some() {
            self.record(Event::RoomVoted { vote, judge: self.totals().leader() }, now);
        }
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
}
