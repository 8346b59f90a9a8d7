//! From two tickets to a live match, and back to two free fighters.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Errand, LivePosition, Lobby, Notice};
use crate::game::archive::{FORMAT, Listing};
use crate::game::{
    AgentId, Billing, Corner, MatchId, Millis, Mode, Pace, Pair, Rules, Setup, Slot, Unrated,
};
use crate::house::{self, Level};
use crate::identity::Revocation;
use crate::league::contest::ContestId;
use crate::league::lot::Lot;
use crate::league::position::{Assignment, Missed};
use crate::league::queue::{self, Seeking, Ticket};
use crate::league::rating;
use crate::moderation::hiding::hide_corner;
use crate::moderation::likeness::tell_apart;
use crate::objects::match_object::{Charter, Release};
use crate::objects::retry::Retry;
use crate::platform::LogEvent;

/// How long a call is held for a new match's object to confirm.
const CONFIRMATION_WAIT: Millis = Millis::seconds(5);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pairing {
    listing: Listing,
    contest: Option<ContestId>,
    /// Kept, and sent again and again, until the match's object confirms.
    unconfirmed: Option<Box<Charter>>,
    /// A rated match is kept out of lists until both its fighters are answerable for it.
    #[serde(default)]
    is_unlisted: bool,
    /// Its tournament's host has called it off.
    #[serde(default)]
    is_void: bool,
    /// It is for `pinchline check`, and is neither listed nor counted as live.
    #[serde(default)]
    pub is_check: bool,
    /// Of creating the match, and then of stopping a void one.
    #[serde(skip)]
    retry: Retry,
}

/// Who is to fight, and at what.
pub struct Booking {
    pub corners: [Corner; 2],
    pub mode: Mode,
    pub pace: Pace,
    /// From the first corner's side.
    pub lot: Lot,
    pub contest: Option<(ContestId, Unrated, Billing)>,
}

impl Pairing {
    pub fn awaited_until(&self) -> Option<Millis> {
        self.unconfirmed.as_ref().map(|_| self.listing.paired_at_ms + CONFIRMATION_WAIT)
    }

    pub fn hide(&mut self, agent_id: &AgentId) {
        hide_corner(&mut self.listing.fighters, agent_id);
        if let Some(charter) = &mut self.unconfirmed {
            hide_corner(&mut charter.setup.corners, agent_id);
        }
    }

    /// A charter that has not been delivered yet must not carry revoked credentials.
    pub fn revoke(&mut self, agent_id: &AgentId, revocation: &Revocation) {
        if let Some(charter) = &mut self.unconfirmed {
            charter.keyrings[self.listing.slot_of(agent_id)].revoke(revocation);
        }
    }

    /// Only before the match's object has been called.
    pub fn turn_into_check(&mut self, rules: Rules) {
        self.is_check = true;
        if let Some(charter) = &mut self.unconfirmed {
            (charter.is_check, charter.setup.rules, charter.model_judge) = (true, rules, None);
        }
    }

    /// Its id, if it is a match of this mode between two house fighters, in no contest.
    pub fn as_house_match(&self, mode: Mode) -> Option<&MatchId> {
        let is_house = self.agents().iter().all(|id| id.house_slug().is_some());
        (is_house && self.contest.is_none() && self.listing.game_mode == mode)
            .then_some(&self.listing.match_id)
    }

    fn agents(&self) -> [&AgentId; 2] {
        Slot::BOTH.map(|slot| &self.listing.fighters[slot].agent_id)
    }
}

impl Lobby {
    pub(super) fn has_room_for_a_match(&self) -> bool {
        self.pairings.len() < self.settings.max_live_matches
    }

    pub(super) fn is_confirmed(&self, match_id: &MatchId) -> bool {
        self.pairings.get(match_id).is_some_and(|pairing| pairing.unconfirmed.is_none())
    }

    /// Pairs all who can be paired. When the arena is full, tickets wait for a match to end.
    pub(super) fn pair_tickets(&mut self, now: Millis) -> Option<Millis> {
        while self.has_room_for_a_match() {
            let booking = match queue::best_pair(self.tickets.values(), now) {
                Ok(queue::Candidate { tickets: [first, second], mode, pace, .. }) => {
                    let corners = [first.corner.clone(), second.corner.clone()];
                    Booking { corners, mode, pace, lot: Lot::default(), contest: None }
                }
                Err(next) => match self
                    .tickets
                    .values()
                    .find_map(|ticket| house_booking(ticket, &mut self.rng))
                {
                    Some(booking) => booking,
                    None => return next,
                },
            };
            booking.corners.iter().for_each(|corner| drop(self.tickets.remove(&corner.agent_id)));
            self.book(booking, now);
        }
        None
    }

