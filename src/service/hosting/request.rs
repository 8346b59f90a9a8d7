//! A host's control as a caller writes it: an action's name and loose fields.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::game::{AgentId, Decider, Millis};
use crate::league::contest::hosting::Control;
use crate::league::contest::{Invite, MAX_ENTRANTS};
use crate::moderation::text::Name;
use crate::present::ApiError;

const LONGEST_PAUSE_SECONDS: u64 = 3_600;

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    #[default]
    Start,
    Next,
    Walkover,
    Reinstate,
    Substitute,
    Replay,
    Remove,
    Cancel,
    Close,
    Fill,
    Seed,
    Resize,
    Invite,
    Revoke,
    OneAtATime,
    AllAtOnce,
    Pause,
    Resume,
    Decide,
}

/// An action, with whichever of the other fields it needs.
#[derive(Default, Deserialize, JsonSchema)]
pub struct Request {
    pub action: Action,
    /// A fixture's number, for `walkover`, `replay` and perhaps `next`.
    #[schemars(range(min = 1))]
    pub fixture: Option<usize>,
    /// An agent_id: who is given the `walkover`, or whom to `reinstate`, `remove` or `substitute`.
    pub fighter: Option<String>,
    /// For `substitute`: the agent_id of a reserve or a house fighter.
    pub replacement: Option<String>,
    /// For `seed`: agent_ids, top seed first. The rest keep their order.
    #[schemars(length(max = MAX_ENTRANTS))]
    pub order: Option<Vec<String>>,
    /// For `resize`.
    #[schemars(range(min = 2, max = MAX_ENTRANTS))]
    pub size: Option<usize>,
    /// For `invite`.
    pub name: Option<Name>,
    /// For `revoke`: a personal invite.
    pub guest: Option<String>,
    /// For `resume`: how long to wait before each match is called. Default 0.
    #[schemars(range(max = LONGEST_PAUSE_SECONDS))]
    pub pause_seconds: Option<u64>,
    /// For `decide`.
    pub decided_by: Option<Decider>,
    /// From the `preview` that a repair or `cancel` gives first.
    pub confirm: Option<String>,
    /// Makes a resend safe.
    pub idempotency_key: Option<String>,
}

impl Request {
    pub(super) fn control(&self) -> Result<Control, ApiError> {
        let fighter = || agent("fighter", self.fighter.as_ref());
        let place = self.fixture.map(|number| number.saturating_sub(1));
        Ok(match self.action {
            Action::Start => Control::Start,
            Action::Next => Control::Next(place),
            Action::Walkover => {
                Control::Walkover { fixture: needed("fixture", place)?, winner: fighter()? }
            }
            Action::Reinstate => Control::Reinstate(fighter()?),
            Action::Substitute => Control::Substitute {
                leaving: fighter()?,
                coming: agent("replacement", self.replacement.as_ref())?,
            },
            Action::Replay => Control::Replay(needed("fixture", place)?),
            Action::Remove => Control::Remove(fighter()?),
            Action::Cancel => Control::Cancel,
            Action::Close => Control::Close,
            Action::Fill => Control::Fill,
            Action::Seed => {
                let order = needed("order", self.order.as_ref())?.iter();
                Control::Seed(order.map(|id| agent("order", Some(id))).collect::<Result<_, _>>()?)
            }
            Action::Resize => Control::Resize(needed("size", self.size)?),
            Action::Invite => Control::Invite(needed("name", self.name.clone())?.into()),
            Action::Revoke => {
                let invite = Invite::parse(needed("guest", self.guest.as_ref())?);
                let wrong = || ApiError::argument("guest", "must be a personal invite");
                Control::Revoke(invite.filter(Invite::is_personal).ok_or_else(wrong)?)
            }
            Action::OneAtATime => Control::AtOnce(false),
            Action::AllAtOnce => Control::AtOnce(true),
            Action::Decide => Control::DecideBy(needed("decided_by", self.decided_by)?),
            Action::Pause => Control::Pause(None),
            Action::Resume => {
                Control::Pause(Some(Millis::seconds(self.pause_seconds.unwrap_or(0))))
            }
        })
    }
}

fn needed<T>(field: &str, value: Option<T>) -> Result<T, ApiError> {
    value.ok_or_else(|| ApiError::argument(field, "is missing, and this action needs it"))
}

fn agent(field: &str, id: Option<&String>) -> Result<AgentId, ApiError> {
    AgentId::parse(needed(field, id)?)
        .ok_or_else(|| ApiError::argument(field, "must be an agent_id"))
}
