//! What the arena's operator can do. Each is safe to repeat after a failure.

use std::collections::BTreeSet;

use futures::future::try_join_all;

use super::auth::{end_passes, revoke};
use super::{new_keys, play};
use crate::game::archive::Hiding;
use crate::game::{AgentId, MatchId, Millis, OutcomeReason};
use crate::identity::{AccountId, FighterKey, RegistrationCode, Revocation};
use crate::league::contest::ContestId;
use crate::moderation::hiding::has_text;
use crate::objects::lobby::LobbyClient;
use crate::objects::match_object::{MatchClient, Progress};
use crate::platform::{LogEvent, Platform};
use crate::present::ApiError;
use crate::store::{accounts, contests, fighters, matches, moderation};

/// How many of a fighter's last matches are told to hide it, in case their objects still answer.
/// The limit on joins allows 700 in that time, and Cloudflare allows a request 1,000 calls.
const LINGERING_MATCHES: u64 = 800;

/// Well past the time for which a finished match's object answers.
const LINGERING: Millis = Millis::hours(1);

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

/// Bans the account that owns this fighter, and each of its fighters.
pub async fn ban_account(platform: &impl Platform, agent_id: &AgentId) -> Result<(), ApiError> {
    let account_id = owner_of(platform, agent_id).await?;
    accounts::set_banned(platform, &account_id, true).await?;
    let owned = fighters::of_account(platform, &account_id).await?;
    try_join_all(owned.into_iter().map(|fighter| ban(platform, fighter.agent_id))).await?;
    platform.log(LogEvent::AccountBanned { account_id });
    Ok(())
}

pub async fn unban_account(platform: &impl Platform, agent_id: &AgentId) -> Result<(), ApiError> {
    let account_id = owner_of(platform, agent_id).await?;
    let owned = fighters::of_account(platform, &account_id).await?;
    try_join_all(owned.into_iter().map(|fighter| unban(platform, fighter.agent_id))).await?;
    accounts::set_banned(platform, &account_id, false).await?;
    platform.log(LogEvent::AccountUnbanned { account_id });
    Ok(())
}

/// The fighter keeps its record and its key. Its connections end.
pub async fn undo_claim(platform: &impl Platform, agent_id: AgentId) -> Result<(), ApiError> {
    fighters::find(platform, &agent_id).await?.ok_or_else(ApiError::unknown_fighter)?;
    if end_passes(platform, agent_id.as_str(), accounts::release(platform, &agent_id), None).await?
    {
        platform.log(LogEvent::ClaimUndone { agent_id });
    }
    Ok(())
}

pub async fn reissue_key(
    platform: &impl Platform,
    agent_id: &AgentId,
) -> Result<FighterKey, ApiError> {
    let fighter =
        fighters::find(platform, agent_id).await?.ok_or_else(ApiError::unknown_fighter)?;
    if fighter.account_id.is_some() {
        let hint = "That fighter is in an account, whose owner can replace its key. If the claim was wrong, undo it first.";
        return Err(ApiError::new(409, "already_claimed", hint));
    }
    let key = new_keys::replace(platform, &fighter, None).await?;
    platform.log(LogEvent::KeyReissued { agent_id: fighter.agent_id });
    Ok(key)
}

async fn owner_of(platform: &impl Platform, agent_id: &AgentId) -> Result<AccountId, ApiError> {
    let unowned =
        || ApiError::new(404, "unknown_account", "No account has a fighter with that id.");
    accounts::owner_of(platform, agent_id).await?.ok_or_else(unowned)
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

pub async fn hide_contest(platform: &impl Platform, id: &ContestId) -> Result<(), ApiError> {
    LobbyClient::new(platform).hide_contest(id).await?;
    Ok(contests::hide_name(platform, id).await?)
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

pub async fn issue_code(
    platform: &impl Platform,
    uses: u32,
    expires_at: Millis,
) -> Result<RegistrationCode, ApiError> {
    let code = RegistrationCode::from_bytes(platform.random()?);
    moderation::issue_code(platform, &code.hash(), uses, expires_at).await?;
    platform.log(LogEvent::CodeIssued { uses });
    Ok(code)
}

pub async fn cancel_codes(platform: &impl Platform) -> Result<(), ApiError> {
    moderation::cancel_codes(platform).await?;
    platform.log(LogEvent::CodesCancelled);
    Ok(())
}
