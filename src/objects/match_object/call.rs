//! A tool call at a match: who it is from, what it changes, how long it waits, and its answer.

use super::{Act, Ask, Call, CallReply, Errand, HostedMatch, MatchObject, SPECTATORS, WaitLimit};
use crate::game::archive::Listing;
use crate::game::{AgentId, Match, Millis, Mode, Presence, Slot};
use crate::identity::{Caller, Denial, Session};
use crate::league::position::{Assigned, Assignment, REPEATS_FOLLOWED_FOR};
use crate::objects::machine::Machine;
use crate::present::{Acted, ApiError, Frame, RenderContext, Rendered, Viewpoint, Waited};

/// An alarm can come a minute late. A parked wait wakes the match itself this long after one was due.
const ALARM_GRACE: Millis = Millis(50);

/// A call that has had its effect, and has only to be answered.
pub struct PendingCall {
    /// `None` for anyone who is not in the match.
    viewer: Option<Slot>,
    ask: Ask,
    acted: Option<Acted>,
    wait: Option<Wait>,
    /// The answer is a newcomer's first sight of its first result.
    is_debut: bool,
}

/// A wait reads from a cursor and consumes nothing, so a repeated one gives the same events.
#[derive(Clone, Copy)]
struct Wait {
    /// The first event to deliver.
    since_seq: usize,
    /// The first event that can end the wait. `None` if only a chance to act, or the result, does.
    news_from: Option<usize>,
    limit: WaitLimit,
}

impl MatchObject {
    /// Carries the call out. A call that cannot be gets its reply at once, as the error.
    pub(super) fn receive(&mut self, call: Call, now: Millis) -> Result<PendingCall, CallReply> {
        let hosted = self.hosted.as_mut().ok_or(CallReply::NotHere)?;
        let viewer = call.caller.map_or(Ok(None), |caller| hosted.slot_of(&caller, now));
        let viewer = viewer.map_err(CallReply::Denied)?;
        if let Some(agent_id) = &call.only_if_playing
            && !viewer.is_some_and(|slot| hosted.is_playing(slot, agent_id, &call.ask))
        {
            return Err(CallReply::NotHere);
        }
        hosted.receive(viewer, call.ask, now).map_err(CallReply::Failed)
    }

    /// Until when the call should stay parked, if it should.
    pub(super) fn parks_until(&self, call: &PendingCall, now: Millis) -> Option<Millis> {
        let until = call.wait?.limit.until;
        let deadline = || self.next_alarm().map_or(until, |at| at.max(now) + ALARM_GRACE);
        (!call.is_ready(self.game()?, now)).then(|| until.min(deadline()))
    }

    pub(super) fn answer(
        &self,
        call: &PendingCall,
        parked: bool,
        render: &RenderContext,
        now: Millis,
    ) -> CallReply {
        let Some(hosted) = &self.hosted else { return CallReply::NotHere };
        let game = &hosted.game;
        let seed = call.viewer.and_then(|slot| hosted.charter.advice_seed(slot));
        let seed = seed.unwrap_or(render.seed);
        let view = Viewpoint { game, viewer: call.viewer, render, seed, now };
        let waited = call.wait.map(|Wait { since_seq, limit, .. }| Waited {
            since_seq,
            timed_out: !call.is_ready(game, now),
            parked,
            timeout: limit.timeout,
        });
        let result = match (&call.ask, &call.acted) {
            (Ask::Act(act), Some(acted)) => view.action(&act.command, acted, waited),
            (Ask::State { .. } | Ask::Act(_), _) => view.state(),
            (Ask::Wait { .. }, _) => view.wait(waited),
            (Ask::Result, _) => view.result(hosted.rating(), call.is_debut),
            (Ask::Watch, _) => view.public(),
            (Ask::Events { since_seq }, _) => Rendered::json(&Frame::of(game, *since_seq, now)),
            (Ask::Export, _) if game.outcome().is_some() => {
                Rendered::json(&hosted.archive().published())
            }
            (Ask::Export, _) => Err(ApiError::new(
                409,
                "match_not_over",
                "A match can be exported once it is complete.",
            )),
        };
        result.map_or_else(CallReply::Failed, CallReply::Answered)
    }

    /// Whether `act` repeats one that the caller has just made in this match.
    pub(super) fn is_repeat(
        &mut self,
        caller: &Caller,
        act: &Act,
        now: Millis,
    ) -> Result<bool, Denial> {
        let Some(hosted) = &mut self.hosted else { return Ok(false) };
        let slot = hosted.slot_of(caller, now)?;
        Ok(slot.is_some_and(|slot| hosted.has_done(slot, act, now - REPEATS_FOLLOWED_FOR)))
    }

    /// The caller's assignment, if this is its match and it is live. This is not a check-in.
    pub(super) fn assignment(
        &mut self,
        caller: &Caller,
        now: Millis,
    ) -> Result<Option<Assigned>, Denial> {
        let Some(hosted) = &mut self.hosted else { return Ok(None) };
        let (slot, game) = (hosted.slot_of(caller, now)?, &mut hosted.game);
        let Some(slot) = slot.filter(|_| game.outcome().is_none()) else { return Ok(None) };
        game.attend(slot, Presence::Told, now);
        let starts_in = game.details(None, now).starts_in_ms;
        let assignment =
            Assignment::new(&Listing::of(game.setup()), slot, starts_in.unwrap_or_default());
        Ok(Some(Assigned { assignment, has_begun: starts_in.is_none() }))
    }
}

