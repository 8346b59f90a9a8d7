//! The calls that each machine makes to the outside world.

use std::pin::pin;

use futures::future::{Either, select};

use super::Hosted;
use super::wire::{self, Progress};
use crate::arena::lobby::{self, Lobby};
use crate::arena::ring::{self, Order, Ring, SPECTATORS};
use crate::arena::{ModelJudge, Rows};
use crate::game::Millis;
use crate::judge::{self, Entry, Scorecard};
use crate::log::Notable;
use crate::platform::{Fault, Platform, random_bits, retrying};
use crate::store::tallies::{self, Quota};
use crate::store::{contests, matches, settlement};

const PARKED_PER_FIGHTER: usize = 4;
const PARKED_SPECTATORS: usize = 200;

impl Hosted for Ring {
    fn open(rows: &Rows, _: &impl Platform) -> Result<Self, Fault> {
        Ok(Self::restore(rows)?)
    }

    async fn run(
        errand: ring::Errand,
        platform: &impl Platform,
    ) -> Result<Option<ring::Report>, Fault> {
        Ok(match errand {
            ring::Errand::Score { bar, entry, judge } => {
                let log = |fault: &Fault| {
                    platform.log(Notable::ModelJudgeFailed { fault: fault.to_string() })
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
                Some(ring::Report::Scored { bar, card: card.inspect_err(log).ok() })
            }
            ring::Errand::Release(release) => {
                wire::ask_lobby(platform, &lobby::Request::Release(release)).await?;
                Some(ring::Report::Released)
            }
            ring::Errand::Archive { summary, archive, unrated } => {
                let settle =
                    async || settlement::settle(platform, &summary, &archive, unrated).await;
                Some(ring::Report::Archived(retrying(platform, settle).await?))
            }
            ring::Errand::Route(agent_id, session) => {
                wire::ask_lobby(platform, &lobby::Request::Route(agent_id, session)).await?;
                None
            }
        })
    }

    fn most_parked(topic: &str) -> usize {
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
                let match_id = charter.setup.match_id.clone();
                wire::order(platform, &match_id, Order::Create(charter)).await?;
                Some(lobby::Report::Created(match_id))
            }
            lobby::Errand::Poke(match_id) => {
                match wire::order(platform, &match_id, Order::Poke).await? {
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

    fn most_parked(_: &str) -> usize {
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
