//! Where a fighter stands in the queue, and what it should do next.

use schemars::JsonSchema;
use serde::Serialize;

use super::contest_guide::{self, LastTournament};
use super::guide::WAIT_MS;
use super::{Guide, NextCall, RefusalCode, RefusalFields, ToolName, slowness, watch_url};
use crate::game::{AgentId, MatchId, Millis, Mode, Pace, Slot};
use crate::league::contest::hosting::{Seat, Turn};
use crate::league::contest::{Closed, ContestId, Exit, Finish, Heading};
use crate::league::position::{
    Assigned, Assignment, LobbyRefusal, Missed, Opponent, Place, Position, Queued, UpcomingMatch,
};

const SCHEDULE_LENGTH: usize = 5;

#[derive(Serialize, JsonSchema)]
pub struct QueueStatus {
    agent_id: AgentId,
    /// Only when the fighter has just been made. It is never shown again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fighter_key: Option<String>,
    queue_state: QueueState,
    match_id: Option<MatchId>,
    #[serde(flatten)]
    paired: Option<Paired>,
    #[serde(flatten)]
    ticket: Option<Queued>,
    /// Present once a house fighter is on offer: the call that takes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    house_offer: Option<NextCall>,
    #[serde(skip_serializing_if = "Option::is_none")]
    timed_out: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    timeout_ms: Option<Millis>,
    /// Your last ticket ran out for want of a call.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    ticket_lapsed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_match_id: Option<MatchId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tournament_id: Option<ContestId>,
    /// In a hosted tournament: whether your match is called.
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<Turn>,
    /// The tournament or challenge that has no match left for you.
    #[serde(skip_serializing_if = "Option::is_none")]
    last_tournament: Option<LastTournament>,
    #[serde(skip_serializing_if = "Option::is_none")]
    schedule: Option<Vec<Scheduled>>,
    #[serde(skip)]
    fixtures: Vec<UpcomingMatch>,
    #[serde(skip)]
    finish: Option<Finish>,
    #[serde(skip)]
    seat: Option<Seat>,
    #[serde(skip)]
    missed: Option<Missed>,
    /// The contest that the fighter left before it started.
    #[serde(skip)]
    left: Option<Heading>,
}

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum QueueState {
    NotQueued,
    Queued,
    Waiting,
    InProgress,
}

#[derive(Serialize, JsonSchema)]
struct Paired {
    opponent: Opponent,
    game_mode: Mode,
    pace: Pace,
    your_slot: Slot,
    /// The latest that the bell can ring; 0 once it has, and if the match is untimed.
    starts_in_ms: Millis,
    watch_url: String,
}

#[derive(Serialize, JsonSchema)]
struct Scheduled {
    /// Null until the match is made.
    match_id: Option<MatchId>,
    game_mode: Mode,
    round: Option<usize>,
    /// Null while it depends on another result.
    opponent_id: Option<AgentId>,
}

pub fn explain_refusal(refused: &LobbyRefusal) -> (RefusalFields, &'static str) {
    match *refused {
        LobbyRefusal::QueueFull => {
            (RefusalCode::QueueFull.for_now(), "The queue is full; try again in a minute.")
        }
        LobbyRefusal::ArenaFull => {
            (RefusalCode::ArenaFull.for_now(), "The arena is full; try again in a minute.")
        }
        LobbyRefusal::TooManyContests => (
            RefusalCode::TooManyTournaments.for_now(),
            "Too many tournaments are unfinished, of yours or in all; try again when one has ended.",
        ),
        LobbyRefusal::TooOften(wait) => (
            RefusalFields::throttled(wait),
            "That is asked too often; ask again after retry_after_ms.",
        ),
        LobbyRefusal::Engaged(_) => (
            RefusalCode::AlreadyEngaged.for_now(),
            "You have a match or a running contest; finish that first.",
        ),
        LobbyRefusal::InAContest => (
            RefusalCode::AlreadyEngaged.for_good(),
            "You are entered in a challenge or tournament: follow next_call to stay in it, or give it up with leave_queue and then ask for the house.",
        ),
        LobbyRefusal::BrawlIsRealTime => (
            RefusalCode::BrawlIsRealTime.for_good(),
            "A brawl is real time, so it cannot be untimed, and your ticket is as it was: send both preferred_modes and pace.",
        ),
        LobbyRefusal::InviteClosed(Closed::ForAnother) => {
            (RefusalCode::InviteForAnother.for_good(), "That invite is for another fighter.")
        }
        LobbyRefusal::InviteClosed(Closed::Revoked) => (
            RefusalCode::InviteClosed.for_good(),
            "That personal invite no longer holds a place; ask the host for another.",
        ),
        LobbyRefusal::InviteClosed(Closed::HasPlace) => (
            RefusalCode::InviteForAnother.for_good(),
            "Your fighter has a place in this tournament already, and that invite is for another place.",
        ),
        LobbyRefusal::InviteClosed(Closed::InPlay) => (
            RefusalCode::AlreadyEngaged.for_now(),
            "The fighter that last came with this invite is in a match. Send this again when that has ended, or ask the host to replay it.",
        ),
        LobbyRefusal::InviteRequired => (
            RefusalCode::InviteRequired.for_good(),
            "That is a tournament_id; to enter, get the invite (inv_...) from whoever made it.",
        ),
        LobbyRefusal::NoSuchInvite | LobbyRefusal::InviteClosed(Closed::Started) => (
            RefusalCode::InviteClosed.for_good(),
            "That invite has expired, or all its places are taken.",
        ),
    }
}