impl HostedMatch {
    /// `None` for a fighter who is not in this match.
    fn slot_of(&mut self, caller: &Caller, now: Millis) -> Result<Option<Slot>, Denial> {
        Ok(self.game.setup().slot_of(&caller.identify(&mut self.charter, now)?))
    }

    /// A match that is over still takes the Worker's retry of an action, which may be what ended it.
    /// Turned away, that would be done again in the fighter's next match.
    fn is_playing(&self, slot: Slot, agent_id: &AgentId, ask: &Ask) -> bool {
        let is_retry =
            || matches!(ask, Ask::Act(act) if act.minted && self.has_done(slot, act, Millis::ZERO));
        self.game.setup().corners[slot].agent_id == *agent_id
            && (self.game.outcome().is_none() || is_retry())
    }

    fn receive(
        &mut self,
        viewer: Option<Slot>,
        ask: Ask,
        now: Millis,
    ) -> Result<PendingCall, ApiError> {
        let arrived = self.game.next_seq();
        if let Some(slot) = viewer {
            self.attend(slot, &ask, now);
        }
        let acted = if let Ask::Act(act) = &ask { Some(self.act(viewer, act, now)?) } else { None };
        let after_last_action =
            |game: &Match| viewer.and_then(|slot| game.last_action(slot)).map_or(0, |seq| seq + 1);
        // An untimed match has nothing to react to, so a fighter hears the news with its next turn.
        let wakes_for_news = viewer.is_none() || !self.game.setup().is_untimed();
        let wait = |since_seq, news_from: Option<usize>, limit| Wait {
            since_seq,
            news_from: news_from.filter(|_| wakes_for_news),
            limit,
        };
        let wait = match (&ask, &acted) {
            (Ask::Wait { since_seq: Some(seq), limit }, _) => {
                let seq = arrived.min(*seq);
                Some(wait(seq, Some(seq), *limit))
            }
            (Ask::Wait { since_seq: None, limit }, _) => {
                Some(wait(after_last_action(&self.game), Some(arrived), *limit))
            }
            (Ask::Act(act), Some(acted)) if acted.result.is_ok() && !act.dry_run => {
                let game = acted.replayed.as_deref().unwrap_or(&self.game);
                let since = match (act.since_seq, game.setup().game_mode) {
                    (Some(seq), _) => acted.seq.min(seq),
                    (None, Mode::RapBattle) => acted.seq.max(after_last_action(game)),
                    // A plan or a round plays at once, and its strikes are part of the answer.
                    (None, Mode::Brawl | Mode::Combat) => acted.seq,
                };
                act.wait.map(|limit| wait(since, None, limit))
            }
            _ => None,
        };
        let sees_result = matches!(ask, Ask::Result) && self.game.outcome().is_some();
        let is_debut = viewer.is_some_and(|slot| sees_result && self.take_debut(slot));
        Ok(PendingCall { viewer, ask, acted, wait, is_debut })
    }

    fn take_debut(&mut self, slot: Slot) -> bool {
        let is_debut = std::mem::take(&mut self.charter.newcomers[slot]);
        if is_debut {
            self.stored.charter_changed();
        }
        is_debut
    }

    fn attend(&mut self, slot: Slot, ask: &Ask, now: Millis) {
        let presence = match ask {
            Ask::State { .. } => Presence::CheckedIn,
            Ask::Wait { .. } => Presence::Ready,
            // Any answer shows who the opponent is.
            Ask::Act(_) | Ask::Result | Ask::Watch | Ask::Events { .. } | Ask::Export => {
                Presence::Told
            }
        };
        self.game.attend(slot, presence, now);
        if let Ask::State { route: Some(session) } = ask {
            self.claim_route(slot, session);
        }
    }

    /// Tells the Lobby, once, of a session that it has not seen this fighter use.
    fn claim_route(&mut self, slot: Slot, session: &Session) {
        if self.charter.routes[slot].replace(session.hash.clone()).as_ref() != Some(&session.hash) {
            self.errands.push(Errand::Route(
                self.game.setup().corners[slot].agent_id.clone(),
                session.clone(),
            ));
        }
    }
}

impl PendingCall {
    pub fn topic(&self) -> &'static str {
        topic(self.viewer)
    }

    /// Whether there is no wait, or what it waits for has come.
    fn is_ready(&self, game: &Match, now: Millis) -> bool {
        let has_news =
            |seq| game.events_since(seq).any(|numbered| numbered.event.is_news_to(self.viewer));
        self.wait.is_none_or(|wait| {
            game.outcome().is_some()
                || self.viewer.is_some_and(|slot| game.can_act(slot, now))
                || wait.news_from.is_some_and(has_news)
        })
    }
}

pub fn topic(viewer: Option<Slot>) -> &'static str {
    match viewer {
        Some(Slot::A) => "a",
        Some(Slot::B) => "b",
        None => SPECTATORS,
    }
}
