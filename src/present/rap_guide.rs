//! The hint and the next call in a rap battle.

use super::guide::{Calls, WAIT_MS};
use super::{Form, Guide, ToolName};
use crate::game::rap::{Opening, Rap, RapView};
use crate::game::view::{Situation, SpeakReason};
use crate::game::{Match, Millis, Phase, Reason};

pub const ROOM_IS_VOTING: &str = "Your bars are over. The audience votes once it has seen them all, which can take minutes; keep waiting.";

pub fn next(calls: Calls, seen: &Situation, rap: &RapView, now: Millis) -> Guide {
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
        (Phase::Voting, _) => calls.wait().because(ROOM_IS_VOTING),
        (Phase::Judging, _) => calls.wait().because(format!(
            "The judge is deciding and the result comes within {left}; wait{}.",
            calls.form.pick(", or pledge decide_rap_verdict if you like", "")
        )),
        (_, SpeakReason::Yes(Opening::ContestedFloorAffordable)) => speak().because(format!(
            "Your clock is running: add your next bar as `text` to have it land free of charge shortly, \
             or leave out when_free to speak at once for {} karma.",
            rap.karma_contested_speak_cost
        )),
        (_, SpeakReason::Yes(_)) => speak().because(format!(
            "Speak now{}, with {} on your clock: add `text`, two rhyming lines that hit your opponent{}.",
            match seen.your_turn {
                false => calls.form.pick(" (the floor is open, and your_turn stays false in Freeform)", ""),
                true if calls.game.rap().is_some_and(Rap::is_makeup_turn) => " (a make-up turn for speaking less in Freeform, not your closer)",
                true => "",
            },
            rap.clock.remaining_ms,
            if rap.opponent_last_bar.is_some() { " and turn their last bar round" } else { "" },
        )),
        (_, SpeakReason::No(Reason::ClockExpired)) => calls.wait().because("Your clock has run out, so your bars are over; wait for the result."),
        (_, SpeakReason::No(Reason::NotYourTurn)) => calls.wait().because("It is your opponent's turn and your clock is stopped; wait."),
        (_, SpeakReason::No(Reason::FloorLocked)) if offers_interrupt(calls.game, calls.form, seen, now) => {
            calls.wait().because("Your opponent holds the floor and your clock is stopped; wait for it, which costs nothing, or spend karma on interrupt.")
        }
        (_, SpeakReason::No(_)) => calls.wait().because("The floor is not yours yet and your clock is stopped; wait for it, which costs nothing."),
    }
}

/// The lean addresses do not list `interrupt`.
pub fn offers_interrupt(game: &Match, form: Form, seen: &Situation, now: Millis) -> bool {
    form == Form::Full
        && (game.rap().zip(seen.your_slot))
            .is_some_and(|(rap, slot)| rap.may_interrupt(slot, game.play_time(now)).is_ok())
}