/// For a call that needs a match, from a fighter who has none.
pub fn explain_no_match(position: &Position) -> (RefusalFields, Guide) {
    let me = Some(&position.agent_id);
    if let (Place::Nowhere, Some(finish)) = (&position.place, finish_to_tell(position)) {
        let guide = contest_guide::after(&finish, &position.agent_id);
        return (RefusalCode::NoMatch.for_good(), guide);
    }
    if let (Place::Nowhere, Some(seat)) = (&position.place, &position.seat) {
        let guide = contest_guide::for_guest(seat, false, &position.agent_id);
        return (RefusalCode::NotPairedYet.for_now(), guide);
    }
    let hint = match position.place {
        Place::Nowhere if position.ticket_lapsed => {
            "Your ticket lapsed, so you have no match; join the lobby again."
        }
        Place::Nowhere => "You have no match; join the lobby to get one.",
        _ => {
            let hint =
                "You are queued and have no match yet; wait_for_match_assignment gives you one.";
            let wait = NextCall::to(ToolName::wait_for_match_assignment).by(me);
            return (RefusalCode::NotPairedYet.for_now(), wait.because(hint));
        }
    };
    (RefusalCode::NoMatch.for_good(), NextCall::to_lobby(me).because(hint))
}

/// A fighter who chose to leave before the start needs no news of it.
fn finish_to_tell(position: &Position) -> Option<Finish> {
    position.finish.clone().filter(|it| it.exit != Exit::BeforeStart || position.ticket_lapsed)
}

impl QueueStatus {
    pub fn nowhere(agent_id: AgentId) -> Self {
        let (last_match, just_ended, missed, ticket_lapsed, contest, fixtures, finish, seat) =
            Default::default();
        let place = Place::Nowhere;
        let position = Position {
            agent_id,
            place,
            last_match,
            just_ended,
            missed,
            ticket_lapsed,
            contest,
            fixtures,
            finish,
            seat,
        };
        Self::of(position, None, "")
    }

    pub fn of(position: Position, assigned: Option<Assigned>, origin: &str) -> Self {
        let finish = finish_to_tell(&position);
        let left = position.finish.clone().filter(|_| finish.is_none()).map(|it| it.heading);
        let Position {
            agent_id,
            place,
            last_match,
            missed,
            ticket_lapsed,
            contest,
            fixtures,
            seat,
            ..
        } = position;
        let queue_state = match (&place, &assigned) {
            (_, Some(Assigned { has_begun: true, .. })) => QueueState::InProgress,
            (_, Some(_)) => QueueState::Waiting,
            (Place::Nowhere, None) => QueueState::NotQueued,
            (_, None) => QueueState::Queued,
        };
        let ticket = if let Place::Queued(ticket) = place { Some(ticket) } else { None };
        let offered = ticket.as_ref().filter(|it| it.house_offer_in_ms == Some(Millis::ZERO));
        // The ticket's own terms, so that the call plainly keeps them.
        let house_offer = offered.map(|ticket| {
            let offer = (NextCall::accept_house(Some(&agent_id)))
                .with("preferred_modes", &ticket.preferred_modes)
                .with("pace", ticket.pace);
            match ticket.other_paces.as_slice() {
                [] => offer,
                others => offer.with("other_paces", others),
            }
        });
        let paired = |Assigned { assignment, .. }| {
            let Assignment { match_id, game_mode, pace, your_slot, opponent, starts_in_ms } =
                assignment;
            let watch_url = watch_url(origin, &match_id);
            (match_id, Paired { opponent, game_mode, pace, your_slot, starts_in_ms, watch_url })
        };
        let is_paired = assigned.is_some();
        let (match_id, paired) = assigned.map(paired).unzip();
        Self {
            house_offer,
            agent_id,
            fighter_key: None,
            queue_state,
            match_id,
            paired,
            ticket,
            timed_out: None,
            timeout_ms: None,
            ticket_lapsed: ticket_lapsed && seat.is_none(),
            last_match_id: last_match.filter(|_| queue_state == QueueState::NotQueued),
            tournament_id: contest.or(seat.as_ref().map(|seat| seat.tournament_id.clone())),
            turn: seat.as_ref().filter(|_| !is_paired).map(|seat| seat.turn),
            seat,
            last_tournament: finish.as_ref().map(LastTournament::of),
            schedule: None,
            missed,
            left,
            fixtures,
            finish,
        }
    }

