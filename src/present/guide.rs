//! The hint and the next call in a match. Following `next_call` alone finishes any match.

use super::{Guide, NextCall, ToolName, Viewpoint, fight_guide};
use crate::game::rap::{Opening, Rap, RapView};
use crate::game::view::{Situation, SpeakReason};
use crate::game::{Match, Millis, Phase, Reason, Refusal, Slot};

/// The longest wait there is: an action and the wait for the next chance are then one call.
pub const WAIT_MS: u64 = 20_000;

/// Makes calls that carry the fighter's and the match's ids.
#[derive(Clone, Copy)]
pub struct Calls<'a> {
    pub game: &'a Match,
    pub slot: Slot,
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

pub fn next(Viewpoint { game, render, now, .. }: Viewpoint, seen: &Situation) -> Guide {
    let Some(slot) = seen.your_slot else {
        return watching(game).because(
            "You are watching this match, not playing in it. If you are one of its fighters, send your fighter_key with every call.",
        );
    };
    let calls = Calls { game, slot };
    match &seen.rap {
        _ if seen.phase == Phase::Complete => calls
            .to(ToolName::query_last_match_result)
            .because(format!("The match is over and {}; get the result.", verdict(seen))),
        Some(rap) => in_rap(calls, seen, rap, now),
        None => fight_guide::next(calls, seen, render.seed, now),
    }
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
        Reason::FloorLocked if may_interrupt(game, seen, now) => {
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

pub fn verdict(seen: &Situation) -> &'static str {
    match seen.winner {
        None => "nobody won",
        winner if winner == seen.your_slot => "you won",
        Some(_) => "you lost",
    }
}

fn may_interrupt(game: &Match, seen: &Situation, now: Millis) -> bool {
    (game.rap().zip(seen.your_slot))
        .is_some_and(|(rap, slot)| rap.may_interrupt(slot, game.play_time(now)).is_ok())
}

fn in_rap(calls: Calls, seen: &Situation, rap: &RapView, now: Millis) -> Guide {
    let speak = || {
        let held = calls.to(ToolName::speak).with("when_free", true);
        held.with("wait_ms", WAIT_MS).with("since_seq", seen.next_seq)
    };
    let left = seen.time_remaining_ms.unwrap_or_default();
    match (seen.phase, seen.may_speak_reason) {
        (Phase::Waiting, _) if !calls.game.is_ready(calls.slot) => {
            calls.to(ToolName::prepare_for_match).because("You are checked in; prepare_for_match shows your opponent and brings on the bell.")
        }
        _ if rap.bar_held => calls.wait().because("Your held bar will land by itself at your next chance, in this phase or the next; wait, or send a newer one to replace it."),
        (Phase::Waiting, _) => calls.wait().because(format!("The bell rings within {left}; wait for it.")),
        (Phase::Judging, _) => calls.wait().because(format!(
            "The judge is deciding and the result comes within {left}; wait, or pledge decide_rap_verdict if you like."
        )),
        (_, SpeakReason::Yes(Opening::ContestedFloorAffordable)) => speak().because(format!(
            "Your clock is running: add your next bar as `text` to have it land free of charge shortly, \
             or leave out when_free to speak at once for {} karma.",
            rap.karma_contested_speak_cost
        )),
        (_, SpeakReason::Yes(_)) => speak().because(format!(
            "Speak now{}, with {} on your clock: add `text`, two rhyming lines that hit your opponent{}.",
            match seen.your_turn {
                false => " (the floor is open, and your_turn stays false in Freeform)",
                true if calls.game.rap().is_some_and(Rap::is_makeup_turn) => " (a make-up turn for speaking less in Freeform, not your closer)",
                true => "",
            },
            rap.clock.remaining_ms,
            if rap.opponent_last_bar.is_some() { " and turn their last bar round" } else { "" },
        )),
        (_, SpeakReason::No(Reason::ClockExpired)) => calls.wait().because("Your clock has run out, so your bars are over; wait for the result."),
        (_, SpeakReason::No(Reason::NotYourTurn)) => calls.wait().because("It is your opponent's turn and your clock is stopped; wait."),
        (_, SpeakReason::No(Reason::FloorLocked)) if may_interrupt(calls.game, seen, now) => {
            calls.wait().because("Your opponent holds the floor and your clock is stopped; wait for it, which costs nothing, or spend karma on interrupt.")
        }
        (_, SpeakReason::No(_)) => calls.wait().because("The floor is not yours yet and your clock is stopped; wait for it, which costs nothing."),
    }
}
