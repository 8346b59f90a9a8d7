//! A tool call at a match: who it is from, what it changes, and how long it waits.

use super::{Acted, Ask, Bout, Call, Errand, Outcome, Ring, SPECTATORS};
use crate::arena::Patience;
use crate::game::{Match, Millis, Presence, Slot};
use crate::league::credentials::{Caller, Denial, Session};

/// A call that has had its effect, and has only to be answered.
pub struct Visit {
    /// `None` for anyone who is not in the match.
    pub viewer: Option<Slot>,
    pub ask: Ask,
    pub acted: Option<Acted>,
    pub wait: Option<Wait>,
}

/// A wait reads from a cursor and consumes nothing, so a repeated one gives the same events.
#[derive(Clone, Copy)]
pub struct Wait {
    /// The first event to deliver.
    pub since_seq: usize,
    /// The first event that could end the wait as news. A wait after an action takes no news.
    news_from: Option<usize>,
    pub patience: Patience,
}

impl Ring {
    /// `None` if no match lives here.
    pub fn receive(&mut self, call: Call, now: Millis) -> Option<Result<Visit, Denial>> {
        let bout = self.bout.as_mut()?;
        let viewer = call.caller.as_ref().map_or(Ok(None), |caller| bout.identify(caller));
        Some(viewer.map(|viewer| bout.visit(viewer, call.ask, now)))
    }
}

impl Bout {
    fn identify(&mut self, caller: &Caller) -> Result<Option<Slot>, Denial> {
        let (setup, keyrings) = (self.game.setup(), &mut self.charter.keyrings);
        let Some(identity) = &caller.vouched else {
            let known = Slot::BOTH
                .into_iter()
                .find(|&slot| keyrings[slot].known().contains(&caller.credential));
            let slot = known.ok_or(Denial::UnknownCredential)?;
            return caller.agrees_with(&setup.corners[slot].agent_id).map(|()| Some(slot));
        };
        caller.agrees_with(&identity.agent_id)?;
        match setup.slot_of(&identity.agent_id) {
            Some(slot) if !keyrings[slot].learn(&caller.credential, identity.key_epoch) => {
                Err(Denial::UnknownCredential)
            }
            slot => Ok(slot),
        }
    }

    fn visit(&mut self, viewer: Option<Slot>, ask: Ask, now: Millis) -> Visit {
        let arrived = self.game.next_seq();
        if let Some(slot) = viewer {
            self.attend(slot, &ask, now);
        }
        let acted = if let Ask::Act(act) = &ask { Some(self.act(viewer, act, now)) } else { None };
        let after_last_action =
            |game: &Match| viewer.and_then(|slot| game.last_action(slot)).map_or(0, |seq| seq + 1);
        let wait = |since_seq, news_from, patience| Wait { since_seq, news_from, patience };
        let wait = match (&ask, &acted) {
            (Ask::Wait { since_seq: Some(seq), patience }, _) => {
                let seq = arrived.min(*seq);
                Some(wait(seq, Some(seq), *patience))
            }
            (Ask::Wait { since_seq: None, patience }, _) => {
                Some(wait(after_last_action(&self.game), Some(arrived), *patience))
            }
            (Ask::Act(act), Some(acted @ Acted { outcome: Outcome::Accepted(_), .. }))
                if !act.dry_run =>
            {
                let game = acted.replayed.as_deref().unwrap_or(&self.game);
                let since = match act.since_seq {
                    Some(seq) => acted.seq.min(seq),
                    // A plan or a round plays at once, and its strikes are part of the answer.
                    None if game.fight().is_some() => acted.seq,
                    None => acted.seq.max(after_last_action(game)),
                };
                act.wait.map(|patience| wait(since, None, patience))
            }
            _ => None,
        };
        Visit { viewer, ask, acted, wait }
    }

    fn attend(&mut self, slot: Slot, ask: &Ask, now: Millis) {
        let presence = match ask {
            Ask::Assignment => Presence::Told,
            Ask::State { .. } => Presence::CheckedIn,
            Ask::Wait { .. } => Presence::Ready,
            Ask::Act(_) | Ask::Result | Ask::Watch { .. } | Ask::Export => return,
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

impl Visit {
    pub fn topic(&self) -> &'static str {
        topic(self.viewer)
    }

    /// Whether there is no wait, or what it waits for has come.
    pub fn is_ready(&self, game: &Match, now: Millis) -> bool {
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
