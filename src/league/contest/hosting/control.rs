//! The host's controls. One that is denied changes nothing, and a repair is shown before it is made.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::repairs::{Repair, RepairKind, Undoing};
use crate::game::{AgentId, Decider, Millis};
use crate::house;
use crate::identity::Hash;
use crate::league::contest::{Contest, Entrant, Invite, Kind, Status};

/// Far more orders than can be on their way at once.
const ORDERS_REMEMBERED: usize = 32;

/// A fixture is named by its place, which is its number less one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Control {
    Invite(String),
    Revoke(Invite),
    Resize(usize),
    /// Gives the free places to house fighters.
    Fill,
    /// These go first, and the rest keep their order.
    Seed(Vec<AgentId>),
    Start,
    DecideBy(Decider),
    AtOnce(bool),
    /// With none, each match waits for `Next`.
    Pause(Option<Millis>),
    Next(Option<usize>),
    Walkover {
        fixture: usize,
        winner: AgentId,
    },
    Reinstate(AgentId),
    Substitute {
        leaving: AgentId,
        coming: AgentId,
    },
    Replay(usize),
    Remove(AgentId),
    Cancel,
    Close,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Order {
    pub control: Control,
    /// From the preview that the host was shown.
    pub confirm: Option<String>,
    /// The same in a repeat.
    pub key: Hash,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Preview {
    pub undoes: Vec<Undoing>,
    /// Send the control again with this to go ahead. It holds while `undoes` would be the same.
    pub confirm: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Denied {
    #[error("This tournament is closed, and can no longer be changed.")]
    Closed,
    #[error("That can be done only before the start.")]
    HasStarted,
    #[error("That can be done only after the start.")]
    HasNotStarted,
    #[error("The tournament is not over yet. To end it early, cancel it.")]
    IsNotOver,
    #[error("The tournament is over, so it cannot be cancelled.")]
    IsOver,
    #[error("It takes at least two fighters to start.")]
    TooFew,
    #[error("No more guests can be invited.")]
    TooManyGuests,
    #[error("That guest has a seat. Remove its fighter, or bring in a substitute.")]
    GuestIsSeated,
    #[error("There is no free place, or no house fighter is left to take one.")]
    NothingToFill,
    #[error("Only a rap battle is judged, or put to a vote.")]
    NoVote,
    #[error("A match is on, and they are played one at a time.")]
    MatchIsOn,
    #[error("No other fixture can be called yet.")]
    NothingToCall,
    #[error("That fixture is called already, is decided, or waits for another.")]
    CannotBeCalled,
    #[error("No fixture has that number.")]
    NoSuchFixture,
    #[error("That fixture does not have two fighters.")]
    NoOpponent,
    #[error("Nothing has been played in that fixture yet.")]
    NotPlayed,
    #[error("That fighter has no seat in this tournament.")]
    NoSuchEntrant,
    #[error("That fighter is not in that fixture.")]
    NotInFixture,
    #[error("That fighter has already won that fixture.")]
    AlreadyWon,
    #[error("That needs a fighter who has withdrawn. Reinstate it first.")]
    Withdrawn,
    #[error("That fighter has lost nothing by being absent. To undo a result, replay its fixture.")]
    NotAbsent,
    #[error("That fighter has no match left.")]
    NoMatchLeft,
    #[error("A substitute must be a reserve, or a house fighter that has no seat.")]
    NotASubstitute,
}

impl Contest {
    /// Gives a preview, and changes nothing, if the control needs a `confirm` that the order lacks.
    pub fn obey(&mut self, order: &Order, now: Millis) -> Result<Option<Preview>, Denied> {
        if self.hosting.obeyed.contains(&order.key) {
            return Ok(None);
        }
        let mut after = self.clone();
        let repair = after.apply(order, now)?;
        after.settle();
        let undoes = self.undone_in(&after);
        if repair.is_some() || matches!(order.control, Control::Cancel) {
            let shown = Hash::of("preview", &format!("{:?}{undoes:?}", order.control));
            let confirm: String = shown.as_str().chars().take(12).collect();
            if !order.confirm.as_ref().is_some_and(|it| it.trim().eq_ignore_ascii_case(&confirm)) {
                return Ok(Some(Preview { undoes, confirm }));
            }
        }
        if let Some(repair) = repair {
            after.account_for(repair, self, &undoes);
        }
        after.hosting.obeyed.push_front(order.key.clone());
        after.hosting.obeyed.truncate(ORDERS_REMEMBERED);
        *self = after;
        Ok(None)
    }

    fn apply(&mut self, order: &Order, now: Millis) -> Result<Option<Repair>, Denied> {
        use Control::*;
        match (&order.control, self.status) {
            _ if self.is_final() || !self.is_hosted() => return Err(Denied::Closed),
            (Invite(name), _) => {
                let invited = self.invite_guest(Some(name.clone()), order.key.as_str());
                invited.map_err(|_| Denied::TooManyGuests)?;
            }
            (Revoke(invite), status) => match self.guest(invite) {
                Some(it) if status != Status::Open && !it.is_reserve => {
                    return Err(Denied::GuestIsSeated);
                }
                _ => self.revoke(invite),
            },
            (DecideBy(_), _) if self.decider().is_none() => return Err(Denied::NoVote),
            (DecideBy(decider), _) => self.hosting.decided_by = *decider,
            (AtOnce(at_once), _) => self.hosting.at_once = *at_once,
            (Pause(pause), _) => (self.hosting.pause, self.hosting.next_call_at) = (*pause, None),
            (Cancel, Status::Complete) => return Err(Denied::IsOver),
            (Cancel, _) | (Close, Status::Complete) => self.close(),
            (Close, _) => return Err(Denied::IsNotOver),
            (control, Status::Open) => self.prepare(control)?,
            (Next(fixture), _) => self.call_next(*fixture, now)?,
            (control, _) => return self.repair(control).map(Some),
        }
        Ok(None)
    }

    fn prepare(&mut self, control: &Control) -> Result<(), Denied> {
        match control {
            Control::Resize(places) => {
                if let Kind::Tournament { size, .. } = &mut self.terms.kind {
                    *size = *places;
                }
                self.seat_guests();
            }
            Control::Fill => {
                let unseated = house::ROSTER.iter().map(Entrant::of_house);
                let unseated = unseated.filter(|it| self.seed_of(&it.agent_id).is_none());
                let coming = Vec::from_iter(unseated.take(self.free_places()));
                if coming.is_empty() {
                    return Err(Denied::NothingToFill);
                }
                self.entrants.extend(coming);
            }
            Control::Seed(order) => {
                order.iter().try_for_each(|agent_id| self.seated(agent_id).map(drop))?;
                let rank = |it: &Entrant| order.iter().position(|id| *id == it.agent_id);
                self.entrants.sort_by_key(|entrant| rank(entrant).unwrap_or(order.len()));
            }
            Control::Remove(agent_id) => {
                self.seated(agent_id)?;
                self.see_out(agent_id);
            }
            Control::Start => {
                self.seat_those_who_came();
                if self.entrants.len() < 2 {
                    return Err(Denied::TooFew);
                }
                self.close_entries();
            }
            _ => return Err(Denied::HasNotStarted),
        }
        Ok(())
    }

    fn repair(&mut self, control: &Control) -> Result<Repair, Denied> {
        let of = |kind, fighter: &AgentId| Repair::new(kind, Some(fighter.clone()));
        Ok(match control {
            Control::Walkover { fixture, winner } => {
                self.give_walkover(*fixture, winner)?;
                of(RepairKind::Walkover, winner)
            }
            Control::Reinstate(agent_id) => {
                self.reinstate(self.seated(agent_id)?)?;
                of(RepairKind::Reinstate, agent_id)
            }
            Control::Substitute { leaving, coming } => {
                let house = coming.house_slug().and_then(house::find).map(Entrant::of_house);
                let house = house.filter(|it| self.seed_of(&it.agent_id).is_none());
                let coming = self.reserve(coming).or(house).ok_or(Denied::NotASubstitute)?;
                self.substitute(self.seated(leaving)?, &coming)?;
                let replaced = Some(leaving.clone());
                Repair { replaced, ..of(RepairKind::Substitute, &coming.agent_id) }
            }
            Control::Replay(fixture) => {
                self.replay(*fixture)?;
                Repair::new(RepairKind::Replay, None)
            }
            Control::Remove(agent_id) => {
                self.remove(self.seated(agent_id)?)?;
                of(RepairKind::Remove, agent_id)
            }
            _ => return Err(Denied::HasStarted),
        })
    }

    fn seated(&self, agent_id: &AgentId) -> Result<usize, Denied> {
        self.seed_of(agent_id).ok_or(Denied::NoSuchEntrant)
    }
}
