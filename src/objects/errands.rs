//! The calls that each machine makes to the outside world.

use super::host::Hosted;
use super::judging;
use super::lobby::{self, Lobby, LobbyClient};
use super::match_object::{self, MatchClient, MatchObject, Progress, SPECTATORS};
use super::room::{RoomClient, RoomObject};
use crate::game::MatchId;
use crate::league::contest::MAX_ENTRANTS;
use crate::platform::{Fault, LogEvent, Platform, Rows, random_bits, retrying};
use crate::store::{contests, matches, settlement};

const PARKED_PER_FIGHTER: usize = 4;
const PARKED_SPECTATORS: usize = 200;

impl Hosted for MatchObject {
    fn open(rows: &Rows, _: &impl Platform) -> Result<Self, Fault> {
        Ok(Self::restore(rows)?)
    }

    async fn run(
        errand: match_object::Errand,
        platform: &impl Platform,
    ) -> Result<Option<match_object::Report>, Fault> {
        Ok(match errand {
            match_object::Errand::Score { bar, entry, judge: Some(judge) } => {
                Some(match judging::by_model(platform, &judge, &entry).await {
                    Some(card) => match_object::Report::Scored { bar, card },
                    None => match_object::Report::ModelFailed { bar },
                })
            }
            match_object::Errand::Score { bar, entry, judge: None } => {
                Some(match judging::by_embedded(platform, &entry).await {
                    Ok(card) => match_object::Report::Scored { bar, card },
                    Err(fault) => {
                        platform.log(LogEvent::ErrandFailed { fault: fault.to_string() });
                        match_object::Report::EmbeddedFailed
                    }
                })
            }
            match_object::Errand::Count { event, match_id, decider, until } => {
                let vote = RoomClient::new(platform, &event).count(&match_id, &decider, &until);
                Some(match_object::Report::Counted(vote.await?))
            }
            match_object::Errand::List(match_id) => {
                LobbyClient::new(platform).list(&match_id).await?;
                Some(match_object::Report::Listed)
            }
            match_object::Errand::Release(release) => {
                LobbyClient::new(platform).release(&release).await?;
                Some(match_object::Report::Released)
            }
            match_object::Errand::Archive { summary, archive, unrated } => {
                let settle =
                    async || settlement::settle(platform, &summary, &archive, unrated).await;
                Some(match_object::Report::Archived(retrying(platform, settle).await?))
            }
            match_object::Errand::Route(agent_id, session) => {
                LobbyClient::new(platform).claim_route(&agent_id, &session).await?;
                None
            }
        })
    }

    fn max_parked(topic: &str) -> usize {
        if topic == SPECTATORS { PARKED_SPECTATORS } else { PARKED_PER_FIGHTER }
    }
}

impl Hosted for RoomObject {
    fn open(rows: &Rows, platform: &impl Platform) -> Result<Self, Fault> {
        Ok(Self::restore(rows, platform.now())?)
    }

    async fn run(errand: Self::Errand, _: &impl Platform) -> Result<Option<Self::Report>, Fault> {
        match errand {}
    }

    /// Room for every match of a round to wait twice.
    fn max_parked(_: &str) -> usize {
        MAX_ENTRANTS
    }
}

impl Hosted for Lobby {
    fn open(rows: &Rows, platform: &impl Platform) -> Result<Self, Fault> {
        Ok(Self::restore(rows, platform.settings()?, random_bits(platform)?, platform.now())?)
    }

    async fn run(
        errand: lobby::Errand,
        platform: &impl Platform,
    ) -> Result<Option<lobby::Report>, Fault> {
        Ok(match errand {
            lobby::Errand::Create(mut charter) => {
                // Settled here once, so that the day's cap cannot change judges in mid-match.
                if charter.model_judge.is_some()
                    && let Err(fault) = judging::book_model(platform).await
                {
                    platform.log(LogEvent::ModelJudgeFailed { fault: fault.to_string() });
                    charter.model_judge = None;
                }
                MatchClient::near_fighters(platform, &charter).create(&charter).await?;
                Some(lobby::Report::Created(charter.setup.match_id))
            }
            lobby::Errand::Told(match_id, slot) => {
                MatchClient::new(platform, &match_id).told(&slot).await?;
                None
            }
            lobby::Errand::Poke(match_id) => {
                report_of(MatchClient::new(platform, &match_id).poke().await?, match_id)
            }
            lobby::Errand::Abort(match_id) => {
                report_of(MatchClient::new(platform, &match_id).abort().await?, match_id)
            }
            lobby::Errand::Prune { before } => match matches::prune(platform, before).await? {
                0 => None,
                count => Some(lobby::Report::Pruned(count)),
            },
            lobby::Errand::ArchiveContest(view) => {
                contests::keep(platform, &view).await?;
                Some(lobby::Report::ContestArchived(view.heading.tournament_id))
            }
        })
    }

    fn max_parked(_: &str) -> usize {
        PARKED_PER_FIGHTER
    }
}

fn report_of(progress: Progress, match_id: MatchId) -> Option<lobby::Report> {
    match progress {
        Progress::Live => None,
        Progress::Over(release) => Some(lobby::Report::Over(release)),
        Progress::NotHere => Some(lobby::Report::Gone(match_id)),
    }
}
