//! The hint and the next call in a brawl or a combat.

use super::guide::{Calls, WAIT_MS};
use crate::api::answer::Guide;
use crate::game::view::Situation;
use crate::game::{Match, Millis, Phase, Reason, Refusal};

pub fn next(calls: Calls, seen: &Situation, now: Millis) -> Guide {
    let best = seen.legal_moves.iter().flatten().max_by_key(|legal| legal.projected_damage);
    match best.filter(|_| calls.game.can_act(calls.slot, now)) {
        _ if seen.phase == Phase::Verdict && seen.your_turn => calls
            .to("decide_verdict")
            .with("verdict", "mercy")
            .because("You won by knockout: choose mercy or punish."),
        Some(best) => calls
            .to("gesture")
            .with("name", best.name)
            .with("wait_ms", WAIT_MS)
            .because("Pick a move from legal_moves."),
        None => calls.wait().because("You have nothing to do yet; the wait returns when you do."),
    }
}

pub fn cause(_game: &Match, refusal: Refusal) -> String {
    match refusal.reason {
        Reason::ActionCadence => {
            format!("Your next strike can resolve in {}", refusal.retry_after.unwrap_or_default())
        }
        _ => "That move is not legal now".into(),
    }
}
