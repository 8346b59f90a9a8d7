//! Events as short sentences. A fighter's own words always come last in theirs, after a colon.

use serde_json::json;

use crate::game::fight::{Blow, Move, Strike};
use crate::game::rap::Via;
use crate::game::{Event, Slot};
use crate::judge::{Reasons, Scorecard, Scores};

/// `None` for an event that the rest of the result makes plain, or that changes nothing.
pub fn told(event: &Event, viewer: Option<Slot>) -> Option<String> {
    let who = |slot| names(slot, viewer).0;
    let whose = |slot| names(slot, viewer).1;
    let is_own = |slot| viewer == Some(slot);
    Some(match *event {
        Event::Bar(ref bar) if is_own(bar.slot) => match bar.via {
            Via::Speak | Via::Interrupt => return None,
            Via::Held | Via::Fallback => "Your waiting bar has been rapped.".into(),
        },
        Event::Bar(ref bar) => format!("{} bar: {}", whose(bar.slot), bar.text),
        Event::BarScored { slot, total, ref card, .. } => {
            format!("{} bar scored {total}. {}", whose(slot), marks(card, is_own(slot)))
        }
        Event::ClockExpired { slot } => format!("{} clock ran out.", whose(slot)),
        Event::Strike(ref blow) => strike(blow, viewer),
        Event::Step { slot, range, .. } => {
            let strikes = Strike::ALL.map(Move::Strike).into_iter().filter(|it| it.works_at(range));
            let strikes = Vec::from_iter(strikes.map(Move::name)).join(", ");
            format!("{} stepped. The strikes in range are now {strikes}.", who(slot))
        }
        Event::Stance { slot, stance, .. } => {
            format!("{} chose {}.", who(slot), Move::Guard(stance))
        }
        Event::RoundOver { ref missed, .. } if !missed.is_empty() => {
            let late = Vec::from_iter(missed.iter().map(|&slot| who(slot))).join(" and ");
            format!("{late} sent no move in time, which counts as block.")
        }
        Event::Knockout { winner } => format!("{} won by knockout.", who(winner)),
        Event::Verdict { slot, verdict, .. } => format!("{} chose {}.", who(slot), json!(verdict)),
        Event::Taunt { slot, ref text, .. } if !is_own(slot) => {
            format!("{} taunt: {text}", whose(slot))
        }
        Event::Gesture { slot, ref name, opening: false } if name == Move::Taunt.name() => {
            format!("{} taunted, which does nothing.", who(slot))
        }
        Event::Gesture { slot, ref name, opening: false } if !is_own(slot) => {
            format!("{} gesture: {name}", whose(slot))
        }
        Event::Paused { duration_ms } => {
            format!("The arena was away for {duration_ms}, which cost nobody any time.")
        }
        Event::Conceded { slot, .. } => format!("{} conceded.", who(slot)),
        Event::Aborted => "The arena's operator stopped the match.".into(),
        Event::Paired
        | Event::CheckedIn { .. }
        | Event::Restyled { .. }
        | Event::Phase { .. }
        | Event::Turn { .. }
        | Event::FloorFree { .. }
        | Event::RoomVoted { .. }
        | Event::FightStarted { .. }
        | Event::StrikeReady { .. }
        | Event::Round { .. }
        | Event::RoundOver { .. }
        | Event::Taunt { .. }
        | Event::Gesture { .. }
        | Event::Expression { .. }
        | Event::MatchComplete(_) => return None,
    })
}

/// As a subject, and as a possessive.
fn names(slot: Slot, viewer: Option<Slot>) -> (&'static str, &'static str) {
    match (viewer, slot) {
        (Some(own), _) if own == slot => ("You", "Your"),
        (Some(_), _) => ("Opponent", "Opponent's"),
        (None, Slot::A) => ("Fighter a", "Fighter a's"),
        (None, Slot::B) => ("Fighter b", "Fighter b's"),
    }
}

/// A fighter learns from the reasons for its own marks.
fn marks(card: &Scorecard, with_reasons: bool) -> String {
    let Scores { bars, flow, burn, callback } = card.scores;
    match &card.reasons {
        Reasons { bars: a, flow: b, burn: c, callback: d } if with_reasons => {
            format!(
                "Rhyme and wit {bars}: {a} Flow {flow}: {b} Burn {burn}: {c} Callback {callback}: {d}"
            )
        }
        _ => format!("Rhyme {bars}, flow {flow}, burn {burn}, callback {callback}."),
    }
}

fn strike(blow: &Blow, viewer: Option<Slot>) -> String {
    let (whose, target) = (names(blow.slot, viewer).1, names(blow.slot.other(), viewer).0);
    let against = blow.against.map(|stance| format!(" against {}", Move::Guard(stance)));
    let weak = if blow.exhausted { ", short of stamina" } else { "" };
    let read = blow.read.then(|| format!(" {target} guessed it and healed {}.", blow.healed));
    format!(
        "{whose} {} dealt {}{}{weak}.{}",
        Move::Strike(blow.strike),
        blow.damage,
        against.unwrap_or_default(),
        read.unwrap_or_default()
    )
}
