//! The objects' end of a call. A match writes its result in full, so the Worker only passes it on.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::answer::Reply;
use super::{ApiError, present};
use crate::arena::lobby::Lobby;
use crate::arena::ring::{Assignment, Call, Release, Ring};
use crate::arena::{Machine, to_json};
use crate::game::Millis;
use crate::league::credentials::Denial;
use crate::platform::{Fault, Room};
use crate::runtime::Host;
use crate::runtime::wire::{self, Progress, ToMatch};

/// An alarm can come a minute late. This long after one was due, a parked wait stands in for it.
const ALARM_GRACE: Millis = Millis(50);

/// What a match needs from the request to word its answer.
#[derive(Serialize, Deserialize)]
pub struct Voice {
    pub origin: String,
    pub warning: Option<String>,
    /// Varies the moves that are suggested. The same for one caller, and unknown to any other.
    pub dice: u32,
}

#[derive(Serialize, Deserialize)]
pub enum FromMatch {
    NotHere,
    Denied(Denial),
    Failed(ApiError),
    Assigned {
        assignment: Assignment,
        has_begun: bool,
    },
    /// In place of an assignment: the Lobby has yet to hear that this match is over.
    Over(Release),
    Answered(Reply),
}

impl FromMatch {
    /// A line of JSON, then the result as it is: it is neither escaped nor parsed on its way.
    fn encode(self) -> String {
        let body = if let Self::Answered(reply) = &self { reply.body.as_str() } else { "" };
        [to_json(&self).as_str(), "\n", body].concat()
    }

    pub fn decode(text: String) -> Result<Self, Fault> {
        let (head, body) = text.split_once('\n').unwrap_or((&text, ""));
        Ok(match serde_json::from_str(head)? {
            Self::Answered(reply) => Self::Answered(Reply { body: body.into(), ..reply }),
            other => other,
        })
    }

    pub fn into_reply(self) -> Result<Reply, ApiError> {
        match self {
            Self::Answered(reply) => Ok(reply),
            Self::Failed(error) => Err(error),
            Self::Denied(denial) => Err(denial.into()),
            Self::NotHere => Err(ApiError::unknown_match()),
            Self::Assigned { .. } | Self::Over(_) => Err(super::context::unexpected()),
        }
    }
}

pub async fn serve_match<R: Room>(host: &Rc<Host<Ring, R>>, message: &str) -> String {
    let serve = async {
        match serde_json::from_str(message)? {
            ToMatch::Order(order) => {
                host.step(|ring, now| ring.obey(order, now)).await?;
                host.look(|ring, _| to_json(&progress(ring)))
            }
            ToMatch::Call((call, voice)) => {
                serve_call(host, call, &voice).await.map(FromMatch::encode)
            }
        }
    };
    wire::encode(serve.await)
}

pub async fn serve_lobby<R: Room>(host: &Rc<Host<Lobby, R>>, message: &str) -> String {
    let serve = async {
        let request = serde_json::from_str(message)?;
        let pending = host.step(|lobby, now| lobby.receive(request, now)).await?;
        host.park(pending.topic(), |lobby, _| lobby.parks_until(&pending)).await?;
        host.look(|lobby, now| to_json(&lobby.reply(pending, now)))
    };
    wire::encode(serve.await)
}

/// For a match that is over, where no call has anything to wait for.
pub(super) fn answer_at_once(mut ring: Ring, call: Call, voice: &Voice, now: Millis) -> FromMatch {
    match (ring.receive(call, now), ring.bout()) {
        (Some(Ok(visit)), Some(bout)) => present::visit(bout, &visit, false, voice, now),
        (Some(Err(denial)), _) => FromMatch::Denied(denial),
        _ => FromMatch::NotHere,
    }
}

async fn serve_call<R: Room>(
    host: &Rc<Host<Ring, R>>,
    call: Call,
    voice: &Voice,
) -> Result<FromMatch, Fault> {
    let visit = match host.step(|ring, now| ring.receive(call, now)).await? {
        Some(Ok(visit)) => visit,
        Some(Err(denial)) => return Ok(FromMatch::Denied(denial)),
        None => return Ok(FromMatch::NotHere),
    };
    let until = |ring: &Ring, now| {
        let until = visit.wait?.patience.until;
        let deadline = || ring.next_alarm().map_or(until, |at| at.max(now) + ALARM_GRACE);
        (!visit.is_ready(ring.bout()?.game(), now)).then(|| until.min(deadline()))
    };
    let parked = host.park(visit.topic(), until).await?;
    host.look(|ring, now| {
        ring.bout()
            .map_or(FromMatch::NotHere, |bout| present::visit(bout, &visit, parked, voice, now))
    })
}

fn progress(ring: &Ring) -> Progress {
    ring.bout().map_or(Progress::NotHere, |bout| {
        Release::of(bout.game()).map_or(Progress::Live, Progress::Over)
    })
}
