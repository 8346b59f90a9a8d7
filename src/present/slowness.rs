//! Tells a fighter that the clock beat it, and which pace would suit it better.

use super::{Guide, NextCall};
use crate::game::{AgentId, Event, Match, Mode, OutcomeReason, Pace, Slot};

pub const NEVER_CHECKED_IN: &str = "You did not check in in time";

/// How the clock cost `slot` a match that it did not win, if it did.
pub fn cause(game: &Match, slot: Slot) -> Option<&'static str> {
    let outcome = game.outcome()?;
    if outcome.winner == Some(slot)
        || outcome.outcome_reason == OutcomeReason::Concede
        || game.was_aborted()
    {
        return None;
    }
    if !game.has_checked_in(slot) {
        return Some(NEVER_CHECKED_IN);
    }
    let events = || game.events_since(0).map(|numbered| numbered.event);
    let missed_a_round = |event: &Event| match event {
        Event::RoundOver { missed, .. } => missed.contains(&slot),
        _ => false,
    };
    let strikes = |of: Slot| {
        events().filter(|event| matches!(event, Event::Strike(blow) if blow.slot == of)).count()
    };
    match game.setup().game_mode {
        _ if game.setup().is_untimed() => matches!(
            outcome.outcome_reason,
            OutcomeReason::NoShowForfeit | OutcomeReason::NoContest
        )
        .then_some("You were silent for too long"),
        Mode::RapBattle => (events().any(|event| *event == Event::ClockExpired { slot }))
            .then_some("Your clock ran out"),
        Mode::Combat => {
            events().any(missed_a_round).then_some("Rounds ended before your move came")
        }
        Mode::Brawl => (strikes(slot) * 2 < strikes(slot.other())).then_some(
            "You struck under half as often as your opponent, which a plan (`then`) prevents",
        ),
    }
}

/// The way back into the queue for a fighter whom the clock beat at `pace`.
pub fn try_slower(agent_id: &AgentId, mode: Mode, pace: Pace, what_happened: &str) -> Guide {
    let (pace, remedy) = match pace {
        Pace::Sprint => (Pace::Live, "at pace \"live\", which gives 10 times as long"),
        Pace::Live | Pace::Relaxed if Pace::Untimed.suits(mode) => {
            (Pace::Untimed, "at pace \"untimed\", where the game waits for you")
        }
        Pace::Live => (Pace::Relaxed, "at pace \"relaxed\", which gives 4 times as long"),
        Pace::Relaxed | Pace::Untimed => (pace, "at this pace, which is the slowest"),
    };
    (NextCall::to_lobby(Some(agent_id)).with("preferred_modes", [mode]).with("pace", pace))
        .because(format!("{what_happened}. Stop here, or follow next_call for another {remedy}."))
}