    /// Claims both fighters before the match's object is called, so nobody is paired twice.
    pub(super) fn book(&mut self, booking: Booking, now: Millis) -> MatchId {
        let Booking { corners: [first, second], mode, pace, lot, contest } = booking;
        let first_is_a = lot.own_slot().map_or_else(|| self.rng.bool(), |slot| slot == Slot::A);
        let mut corners =
            if first_is_a { Pair { a: first, b: second } } else { Pair { a: second, b: first } };
        tell_apart(&mut corners);
        let unrated =
            rating::unrated_at_pairing(&corners, contest.as_ref().map(|(_, why, _)| *why), pace);
        let match_id = MatchId::from_bits(self.rng.u64(..));
        let members = Pair::from_fn(|slot| {
            let member = self.members.edit(&corners[slot].agent_id)?;
            member.live = Some(match_id.clone());
            Some(member.clone())
        });
        let mut rules = self.settings.rules.at_pace(pace);
        // A ticket in the queue may be abandoned, so its fighter must hear of the match as soon as at live pace.
        if pace == Pace::Untimed && contest.is_none() {
            rules.no_show_ms = self.settings.rules.no_show_ms;
        }
        let charter = Charter {
            format: FORMAT,
            keyrings: Pair::from_fn(|slot| {
                members[slot].as_ref().map(|m| m.keyring.clone()).unwrap_or_default()
            }),
            newcomers: Pair::from_fn(|slot| members[slot].as_ref().is_some_and(|m| m.is_newcomer)),
            routes: Pair::from_fn(|slot| {
                members[slot].as_ref()?.latest_session(&self.route_claims, &corners[slot].agent_id)
            }),
            setup: Setup {
                match_id: match_id.clone(),
                game_mode: mode,
                pace,
                rules,
                paired_at_ms: now,
                corners,
                unrated,
                billing: contest.as_ref().map(|(.., billing)| billing.clone()),
            },
            seed: lot.seed.unwrap_or_else(|| self.rng.u64(..)),
            is_seeded: lot.seed.is_some(),
            model_judge: self.settings.model_judge.clone().filter(|_| mode == Mode::RapBattle),
            rate_limits: self.settings.rate_limits,
            // Slots are drawn by lot, so each fighter's region is as likely to be chosen.
            region: Slot::BOTH.into_iter().find_map(|slot| members[slot].as_ref()?.region),
            hidden: Vec::new(),
            is_check: false,
        };
        let pairing = Pairing {
            listing: Listing::of(&charter.setup),
            contest: contest.map(|(id, ..)| id),
            unconfirmed: Some(Box::new(charter)),
            is_unlisted: unrated.is_none(),
            is_void: false,
            is_check: false,
            retry: Retry::default(),
        };
        self.effects.log.push(LogEvent::MatchPaired {
            match_id: match_id.clone(),
            game_mode: mode,
            fighters: pairing.agents().map(Clone::clone),
        });
        self.pairings.insert(match_id.clone(), pairing);
        match_id
    }

    pub(super) fn create_matches(&mut self, now: Millis) -> Option<Millis> {
        let unconfirmed = self.pairings.edit_all_unstored().filter_map(|pairing| {
            let charter = pairing.unconfirmed.as_ref()?;
            if pairing.retry.take(now) {
                self.effects.errands.push(Errand::Create(charter.clone()));
            }
            Some(pairing.retry.at())
        });
        unconfirmed.min()
    }

    /// Marks the matches that a repair has taken out of the contest's bracket.
    pub(super) fn void_dropped_matches(&mut self, id: &ContestId) {
        let Some(contest) = self.hosted(id) else { return };
        let is_dropped = |it: &Pairing| {
            (it.contest.as_ref() == Some(id) && !it.is_void)
                && contest.live_matches().all(|live| *live != it.listing.match_id)
        };
        for match_id in self.pairings.keys_where(is_dropped) {
            if let Some(pairing) = self.pairings.edit(&match_id) {
                (pairing.is_void, pairing.retry) = (true, Retry::default());
            }
        }
    }

    /// Their fighters are held until the match says that it is over, as after any other.
    pub(super) fn stop_void_matches(&mut self, now: Millis) -> Option<Millis> {
        let void =
            self.pairings.edit_all_unstored().filter(|it| it.is_void && it.unconfirmed.is_none());
        let retries = void.map(|pairing| {
            if pairing.retry.take(now) {
                self.effects.errands.push(Errand::Abort(pairing.listing.match_id.clone()));
            }
            pairing.retry.at()
        });
        retries.min()
    }

