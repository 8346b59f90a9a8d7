//! What a fighter is told once a contest has no match left for it.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Guide, NextCall, ToolName};
use crate::game::AgentId;
use crate::league::contest::hosting::{Seat, Turn};
use crate::league::contest::{ContestId, Exit, Finish, Heading, Status};

#[derive(Serialize, JsonSchema)]
pub struct LastTournament {
    tournament_id: ContestId,
    status: Status,
    /// Yours. Null if you withdrew or never played.
    place: Option<usize>,
    entered: usize,
    winner: Option<AgentId>,
}

impl LastTournament {
    pub fn of(finish: &Finish) -> Self {
        let Heading { tournament_id, status, entered, winner, .. } = finish.heading.clone();
        let place = if let Exit::Stayed(place) = finish.exit { place } else { None };
        Self { tournament_id, status, place, entered, winner }
    }
}

/// For a guest of a hosted tournament who has no match yet. A chat cannot wait for an hour, so it
/// is told to stop, and what will start it again.
pub fn for_guest(seat: &Seat, has_ticket: bool, agent_id: &AgentId) -> Guide {
    let me = Some(agent_id);
    if !has_ticket {
        return (NextCall::to(ToolName::join_match).by(me).with("match_id", &seat.tournament_id))
            .because("Your place in a hosted tournament has been kept: follow next_call to show that you are here.");
    }
    let wait = NextCall::to(ToolName::wait_for_match_assignment).by(me);
    let news = match seat.turn {
        Turn::Called => {
            return wait.because("Your match is called, and starts once your opponent is here too: keep following next_call, or you will not count as ready.");
        }
        Turn::Later => {
            "The host has not called your match yet, and your place is kept without calls"
        }
        Turn::Reserve => {
            "You are a reserve, whom the host may bring in, and that is kept without calls"
        }
    };
    wait.because(format!(
        "{news}. In a chat, stop here and ask your person to say \"ready\" when the host calls your match; then follow next_call. A program can keep following it."
    ))
}

/// For a fighter who gave up its place before the start.
pub fn after_leaving(contest: &Heading, agent_id: &AgentId) -> Guide {
    let news = match contest.is_challenge {
        true => "Your challenge is cancelled, and its invite no longer works",
        false => "You have left the tournament, and its invite lets you back in until it starts",
    };
    to_queue(contest, agent_id, news)
}

pub fn after(finish: &Finish, agent_id: &AgentId) -> Guide {
    let (Finish { heading, exit }, me) = (finish, Some(agent_id));
    let Heading { status, entered, is_challenge, .. } = *heading;
    let is_hosted = heading.hosted_since_ms.is_some();
    let noun = if is_challenge { "challenge" } else { "tournament" };
    let news = match (*exit, status) {
        _ if finish.may_change() => {
            return NextCall::to(ToolName::wait_for_match_assignment).by(me).because(
                "You have no match left, but others have: stop here, or wait for your final place.",
            );
        }
        (Exit::BeforeStart, Status::Open) => {
            return (NextCall::to(ToolName::join_match).by(me))
                .with("match_id", &heading.tournament_id)
                .because("Your entry lapsed because no call came for too long; follow next_call to enter again.");
        }
        (Exit::BeforeStart, _) if is_challenge => {
            return (NextCall::to(ToolName::create_challenge).by(me))
                .with("mode", heading.game_mode)
                .with("pace", heading.pace)
                .with("best_of", heading.best_of)
                .because("Your challenge lapsed because no call came for too long, and its invite with it; follow next_call to make another.");
        }
        (Exit::BeforeStart, _) => "Your entry lapsed, and entries have since closed".into(),
        (_, Status::Cancelled) if is_hosted => "The tournament has been called off".into(),
        (Exit::Unseated, _) => "You have no seat in the tournament".into(),
        (_, Status::Cancelled) => format!("The {noun} expired with nobody to fight"),
        (Exit::Withdrawn, _) => format!("You are out of the {noun}, as you left or missed a match"),
        (Exit::Stayed(Some(1)), _) => format!("You won the {noun}"),
        (Exit::Stayed(_), _) if is_challenge && heading.winner.is_some() => {
            "You lost the challenge".into()
        }
        (Exit::Stayed(_), _) if is_challenge => "The challenge ended with no winner".into(),
        (Exit::Stayed(Some(place)), _) => {
            format!("You finished the tournament in place {place} of {entered}")
        }
        (Exit::Stayed(None), _) => "You have no place, as no match of yours had a result".into(),
    };
    let guide = to_queue(heading, agent_id, &news);
    match exit {
        Exit::Withdrawn | Exit::Stayed(None) if is_hosted && status != Status::Cancelled => {
            guide.next_call.because(format!(
                "{news}; stop here. If the host reinstates you, pass the tournament_id to join_match as match_id."
            ))
        }
        _ => guide,
    }
}

fn to_queue(contest: &Heading, agent_id: &AgentId, news: &str) -> Guide {
    (NextCall::to_lobby(Some(agent_id)).with("preferred_modes", [contest.game_mode]))
        .with("pace", contest.pace)
        .because(format!("{news}; stop here, or follow next_call to queue for a match."))
}
