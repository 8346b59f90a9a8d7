//! Messages between the Worker and its objects. Every one is safe to repeat.

use serde::{Deserialize, Serialize};

use crate::arena::ring::{Order, Release};
use crate::arena::{lobby, to_json};
use crate::game::MatchId;
use crate::platform::{Address, Fault, Platform, retrying};

/// Starts a reply that is a fault. A thrown error would lose its kind on the way.
const FAULT: char = '!';

#[derive(Serialize, Deserialize)]
pub enum ToMatch<Call> {
    Order(Order),
    Call(Call),
}

/// How a match stands, as it says after each order.
#[derive(Serialize, Deserialize)]
pub enum Progress {
    NotHere,
    Live,
    Over(Release),
}

pub fn encode(reply: Result<String, Fault>) -> String {
    reply.unwrap_or_else(|fault| format!("{FAULT}{}", to_json(&fault)))
}

pub async fn send(
    platform: &impl Platform,
    to: Address<'_>,
    message: &impl Serialize,
) -> Result<String, Fault> {
    let message = to_json(message);
    let attempt = async || {
        let reply = platform.send(to, &message).await?;
        match reply.strip_prefix(FAULT) {
            Some(fault) => Err(serde_json::from_str(fault)?),
            None => Ok(reply),
        }
    };
    retrying(platform, attempt).await
}

pub async fn ask_lobby(
    platform: &impl Platform,
    request: &lobby::Request,
) -> Result<lobby::Reply, Fault> {
    Ok(serde_json::from_str(&send(platform, Address::Lobby, request).await?)?)
}

pub async fn order(
    platform: &impl Platform,
    match_id: &MatchId,
    order: Order,
) -> Result<Progress, Fault> {
    let to = match &order {
        Order::Create(charter) => Address::NewMatch(match_id, charter.region),
        _ => Address::Match(match_id),
    };
    Ok(serde_json::from_str(&send(platform, to, &ToMatch::<()>::Order(order)).await?)?)
}