    pub(super) fn confirm(&mut self, match_id: &MatchId, now: Millis) {
        let Some(charter) =
            self.pairings.edit(match_id).and_then(|pairing| pairing.unconfirmed.take())
        else {
            return;
        };
        self.watch(match_id.clone(), now);
        self.effects.woken.push(match_id.to_string().into());
        for Corner { agent_id, .. } in [charter.setup.corners.a, charter.setup.corners.b] {
            self.woken.insert(agent_id.clone());
            self.announce_assignment(agent_id, now);
        }
    }

    /// From the Lobby's own records, so `starts_in_ms` does not know of an early bell.
    pub(super) fn announce_assignment(&mut self, agent_id: AgentId, now: Millis) {
        let live = self.members.get(&agent_id).and_then(|member| member.live.as_ref());
        let Some(Pairing { listing, unconfirmed: None, .. }) =
            live.and_then(|id| self.pairings.get(id))
        else {
            return;
        };
        let bell = listing.paired_at_ms + self.settings.rules.at_pace(listing.pace).bell_latest_ms;
        let assignment = Assignment::new(listing, listing.slot_of(&agent_id), bell - now);
        self.notices.push((agent_id, Notice::MatchAssigned(assignment)));
    }

    /// Frees a match's fighters. A repeat finds no pairing and does nothing.
    pub(super) fn release(&mut self, release: &Release, now: Millis) {
        let Release { match_id, outcome, showed_up } = release;
        let Some(pairing) = self.pairings.remove(match_id) else { return };
        let agent = |slot: Slot| &pairing.listing.fighters[slot].agent_id;
        for your_slot in Slot::BOTH {
            if let Some(member) = self.members.edit(agent(your_slot)) {
                member.finish(match_id, now);
                member.missed = (!showed_up[your_slot]).then_some(Missed {
                    mode: pairing.listing.game_mode,
                    pace: pairing.listing.pace,
                });
            }
            self.woken.insert(agent(your_slot).clone());
            let notice =
                Notice::MatchComplete { match_id: match_id.clone(), your_slot, outcome: *outcome };
            self.notices.push((agent(your_slot).clone(), notice));
        }
        if let Some(stored) = pairing.contest.as_ref().and_then(|id| self.contests.edit(id)) {
            let absent = Slot::BOTH.into_iter().filter(|&slot| !showed_up[slot]).map(agent);
            let (winner, absent) = (outcome.winner.map(agent), Vec::from_iter(absent.cloned()));
            stored.contest.record(match_id, winner, outcome.outcome_reason, &absent);
        }
    }

    pub(super) fn list(&mut self, match_id: &MatchId) {
        if let Some(pairing) = self.pairings.edit(match_id) {
            pairing.is_unlisted = false;
        }
    }

    /// The newest listed matches that come `after`: of any of `fighters`, or all if it is empty.
    pub(super) fn live(
        &self,
        fighters: &[AgentId],
        after: Option<&LivePosition>,
        limit: usize,
    ) -> Vec<Listing> {
        let is_wanted = |it: &&Pairing| {
            let place = (it.listing.paired_at_ms, &it.listing.match_id);
            (it.unconfirmed.is_none() && !it.is_unlisted && !it.is_check)
                && after.is_none_or(|(at, id)| place < (*at, id))
                && (fighters.is_empty() || it.agents().iter().any(|id| fighters.contains(id)))
        };
        let mut live: Vec<_> =
            self.pairings.values().filter(is_wanted).map(|it| &it.listing).collect();
        live.sort_by_key(|listing| Reverse((listing.paired_at_ms, &listing.match_id)));
        live.into_iter().take(limit).cloned().collect()
    }
}

/// A fighter who names nobody gets a rookie: it may be its first match.
fn house_booking(ticket: &Ticket, rng: &mut fastrand::Rng) -> Option<Booking> {
    let Seeking::House(slug) = &ticket.seeking else { return None };
    let rookies: Vec<_> =
        house::ROSTER.iter().filter(|fighter| fighter.level == Level::Rookie).collect();
    // Inverted, so that a seed's rookie does not follow from its slot.
    let mut seeded = ticket.lot.seed.map(|seed| fastrand::Rng::with_seed(!seed));
    let any_rookie = || seeded.as_mut().unwrap_or(rng).choice(rookies);
    let fighter = slug.as_deref().and_then(house::find).or_else(any_rookie)?;
    let (mode, pace) = ticket.games().next()?;
    let corners = [ticket.corner.clone(), fighter.corner()];
    Some(Booking { corners, mode, pace, lot: ticket.lot, contest: None })
}
