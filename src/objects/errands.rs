//! The calls that each machine makes to the outside world.

use std::pin::pin;

use futures::future::{Either, select};

use super::host::Hosted;
use super::lobby::{self, Lobby, LobbyClient};
use super::match_object::{self, MatchClient, MatchObject, Progress, SPECTATORS};
use crate::game::Millis;
use crate::judge::{self, Entry, Scorecard};
use crate::platform::{Fault, LogEvent, ModelJudge, Platform, Rows, random_bits, retrying};
use crate::store::tallies::{self, Quota};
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
            match_object::Errand::Score { bar, entry, judge } => {
                let log = |fault: &Fault| {
                    platform.log(LogEvent::ModelJudgeFailed { fault: fault.to_string() })
                };
                let card = match select(
                    pin!(ask_judge(platform, &judge, &entry)),
                    pin!(platform.sleep(judge.timeout)),
                )
                .await
                {
                    Either::Left((card, _)) => card,
                    Either::Right(_) => Err(Fault::Retryable("timed out".into())),
                };
                Some(match_object::Report::Scored { bar, card: card.inspect_err(log).ok() })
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

impl Hosted for Lobby {
    fn open(rows: &Rows, platform: &impl Platform) -> Result<Self, Fault> {
        Ok(Self::restore(rows, platform.settings()?, random_bits(platform)?, platform.now())?)
    }

    async fn run(
        errand: lobby::Errand,
        platform: &impl Platform,
    ) -> Result<Option<lobby::Report>, Fault> {
        Ok(match errand {
            lobby::Errand::Create(charter) => {
                MatchClient::near_fighters(platform, &charter).create(&charter).await?;
                Some(lobby::Report::Created(charter.setup.match_id))
            }
            lobby::Errand::Poke(match_id) => {
                match MatchClient::new(platform, &match_id).poke().await? {
                    Progress::Live => None,
                    Progress::Over(release) => Some(lobby::Report::Over(release)),
                    Progress::NotHere => Some(lobby::Report::Gone(match_id)),
                }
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

async fn ask_judge(
    platform: &impl Platform,
    judge: &ModelJudge,
    entry: &Entry,
) -> Result<Scorecard, Fault> {
    let quota = Quota {
        limit: platform.settings()?.judge_calls_per_day,
        window: Millis::seconds(24 * 60 * 60),
    };
    if tallies::draw(platform, "model judge", quota).await?.is_some() {
        return Err(Fault::Broken("JUDGE_CALLS_PER_DAY is used up".into()));
    }
    let reply = platform.ask_model(judge, &judge::model::request(entry, &judge.model)).await?;
    judge::model::scorecard(entry, &judge.model, &reply)
        .map_err(|malformed| Fault::Broken(malformed.to_string()))
}
