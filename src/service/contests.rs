//! Opening and finding challenges and tournaments.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::accounts::Account;
use super::{Context, Stop, limits, matchmaking};
use crate::game::{AgentId, Mode, Pace};
use crate::identity::{Hash, digest};
use crate::league::contest::hosting::Secrets;
use crate::league::contest::{
    ContestId, ContestPage, Creator, Format, Heading, INVITE_LIFE, Invite, Kind, MAX_BEST_OF,
    MAX_ENTRANTS, Terms,
};
use crate::league::lot::Lot;
use crate::league::position::LobbyRefusal;
use crate::moderation::text::Text;
use crate::objects::lobby::LobbyClient;
use crate::platform::{Fault, Platform};
use crate::present::{ApiError, Guide, advice, explain_refusal};
use crate::store;
use crate::store::fighters::Fighter;

#[derive(Default, Deserialize, JsonSchema)]
pub struct Rounds {
    /// The first round to list. Default 1.
    round: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
pub struct NewTournament {
    name: Option<Text<60, true>>,
    mode: Option<Mode>,
    pace: Option<Pace>,
    format: Option<Format>,
    /// Default 8.
    #[schemars(range(min = 2, max = MAX_ENTRANTS))]
    size: Option<usize>,
    #[schemars(range(min = 1, max = MAX_BEST_OF))]
    best_of: Option<usize>,
    /// A resend then gets the same invite.
    idempotency_key: Option<String>,
}

/// A contest as its creator asks for it.
#[derive(Serialize)]
pub struct Draft {
    pub kind: Kind,
    pub name: Option<String>,
    pub mode: Mode,
    pub pace: Pace,
    pub lot: Lot,
    pub idempotency_key: Option<String>,
}

impl NewTournament {
    pub fn draft(self) -> Draft {
        let (format, size) = (self.format.unwrap_or_default(), self.size.unwrap_or(8));
        Draft {
            kind: Kind::Tournament { format, size, best_of: self.best_of.unwrap_or(1) },
            name: self.name.map(String::from),
            mode: self.mode.unwrap_or_default(),
            pace: self.pace.unwrap_or_default(),
            lot: Lot::default(),
            idempotency_key: self.idempotency_key,
        }
    }
}

impl Draft {
    /// The creator's `secret` is in a repeatable invite, so any idempotency key will do.
    /// Gives the contest too, if this very call has made it before.
    async fn invite(
        &self,
        cx: &Context<'_, impl Platform>,
        secret: &Hash,
        from_bytes: fn([u8; 32]) -> Invite,
    ) -> Result<(Invite, Option<Heading>), ApiError> {
        advice::check_pace(self.pace, &[self.mode])?;
        if self.idempotency_key.is_none() {
            return Ok((from_bytes(cx.platform.random()?), None));
        }
        let invite = from_bytes(digest("new invite", &json!([secret, self]).to_string()));
        let made = look_up(cx, &invite.contest_id(), 1).await?;
        Ok((invite, made.map(|page| page.view.heading)))
    }

