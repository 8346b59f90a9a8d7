//! The lasting connections: a spectator's or a phone's WebSocket, and a legacy MCP session's notifications.

use serde::Serialize;
use serde_json::json;

use super::exchange::is_lean;
use super::{Request, is_mcp};
use crate::game::{AgentId, MatchId, Millis};
use crate::identity::{Hash, Session};
use crate::league::contest::ContestId;
use crate::mcp;
use crate::objects::lobby::Notice;
use crate::present::{Guide, NextCall, ToolName};

pub const MOST_SPECTATORS: u32 = 2_000;
/// Twice the largest room, as a phone that reconnects may leave a dead socket behind.
pub const MOST_PHONES: u32 = 4_000;
pub const MOST_LISTENERS: u32 = 10_000;
pub const KEEP_ALIVE: Millis = Millis::seconds(20);

pub enum Stream {
    Spectator { match_id: MatchId, since_seq: u32 },
    Phone(ContestId),
    Notifications(Hash),
}

#[derive(Serialize)]
struct Notification<'a> {
    #[serde(flatten)]
    notice: &'a Notice,
    agent_id: &'a AgentId,
    #[serde(flatten)]
    guide: Guide,
}

/// A request that asks for a stream and gets it wrong is served as an ordinary one, which says why.
pub fn wanted_by(request: &Request) -> Option<Stream> {
    let Request { method: "GET", url, header, .. } = request else { return None };
    // The lean addresses are for models, which are not shown notifications.
    if is_mcp(url) && !is_lean(url) {
        return Session::parse(&mcp::listener(header)?)
            .map(|session| Stream::Notifications(session.hash));
    }
    header("Upgrade").filter(|to| to.eq_ignore_ascii_case("websocket"))?;
    if let Some(event) = url.path().strip_prefix("/api/rooms/") {
        return ContestId::parse(event).map(Stream::Phone);
    }
    let match_id =
        MatchId::parse(url.path().strip_prefix("/api/matches/")?.strip_suffix("/events")?)?;
    let since_seq = url
        .query_pairs()
        .find(|(name, _)| name == "since_seq")
        .map_or(Ok(0), |(_, seq)| seq.parse())
        .ok()?;
    Some(Stream::Spectator { match_id, since_seq })
}

/// What the Lobby pushed, as a server-sent event.
pub fn event(pushed: &str) -> Option<String> {
    let (agent_id, notice): (AgentId, Notice) = serde_json::from_str(pushed).ok()?;
    let me = Some(&agent_id);
    let guide = match &notice {
        Notice::MatchAssigned(assignment) => (NextCall::to(ToolName::join_match).by(me).in_match(&assignment.match_id))
            .because("You have a match and its countdown is running: call join_match with this match_id now."),
        Notice::HouseOffer => NextCall::accept_house(me).because("Nobody has come yet: play the house now (unrated), or keep waiting."),
        Notice::MatchComplete { match_id, .. } => {
            NextCall::to(ToolName::query_last_match_result).by(me).in_match(match_id).because("Your match is over; get the result.")
        }
    };
    let params = json!({ "level": "info", "logger": "pinchline", "data": Notification { notice: &notice, agent_id: &agent_id, guide } });
    let message = json!({ "jsonrpc": "2.0", "method": "notifications/message", "params": params });
    Some(format!("event: message\ndata: {message}\n\n"))
}
