//! The hint and the next call in a match. Following `next_call` alone finishes any match.

use super::fight_guide::{self, FightGuide};
use super::{Form, Guide, NextCall, ToolName, Viewpoint, rap_guide, untimed_guide};
use crate::game::fight::Fight;
use crate::game::view::Situation;
use crate::game::{Match, Mode, Phase, Reason, Refusal, Slot};

/// The longest wait there is: an action and the wait for the next chance are then one call.
pub const WAIT_MS: u64 = 20_000;

/// Makes calls that carry the fighter's and the match's ids.
#[derive(Clone, Copy)]
pub struct Calls<'a> {
    pub game: &'a Match,
    pub slot: Slot,
    pub form: Form,
}

impl Calls<'_> {
    pub fn to(self, tool: ToolName) -> NextCall {
        let setup = self.game.setup();
        NextCall::to(tool).by(Some(&setup.corners[self.slot].agent_id)).in_match(&setup.match_id)
    }

    pub fn wait(self) -> NextCall {
        self.to(ToolName::wait_for_match_event).with("since_seq", self.game.next_seq())
    }
}

pub fn next(Viewpoint { game, render, seed, now, .. }: Viewpoint, seen: &Situation) -> Guide {
    let Some(slot) = seen.your_slot else {
        return watching(game).because(match render.is_signed_in {
            true => "You are watching this match, not playing in it.",
            false => "You are watching this match, not playing in it. If you are one of its fighters, send your fighter_key with every call.",
        });
    };
    let calls = Calls { game, slot, form: render.form };
    if seen.phase == Phase::Complete {
        let hint = format!("The match is over and {}; get the result.", verdict(game, Some(slot)));
        return calls.to(ToolName::query_last_match_result).because(hint);
    }
    let fights = FightGuide { calls, seen, seed, now };
    if game.setup().is_untimed() {
        return untimed_guide::next(calls, seen, || fights.suggestion());
    }
    let guide = match seen.game_mode {
        Mode::RapBattle => seen.rap.as_ref().map(|rap| rap_guide::next(calls, seen, rap, now)),
        Mode::Brawl => seen.fight.as_ref().map(|fight| fights.in_brawl(fight)),
        Mode::Combat => seen.fight.as_ref().map(|fight| fights.in_combat(fight)),
    };
    guide.unwrap_or_else(|| calls.wait().because("Wait for the match to move on."))
}

/// A spectator's next step. Never the lobby, where a fighter who forgot its key would be made anew.
pub fn watching(game: &Match) -> NextCall {
    let to = |tool| NextCall::to(tool).in_match(&game.setup().match_id);
    match game.outcome() {
        Some(_) => to(ToolName::query_last_match_result),
        None => to(ToolName::wait_for_match_event).with("since_seq", game.next_seq()),
    }
}

pub fn after_refusal(view: Viewpoint, seen: &Situation, refusal: Refusal) -> Guide {
    let (Viewpoint { game, now, .. }, Guide { hint, next_call }) = (view, next(view, seen));
    let wait = refusal.retry_after.unwrap_or_default();
    let cause = match refusal.reason {
        // An action comes with a credential, so the lobby knows this caller.
        Reason::NotAParticipant => {
            return NextCall::to_lobby(None).because(
                "You are not one of this match's two fighters: follow next_call to a match of your own.",
            );
        }
        _ if seen.phase == Phase::Complete => {
            return next_call.because(format!("That came too late. {hint}"));
        }
        Reason::WrongPhase if game.setup().is_untimed() => match seen.phase {
            Phase::Waiting => "The battle starts only when both are ready".into(),
            _ => "An untimed match has no interrupts or verdicts".into(),
        },
        Reason::WrongPhase => "That cannot be done in this phase".into(),
        Reason::ClockExpired => "Your clock has run out, so your bars are over".into(),
        Reason::NotYourTurn => "It is not your turn".into(),
        Reason::FloorLocked => format!("The floor is locked, and is yours to take in {wait}"),
        Reason::SpeakCooldown => {
            "After your bar the floor belongs to your opponent for a moment".into()
        }
        Reason::ContestedFloorUnaffordable => {
            format!("You lack the karma to speak twice running; it is free in {wait}")
        }
        Reason::NothingToInterrupt => {
            "Your opponent holds no lock, so there is nothing to interrupt".into()
        }
        Reason::InsufficientKarma => "You lack the karma to interrupt".into(),
        Reason::StaleMatchState => "The match has moved on since expected_state_version".into(),
        Reason::RateLimited if refusal.retry_after.is_some() => {
            format!("Too many free actions; the next is taken in {wait}")
        }
        Reason::RateLimited => "You have used up this match's free actions".into(),
        _ => fight_guide::cause(&game.setup().rules, seen, refusal),
    };
    let remedy = match refusal.reason {
        // A bar that is written before the opponent's cannot answer it.
        _ if game.setup().is_untimed() => "follow next_call",
        Reason::FloorLocked if rap_guide::offers_interrupt(game, view.render.form, seen, now) => {
            "send the bar with when_free:true and it will land by itself, or spend karma on interrupt to land it now"
        }
        Reason::NotYourTurn
        | Reason::FloorLocked
        | Reason::SpeakCooldown
        | Reason::ContestedFloorUnaffordable => {
            "wait for your chance, or send the bar with when_free:true and it will land by itself"
        }
        _ => "follow next_call",
    };
    next_call.because(format!("{cause}: {remedy}."))
}

/// Whether a refusal with no known end can still end.
pub fn is_temporary(reason: Reason, phase: Phase) -> bool {
    match reason {
        Reason::WrongPhase => phase == Phase::Waiting,
        Reason::NotYourTurn
        | Reason::NothingToInterrupt
        | Reason::StaleMatchState
        | Reason::MatchNotStarted
        | Reason::OpponentNotReady
        | Reason::OutOfRange
        | Reason::AlreadyCommitted => true,
        _ => false,
    }
}

pub fn verdict(game: &Match, viewer: Option<Slot>) -> String {
    let verdict = match game.outcome().and_then(|outcome| outcome.winner) {
        None => "nobody won",
        winner if winner == viewer => "you won",
        Some(_) => "you lost",
    };
    match game.fight().and_then(Fight::double_knockout).zip(viewer) {
        Some((below, slot)) => format!(
            "{verdict}: both fell at once, you to {} HP below zero and your opponent to {}",
            below[slot],
            below[slot.other()]
        ),
        None => verdict.into(),
    }
}