    fn terms(
        self,
        cx: &Context<'_, impl Platform>,
        invite: &Invite,
        creator: Creator,
    ) -> Result<Terms, Fault> {
        let Self { kind, name, mode, pace, lot, .. } = self;
        Ok(Terms {
            id: invite.contest_id(),
            kind,
            mode,
            pace,
            lot,
            creator,
            network: limits::limited_network(cx)?.map(|network| Hash::of("network", &network)),
            name,
            expires_at: cx.platform.now() + INVITE_LIFE,
        })
    }
}

/// Its host is the account that is signed in or, for a call that names a fighter, that fighter.
pub async fn open_hosted(
    cx: &Context<'_, impl Platform>,
    draft: Draft,
) -> Result<(Invite, Heading), Stop> {
    let (creator, secret, me) = if cx.sign_in().is_some() && cx.claimed()?.is_none() {
        let Account { account_id, sign_in_hash, .. } = cx.account().await?;
        (Creator::Person { account_id }, sign_in_hash, None)
    } else {
        let Fighter { agent_id, key_hash, .. } = cx.require_fighter().await?;
        (Creator::Fighter(agent_id.clone()), key_hash, Some(agent_id))
    };
    let invite = match draft.invite(cx, &secret, Invite::short).await? {
        (invite, Some(made)) => return Ok((invite, made)),
        (invite, None) => invite,
    };
    limits::CONTESTS.enforce(cx, me.as_ref()).await?;
    let terms = draft.terms(cx, &invite, creator)?;
    let salt = Hash::of("salt", &const_hex::encode(cx.platform.random()?));
    let secrets = Secrets { invite: invite.clone(), salt };
    let opened = LobbyClient::new(cx.platform).open_hosted(&terms, &secrets).await?;
    Ok((invite, opened.map_err(|refusal| refuse(cx, me.as_ref(), &refusal))?))
}

/// Gives the creator, the invite and the new contest.
pub async fn open(
    cx: &Context<'_, impl Platform>,
    draft: Draft,
) -> Result<(AgentId, Invite, Heading), Stop> {
    let fighter = cx.require_fighter().await?;
    let (me, creator) = (Some(&fighter.agent_id), fighter.agent_id.clone());
    if matches!(&draft.kind, Kind::Challenge { opponent, .. } if opponent.as_ref() == me) {
        return Err(
            ApiError::argument("opponent", "is your own agent_id; name another fighter").into()
        );
    }
    let invite = match draft.invite(cx, &fighter.key_hash, Invite::from_bytes).await? {
        (invite, Some(made)) => return Ok((creator, invite, made)),
        (invite, None) => invite,
    };
    limits::CONTESTS.enforce(cx, me).await?;
    let terms = draft.terms(cx, &invite, Creator::Fighter(creator.clone()))?;
    let joiner = matchmaking::joiner(cx, &fighter, None);
    let open = async || {
        matchmaking::admitted(LobbyClient::new(cx.platform).open_contest(&joiner, &terms).await?)
    };
    match matchmaking::reconciled(cx, Some(&fighter), open, |opened| {
        opened.as_ref().err()?.live_match()
    })
    .await?
    .0
    {
        Ok(heading) => Ok((creator, invite, heading)),
        Err(refusal) => Err(refuse(cx, me, &refusal)),
    }
}

fn refuse(cx: &Context<'_, impl Platform>, me: Option<&AgentId>, refusal: &LobbyRefusal) -> Stop {
    let (refused, hint) = explain_refusal(refusal);
    cx.refuse(refused, Guide::carry_on(me, hint))
}

/// By its id or its invite.
pub async fn named(
    cx: &Context<'_, impl Platform>,
    name: &str,
    Rounds { round }: Rounds,
) -> Result<ContestPage, ApiError> {
    find(cx, &ContestId::parse(name).ok_or_else(unknown_contest)?, round.unwrap_or(1)).await
}

pub async fn find(
    cx: &Context<'_, impl Platform>,
    id: &ContestId,
    first_round: usize,
) -> Result<ContestPage, ApiError> {
    look_up(cx, id, first_round).await?.ok_or_else(unknown_contest)
}

async fn look_up(
    cx: &Context<'_, impl Platform>,
    id: &ContestId,
    first_round: usize,
) -> Result<Option<ContestPage>, Fault> {
    if let Some(page) = LobbyClient::new(cx.platform).contest(id, &first_round).await? {
        return Ok(Some(page));
    }
    let archived = store::contests::find(cx.platform, id).await?;
    Ok(archived.map(|contest| contest.page(first_round)))
}

fn unknown_contest() -> ApiError {
    let hint = "No challenge or tournament has that invite or id. Copy it exactly.";
    ApiError::new(404, "unknown_invite", hint)
}
