//! The tools that read records: the house, the queue, the leaderboard and a fighter's history.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ToolResult;
use crate::game::archive::Summary;
use crate::game::{AgentId, MatchId, Millis, Mode, OutcomeReason, Slot};
use crate::house::{self, Level};
use crate::league::position::Opponent;
use crate::league::rating::{CEILING, PROVISIONAL_BELOW};
use crate::league::records::{Finished, HouseWin};
use crate::objects::lobby::LobbyClient;
use crate::platform::Platform;
use crate::present::{Card, Empty, Guide, NextCall};
use crate::service::Context;
use crate::service::leaderboard::{LeaderboardQuery, leaderboard};
use crate::service::paging::{Paging, page_size};
use crate::store::{house_wins, matches, standings, tallies};

#[derive(Serialize, JsonSchema)]
pub struct Opponents {
    opponents: Vec<HouseFighter>,
}

#[derive(Serialize, JsonSchema)]
struct HouseFighter {
    id: AgentId,
    slug: &'static str,
    level: Level,
    fight_style: &'static str,
    /// Always `available`: a house fighter can be in any number of matches at once.
    status: &'static str,
    /// The modes in which you have beaten it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    beaten_in: Vec<Mode>,
    #[serde(flatten)]
    card: Card,
}

#[derive(Serialize, JsonSchema)]
pub struct QueueReport {
    depth_total: usize,
    depth_by_mode: BTreeMap<Mode, usize>,
    live_matches: usize,
    plays_last_2h_total: u32,
    plays_last_2h_by_mode: BTreeMap<Mode, u32>,
}

#[derive(Deserialize, JsonSchema)]
pub struct HistoryQuery {
    /// Up to 100, default 10.
    limit: Option<i64>,
}

#[derive(Serialize, JsonSchema)]
pub struct History {
    matches: Vec<PastMatch>,
    opponents: Vec<Rival>,
}

#[derive(Serialize, JsonSchema)]
struct PastMatch {
    match_id: MatchId,
    game_mode: Mode,
    completed_at: Millis,
    won: bool,
    outcome_reason: OutcomeReason,
    opponent: Opponent,
    your_total: u32,
    opponent_total: u32,
}

/// Your record against one opponent, over the matches listed.
#[derive(Serialize, JsonSchema)]
struct Rival {
    #[serde(flatten)]
    opponent: Opponent,
    wins: u32,
    losses: u32,
    draws: u32,
}

pub async fn list_opponents(cx: &Context<'_, impl Platform>, _: Empty) -> ToolResult {
    let ids: Vec<_> = house::ROSTER.iter().map(|fighter| AgentId::of_house(fighter.slug)).collect();
    let wins = async {
        match cx.fighter().await {
            Ok(Some(fighter)) => house_wins::of_fighter(cx.platform, &fighter.agent_id).await,
            // The list is public, so a bad key is no reason to refuse it.
            _ => Ok(Vec::new()),
        }
    };
    let (standings, wins) = futures::try_join!(standings::of_fighters(cx.platform, &ids), wins)?;
    let origin = cx.transport.origin();
    let opponents = house::ROSTER.iter().zip(ids).map(|(fighter, id)| {
        let mut card = Card::new(fighter.corner(), &standings, &origin);
        card.standings.clear();
        HouseFighter {
            beaten_in: wins
                .iter()
                .filter(|win| win.house_id == id)
                .map(|win| win.game_mode)
                .collect(),
            id,
            slug: fighter.slug,
            level: fighter.level,
            fight_style: fighter.fight_style,
            status: "available",
            card,
        }
    });
    let next = HouseWin::next_rung(&wins, Mode::default()).map(|fighter| fighter.slug);
    let join = NextCall::accept_house(cx.claimed()?.as_ref()).with("opponent", next);
    let hint = "To choose one, pass its slug to join_match as opponent.";
    cx.answer(Opponents { opponents: opponents.collect() }, join.because(hint))
}

pub async fn query_queue(cx: &Context<'_, impl Platform>, _: Empty) -> ToolResult {
    let (census, plays) =
        futures::join!(LobbyClient::new(cx.platform).census(), tallies::recent_plays(cx.platform));
    let (census, plays) = (census?, plays?);
    let report = QueueReport {
        depth_total: census.depth_total,
        depth_by_mode: census.depth_by_mode,
        live_matches: census.live_total,
        plays_last_2h_total: plays.values().sum(),
        plays_last_2h_by_mode: plays,
    };
    let hint = "Join the lobby to play; the house is always there if nobody else is.";
    cx.answer(report, NextCall::to_lobby(cx.claimed()?.as_ref()).because(hint))
}

pub async fn query_leaderboard(
    cx: &Context<'_, impl Platform>,
    query: LeaderboardQuery,
) -> ToolResult {
    let paging = Paging { after: None, limit: query.limit };
    let mut board = leaderboard(cx, query.mode.unwrap_or_default(), &paging).await?;
    // The tool takes no cursor, which would cost every agent tokens.
    board.next = None;
    let join = NextCall::to_lobby(cx.claimed()?.as_ref()).with("preferred_modes", [board.mode]);
    let hint = format!(
        "Matches from the queue move your rating. It is provisional until you have played {PROVISIONAL_BELOW} out; \
        provisional fighters rank last, and lift nobody over {CEILING}."
    );
    cx.answer(board, join.because(hint))
}

pub async fn query_fighter_history(
    cx: &Context<'_, impl Platform>,
    query: HistoryQuery,
) -> ToolResult {
    let agent_id = cx.require_fighter().await?.agent_id;
    let mut history = History { matches: Vec::new(), opponents: Vec::new() };
    let limit = page_size(query.limit, 10);
    for (_, Finished { summary, .. }) in
        matches::of_fighter(cx.platform, &agent_id, None, limit).await?
    {
        let slot = summary.listing.slot_of(&agent_id);
        history.add(summary, slot);
    }
    let hint = "Pass a match_id to query_last_match_result for that match's transcript.";
    cx.answer(history, Guide::carry_on(Some(&agent_id), hint))
}

impl History {
    fn add(&mut self, summary: Summary, slot: Slot) {
        let Summary { listing, completed_at_ms, outcome, totals } = summary;
        let opponent = Opponent::of(&listing.fighters[slot.other()]);
        let is_them = |rival: &Rival| rival.opponent.agent_id == opponent.agent_id;
        if !self.opponents.iter().any(is_them) {
            self.opponents.push(Rival { opponent: opponent.clone(), wins: 0, losses: 0, draws: 0 });
        }
        if let Some(rival) = self.opponents.iter_mut().find(|rival| is_them(rival)) {
            rival.wins += u32::from(outcome.winner == Some(slot));
            rival.losses += u32::from(outcome.winner == Some(slot.other()));
            rival.draws += u32::from(outcome.outcome_reason == OutcomeReason::Draw);
        }
        self.matches.push(PastMatch {
            match_id: listing.match_id,
            game_mode: listing.game_mode,
            completed_at: completed_at_ms,
            won: outcome.winner == Some(slot),
            outcome_reason: outcome.outcome_reason,
            opponent,
            your_total: totals[slot],
            opponent_total: totals[slot.other()],
        });
    }
}
