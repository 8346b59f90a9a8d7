//! Every request that a match object takes.

use std::rc::Rc;

use super::{Act, Call, CallReply, Charter, HostedMatch, MatchObject, Progress};
use crate::game::archive::Hiding;
use crate::game::{AgentId, MatchId, Millis, Presence, Slot};
use crate::identity::{Caller, Denial, Revocation};
use crate::judge::{Entry, Scorecard};
use crate::league::position::Assigned;
use crate::moderation::hiding::has_text;
use crate::objects::bucket::Rate;
use crate::objects::request::{self, requests};
use crate::objects::{Host, judging};
use crate::platform::{Address, Fault, ModelJudge, ObjectPlatform, Platform};
use crate::present::{Preview, RenderContext};

/// For everyone together. It leaves most of the thread to matches that share the isolate.
const PRACTICE: Rate = Rate { burst: 8, refill: Millis(250) };

requests! { MatchClient => host: MatchObject;
    fn create(charter: Charter) -> () {
        let begin = || HostedMatch::begin(charter);
        host.step(|object, _| _ = object.hosted.get_or_insert_with(begin)).await
    }

    /// A tool call. The match renders the whole result, and the Worker only passes it on.
    fn call(call: Call, render: RenderContext) -> CallReply {
        let call = match host.step(|object, now| object.receive(call, now)).await? {
            Ok(pending) => pending,
            Err(reply) => return Ok(reply),
        };
        let parked = host.park(call.topic(), |object, now| object.parks_until(&call, now)).await?;
        host.look(|object, now| object.answer(&call, parked, &render, now))
    }

    fn assignment(caller: Caller) -> Result<Option<Assigned>, Denial> {
        host.step(|object, now| object.assignment(&caller, now)).await
    }

    fn is_repeat(caller: Caller, act: Act) -> Result<bool, Denial> {
        host.step(|object, now| object.is_repeat(&caller, &act, now)).await
    }

    /// The Lobby has sent the assignment down this fighter's stream.
    fn told(slot: Slot) -> () {
        change(host, |hosted, now| hosted.game.attend(slot, Presence::Told, now)).await
    }

    /// Wakes the object, in case its alarm was lost.
    fn poke() -> Progress {
        host.step(|object, _| object.progress()).await
    }

    fn abort() -> Progress {
        change(host, |hosted, now| hosted.game.abort(now)).await?;
        host.look(|object, _| object.progress())
    }

    fn revoke(agent_id: AgentId, revocation: Revocation) -> () {
        change(host, |hosted, now| hosted.revoke(&agent_id, &revocation, now)).await
    }

    fn hide(hiding: Hiding) -> () {
        change(host, |hosted, _| hosted.hide(hiding)).await
    }

    /// Scores a bar outside any match, or gives the wait until there is time to.
    fn practise(entry: Entry) -> Result<Scorecard, Millis> {
        let platform = host.object().platform();
        let is_limited = platform.settings()?.rate_limits;
        let take_turn = |object: &mut MatchObject, now| {
            object.practice.drawn(&PRACTICE, now).map(|left| object.practice = left)
        };
        match host.step(take_turn).await? {
            Err(wait) if is_limited => Ok(Err(wait)),
            _ => judging::by_embedded(platform, &entry).await.map(Ok),
        }
    }

    /// Scores a bar outside any match, with this judge alone. `None` if the model fails.
    fn judge(entry: Entry, model: Option<ModelJudge>) -> Option<Scorecard> {
        let platform = host.object().platform();
        match model {
            Some(model) => Ok(judging::by_model(platform, &model, &entry).await),
            None => judging::by_embedded(platform, &entry).await.map(Some),
        }
    }

    /// Writes a row and deletes it, which shows whether objects can store anything.
    fn try_storage() -> () {
        host.object().write(&[("trial".into(), Some(String::new())), ("trial".into(), None)])
    }

    fn preview() -> Option<Preview> {
        host.step(|object, _| object.game().map(Preview::of)).await
    }

    /// Whether the event with this `seq` has text that can be hidden.
    fn has_text(seq: usize) -> Option<bool> {
        host.step(|object, _| object.game().map(|game| has_text(game, seq))).await
    }
}

impl<'a, P> MatchClient<'a, P> {
    pub fn new(platform: &'a P, match_id: &'a MatchId) -> Self {
        Self(platform, Address::Match(match_id))
    }

    /// For `create`, as the first request settles where in the world the object is held.
    pub fn near_fighters(platform: &'a P, charter: &'a Charter) -> Self {
        Self(platform, Address::NewMatch(&charter.setup.match_id, charter.region))
    }
}

/// An empty object has nothing to change, which is no failure: its match may have been wiped.
async fn change(
    host: &Rc<Host<MatchObject, impl ObjectPlatform>>,
    change: impl FnOnce(&mut HostedMatch, Millis),
) -> Result<(), Fault> {
    host.step(|object, now| object.hosted.as_mut().map_or((), |hosted| change(hosted, now))).await
}
