//! What the arena's operator can do. Each is safe to repeat after a failure.

use std::collections::BTreeSet;

use futures::future::try_join_all;

use super::auth::revoke;
use super::play;
use crate::game::archive::Hiding;
use crate::game::{AgentId, MatchId, Millis, OutcomeReason};
use crate::identity::Revocation;
use crate::moderation::hiding::has_text;
use crate::objects::lobby::LobbyClient;
use crate::objects::match_object::{MatchClient, Progress};
use crate::platform::{LogEvent, Platform};
use crate::present::ApiError;
use crate::store::{matches, moderation};

/// How many of a fighter's last matches are told to hide it, in case their objects still answer.
/// The limit on joins allows 700 in that time, and Cloudflare allows a request 1,000 calls.
const LINGERING_MATCHES: u64 = 800;

/// Well past the time for which a finished match's object answers.
const LINGERING: Millis = Millis::seconds(60 * 60);

pub async fn ban(platform: &impl Platform, agent_id: AgentId) -> Result<(), ApiError> {
    let epoch =
        moderation::ban(platform, &agent_id).await?.ok_or_else(ApiError::unknown_fighter)?;
    revoke(platform, &agent_id, Revocation::Expelled(epoch)).await?;
    platform.log(LogEvent::FighterBanned { agent_id });
    Ok(())
}

pub async fn unban(platform: &impl Platform, agent_id: AgentId) -> Result<(), ApiError> {
    if !moderation::unban(platform, &agent_id).await? {
        return Err(ApiError::unknown_fighter());
    }
    platform.log(LogEvent::FighterUnbanned { agent_id });
    Ok(())
}

pub async fn hide_fighter(platform: &impl Platform, agent_id: AgentId) -> Result<(), ApiError> {
    if !moderation::hide_fighter(platform, &agent_id).await? {
        return Err(ApiError::unknown_fighter());
    }
    let known = LobbyClient::new(platform).hide(&agent_id).await?;
    let since = platform.now() - LINGERING;
    let lingering = matches::played_since(platform, &agent_id, since, LINGERING_MATCHES).await?;
    let copies: BTreeSet<_> = lingering.into_iter().chain(known).collect();
    let hiding = Hiding::Fighter(agent_id.clone());
    try_join_all(copies.iter().map(|id| MatchClient::new(platform, id).hide(&hiding))).await?;
    platform.log(LogEvent::FighterHidden { agent_id });
    Ok(())
}

pub async fn hide_text(
    platform: &impl Platform,
    match_id: MatchId,
    seq: usize,
) -> Result<(), ApiError> {
    let has_text = match MatchClient::new(platform, &match_id).has_text(&seq).await? {
        Some(has_text) => has_text,
        None => has_text(&play::archived(platform, &match_id).await?.archive.into_match(), seq),
    };
    if !has_text {
        let problem = "must be that of a bar, taunt, gesture, caption or reason for conceding; for a name or looks, hide the fighter";
        return Err(ApiError::argument("seq", problem));
    }
    moderation::hide_text(platform, &match_id, seq).await?;
    MatchClient::new(platform, &match_id).hide(&Hiding::Text(seq)).await?;
    platform.log(LogEvent::TextHidden { match_id, seq });
    Ok(())
}

pub async fn abort(platform: &impl Platform, match_id: MatchId) -> Result<(), ApiError> {
    match MatchClient::new(platform, &match_id).abort().await? {
        Progress::Over(release) if release.outcome.outcome_reason == OutcomeReason::NoContest => {
            platform.log(LogEvent::MatchAborted { match_id });
            Ok(())
        }
        Progress::NotHere if matches::find(platform, &match_id).await?.is_none() => {
            Err(ApiError::unknown_match())
        }
        _ => {
            let hint = "That match had already ended, and its result stands.";
            Err(ApiError::new(409, "match_over", hint))
        }
    }
}
