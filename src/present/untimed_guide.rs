//! The hint and the next call in an untimed match, which either waits for the caller or for another.

use super::fight_guide::how_to_commit;
use super::guide::{Calls, WAIT_MS};
use super::rap_guide::ROOM_IS_VOTING;
use super::{Guide, NextCall, ToolName};
use crate::game::view::Situation;
use crate::game::{Millis, Phase};

/// With more time left than this, a hint names none, so it reads the same however fast the play.
const SHORT_OF_TIME: Millis = Millis::seconds(120);

/// `suggested_move` is for a combat.
pub fn next(calls: Calls, seen: &Situation, suggested_move: impl Fn() -> NextCall) -> Guide {
    let Calls { game, slot, form } = calls;
    let is_before_play = match &seen.fight {
        Some(fight) => seen.your_turn && fight.round == Some(1),
        None => !game.is_ready(slot),
    };
    if is_before_play && !game.has_prepared(slot) {
        return (calls.to(ToolName::prepare_for_match).with("wait_ms", WAIT_MS))
            .because("You are checked in; prepare_for_match shows your opponent and the rules.");
    }
    if !seen.your_turn {
        return calls.wait().with("timeout_ms", WAIT_MS).because(why_wait(seen));
    }
    let (call, task) = match &seen.rap {
        Some(rap) => {
            let which = if rap.bars_left == Some(1) { "Your closing bar" } else { "Your turn" };
            let answer = match (rap.opponent_last_bar, rap.opponent_taunt) {
                (Some(_), _) => " and turn their last bar round",
                (None, Some(_)) => " and turn their taunt round",
                (None, None) => "",
            };
            let task =
                format!("{which}: add `text`, two rhyming lines that hit your opponent{answer}.");
            (calls.to(ToolName::speak).with("since_seq", seen.next_seq), task)
        }
        None => {
            let round = seen.fight.as_ref().and_then(|fight| fight.round);
            (suggested_move(), format!("Your move{}", how_to_commit(form, round)))
        }
    };
    let hurry = (seen.time_remaining_ms.filter(|&left| left < SHORT_OF_TIME))
        .map(|left| format!(" You forfeit in {left}."));
    call.with("wait_ms", WAIT_MS).because(task + &hurry.unwrap_or_default())
}

fn why_wait(seen: &Situation) -> String {
    if seen.phase == Phase::Voting {
        return ROOM_IS_VOTING.into();
    }
    let Some(left) = seen.time_remaining_ms else {
        return "The judge is scoring the latest bar; wait.".into();
    };
    let state = match &seen.rap {
        None => "Your move is in and hidden, so send no other. Your opponent is still choosing",
        Some(_) if seen.phase == Phase::Waiting => "You are ready. Your opponent is not yet",
        Some(_) => "It is your opponent's turn. It is still writing",
    };
    format!(
        "{state}, and forfeits in {left} if it stays silent. Keep waiting: several timeouts in a row are normal, and cost you nothing."
    )
}
