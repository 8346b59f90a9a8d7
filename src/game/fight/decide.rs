//! "May I?" in a fight. The view and the action ask the same functions.

use super::{Combat, Fight, Order, Stage, Timing};
use crate::game::command::Decision;
use crate::game::{
    Accepted, Command, Event, Fact, Millis, Outcome, OutcomeReason, Reason, Refusal, Slot, Verdict,
};

impl Fight {
    /// Whether a strike in range would resolve now, or in combat be committed.
    pub fn may_strike(&self, slot: Slot, now: Millis) -> Result<(), Refusal> {
        match (self.stage, &self.timing) {
            _ if self.is_decided() => Err(Reason::MatchOver.into()),
            (Stage::Waiting, _) => Err(Reason::MatchNotStarted.into()),
            (Stage::Rung, _) => Err(Reason::OpponentNotReady.into()),
            (_, Timing::Combat(combat)) => Ok(combat.may_commit(slot)?),
            (_, Timing::Brawl(brawl)) => match brawl.cadence_remaining(slot, now) {
                Millis::ZERO => Ok(()),
                wait => Err(Reason::ActionCadence.for_the_next(wait)),
            },
        }
    }

    /// Whether a stance or a taunt would be accepted.
    pub fn may_guard(&self, slot: Slot, now: Millis) -> bool {
        !self.is_decided() && (self.brawl().is_some() || self.may_strike(slot, now).is_ok())
    }

    pub fn may_decide_verdict(&self, slot: Slot) -> Result<(), Reason> {
        match self.verdict_owed() {
            None => Err(Reason::WrongPhase),
            Some((winner, _)) if winner != slot => Err(Reason::NotTheWinner),
            Some(_) => Ok(()),
        }
    }

    pub(in crate::game) fn can_act(&self, slot: Slot, now: Millis) -> bool {
        (self.may_strike(slot, now).is_ok() && !self.has_plan(slot))
            || self.may_decide_verdict(slot).is_ok()
    }

    pub(in crate::game) fn decide(
        &self,
        slot: Slot,
        command: &Command,
        now: Millis,
    ) -> Result<Decision, Refusal> {
        match command {
            Command::Fight(order) => self.order(slot, order, now),
            Command::Gesture { name } => {
                let first = name.parse().map_err(|_| Reason::UnknownMove)?;
                self.order(slot, &Order { first, then: None, guesses: Vec::new() }, now)
            }
            Command::Speak(verse, _) => Ok(Decision::new(
                Event::Taunt { slot, text: verse.text.clone(), opening: false },
                Accepted::Spoken { lock: Millis::ZERO },
            )),
            &Command::DecideVerdict(verdict, target) => {
                self.may_decide_verdict(slot)?;
                let events = [
                    Event::Verdict { slot, verdict: Verdict::Fight(verdict), target },
                    Event::MatchComplete(Outcome::won(Some(slot), OutcomeReason::Ko)),
                ];
                Ok(Decision { facts: events.map(Fact::from).into(), accepted: Accepted::Done })
            }
            _ => Err(Reason::WrongPhase.into()),
        }
    }

    fn order(&self, slot: Slot, order: &Order, now: Millis) -> Result<Decision, Refusal> {
        let rules = &self.mat.rules;
        if self.is_decided() {
            return Err(Reason::MatchOver.into());
        }
        if order.then.as_ref().is_some_and(|then| then.len() > rules.max_plan_moves.into()) {
            return Err(Reason::PlanTooLong.into());
        }
        if order.guesses.len() > rules.max_guesses.into() {
            return Err(Reason::TooManyGuesses.into());
        }
        let gate = self.may_strike(slot, now);
        match &self.timing {
            Timing::Brawl(brawl) => brawl.decide(&self.mat, slot, order, gate, now),
            Timing::Combat(_) => gate.and_then(|()| Combat::decide(&self.mat, slot, order)),
        }
    }
}