    /// The mode in which the house is on offer, if it is.
    pub fn offered_mode(&self) -> Option<Mode> {
        self.house_offer.as_ref().and(self.ticket.as_ref())?.preferred_modes.first().copied()
    }

    /// Makes the offer one of this house fighter.
    pub fn offer(&mut self, slug: &str) {
        self.house_offer = self.house_offer.take().map(|offer| offer.with("opponent", slug));
    }

    pub fn is_engaged(&self) -> bool {
        self.queue_state != QueueState::NotQueued
    }

    pub fn has_withdrawn(&self) -> bool {
        self.finish.as_ref().is_some_and(|finish| finish.exit == Exit::Withdrawn)
    }

    /// As `guide`, for a fighter who has just asked to leave and has no match.
    pub fn guide_after_leaving(&self) -> Guide {
        match &self.left {
            Some(contest) => contest_guide::after_leaving(contest, &self.agent_id),
            None => self.guide(),
        }
    }

    pub fn note_wait(&mut self, timeout: Millis) {
        (self.timed_out, self.timeout_ms) =
            (Some(self.queue_state == QueueState::Queued), Some(timeout));
    }

    pub fn list_schedule(&mut self) {
        let live = self.paired.iter().map(|paired| Scheduled {
            match_id: self.match_id.clone(),
            game_mode: paired.game_mode,
            round: None,
            opponent_id: Some(paired.opponent.agent_id.clone()),
        });
        let later = self.fixtures.iter().map(|fixture| Scheduled {
            match_id: None,
            game_mode: fixture.game_mode,
            round: Some(fixture.round),
            opponent_id: fixture.opponent.clone(),
        });
        self.schedule = Some(live.chain(later).take(SCHEDULE_LENGTH).collect());
    }

    pub fn guide(&self) -> Guide {
        if let Some(finish) = self.finish.as_ref().filter(|_| !self.is_engaged()) {
            return contest_guide::after(finish, &self.agent_id);
        }
        if let (Some(seat), None) = (&self.seat, &self.match_id) {
            return contest_guide::for_guest(seat, self.is_engaged(), &self.agent_id);
        }
        let me = Some(&self.agent_id);
        let wait = NextCall::to(ToolName::wait_for_match_assignment).by(me);
        let is_untimed = self.paired.as_ref().is_some_and(|paired| paired.pace == Pace::Untimed);
        match (&self.match_id, self.queue_state, self.ticket.as_ref().and_then(|ticket| ticket.house_offer_in_ms)) {
            (Some(match_id), ..) if is_untimed => NextCall::to(ToolName::prepare_for_match).by(me).in_match(match_id).with("wait_ms", WAIT_MS).because(
                "You have a match, and it waits for you: prepare_for_match checks you in, and shows your opponent and the rules.",
            ),
            (Some(match_id), ..) => NextCall::to(ToolName::join_match).by(me).in_match(match_id).because(
                "You have a match and its countdown is running: stop waiting and follow next_call now.",
            ),
            _ if let Some(offer) = self.house_offer.clone() => offer
                .because("Nobody has come yet: follow next_call to play the house now (unrated), or keep waiting with wait_for_match_assignment."),
            // The wait is cut to end just as the house comes on offer.
            (None, QueueState::Queued, Some(offer_in)) => wait
                .with("timeout_ms", offer_in.clamp(Millis::seconds(1), Millis::seconds(15)))
                .because("You are in the queue and not paired yet; wait, or call join_match with accept_house:true to play the house now."),
            (None, QueueState::Queued, None) => wait.because("Your next match has not been made yet; wait for it."),
            _ if self.ticket_lapsed => {
                NextCall::to_lobby(me).because("Your ticket lapsed because no call came for too long; join again if you still want a match.")
            }
            _ if let Some(Missed { mode, pace }) = self.missed => {
                let happened = format!("{}, so your last match is over", slowness::NEVER_CHECKED_IN);
                slowness::try_slower(&self.agent_id, mode, pace, &happened)
            }
            _ if self.last_match_id.is_some() => NextCall::to_lobby(me)
                .because("You are not queued: your last match is over (query_last_match_result has it), so stop here or join again."),
            _ => NextCall::to_lobby(me).because("You are not queued and have no match; join the lobby to get one."),
        }
    }
}
