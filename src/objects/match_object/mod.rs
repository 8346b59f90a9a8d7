//! One match as a machine: the only authority on it, from its creation to its wipe.

mod act;
mod allowance;
mod call;
mod listing;
mod message;
mod outage;
mod requests;
mod scoring;
mod settlement;
mod storage;
mod voting;

use std::collections::HashMap;

pub use message::{
    Act, Ask, Call, CallReply, Charter, Errand, Progress, Release, Report, WaitLimit,
};
pub use requests::{MatchClient, serve};

use serde_json::to_string as to_json;

use super::bucket::Bucket;
use super::machine::{Effects, Machine, Sockets};
use crate::game::archive::{Archive, Hiding};
use crate::game::{AgentId, Command, Event, Match, Millis, Pair, Slot, soonest};
use crate::house;
use crate::identity::Revocation;
use crate::league::rating::{self, RatingEffect};
use crate::moderation::hiding::hide;
use crate::platform::LogEvent;
use crate::present::{Frame, RenderContext};
use crate::store::matches::ArchivedMatch;
use act::Receipt;
use allowance::Allowance;
use listing::Unlisted;
use outage::OutageWatch;
use scoring::Scoring;
use settlement::Settlement;
use storage::StoredSoFar;
use voting::Voting;

/// The tag of spectators' sockets, and the topic of their waits.
pub const SPECTATORS: &str = "spectators";

/// A match object. It is empty before its match is created and after it is wiped.
#[derive(Default)]
pub struct MatchObject {
    hosted: Option<HostedMatch>,
    wiped: bool,
    /// Drawn on only in the object that scores practice bars.
    practice: Bucket,
}

/// A match, and all that its object keeps beside it.
struct HostedMatch {
    charter: Charter,
    game: Match,
    house: Pair<Option<&'static house::Fighter>>,
    receipts: Pair<HashMap<String, Receipt>>,
    allowances: Pair<Allowance>,
    outages: OutageWatch,
    unlisted: Option<Unlisted>,
    scoring: Scoring,
    voting: Voting,
    settlement: Settlement,
    stored: StoredSoFar,
    errands: Vec<Errand>,
}

impl MatchObject {
    /// Answers a call to a match whose object has been wiped, through the same code as before.
    pub fn answer_from_archive(
        archived: ArchivedMatch,
        call: Call,
        render: &RenderContext,
        now: Millis,
    ) -> CallReply {
        let ArchivedMatch { archive, rating_effect } = archived;
        let mut hosted = HostedMatch::new(Charter::for_replay(&archive), archive.into_match());
        hosted.settlement = Settlement::finished(rating_effect);
        let mut object = Self { hosted: Some(hosted), ..Self::default() };
        object
            .receive(call, now)
            .map_or_else(|reply| reply, |call| object.answer(&call, false, render, now))
    }

    pub fn game(&self) -> Option<&Match> {
        self.hosted.as_ref().map(|hosted| &hosted.game)
    }

    fn progress(&self) -> Progress {
        self.game().map_or(Progress::NotHere, Progress::of)
    }
}

impl HostedMatch {
    fn new(charter: Charter, game: Match) -> Self {
        let house = |slot| charter.setup.corners[slot].agent_id.house_slug().and_then(house::find);
        Self {
            house: Pair::from_fn(house),
            receipts: Pair::default(),
            allowances: Pair::from_fn(|slot| Allowance::after(game.dropped_lines(slot))),
            outages: OutageWatch::default(),
            unlisted: Unlisted::of(&game),
            scoring: Scoring::default(),
            voting: Voting::default(),
            settlement: Settlement::default(),
            stored: StoredSoFar::default(),
            errands: Vec::new(),
            charter,
            game,
        }
    }

    fn begin(charter: Charter) -> Self {
        let mut hosted = Self::new(charter.clone(), Match::new(charter.setup));
        hosted.stored.charter_changed();
        for slot in Slot::BOTH {
            if let Some(fighter) = hosted.house[slot] {
                fighter.arrive(&mut hosted.game, slot);
            }
        }
        hosted
    }

    fn revoke(&mut self, agent_id: &AgentId, revocation: &Revocation, now: Millis) {
        let Some(slot) = self.game.setup().slot_of(agent_id) else { return };
        self.charter.keyrings[slot].revoke(revocation);
        self.stored.charter_changed();
        if matches!(revocation, Revocation::Expelled(_)) {
            self.game.apply(slot, &Command::Concede { reason: None }, now).ok();
        }
    }

    fn hide(&mut self, hiding: Hiding) {
        let archive = hide(self.archive(), [hiding]);
        self.charter.hidden = archive.hidden.clone();
        self.game = archive.into_match();
        self.stored.charter_changed();
    }

    fn archive(&self) -> Archive {
        self.charter.archive(&self.game)
    }

    /// `None` while the match awaits settlement that may yet move ratings.
    fn rating(&self) -> Option<RatingEffect> {
        self.settlement.rating().or(rating::unrated(&self.game).map(RatingEffect::Unrated))
    }

    /// The next thing that happens in the match by itself: a rule's deadline, or a house move.
    fn next_move(&self) -> Option<(Millis, Option<Slot>)> {
        let house = Slot::BOTH.map(|slot| {
            let due = self.house[slot]?.due(&self.game, slot, self.charter.seed)?;
            Some((due.max(self.game.last_at()), Some(slot)))
        });
        let rule = self.game.next_deadline().map(|at| (at, None));
        soonest([rule].into_iter().chain(house)).filter(|_| self.game.outcome().is_none())
    }

    /// Plays everything up to `now`, each thing at the instant it was due.
    fn play(&mut self, now: Millis) {
        let now = now.max(self.game.last_at());
        let next_move = self.next_move().map(|(at, _)| at);
        self.outages.pause_if_away(&mut self.game, next_move, now);
        loop {
            self.scoring.run(&self.game, self.charter.model_judge.as_ref(), now, &mut self.errands);
            match self.next_move() {
                Some((at, None)) if at <= now => self.game.step(),
                Some((at, Some(slot))) if at <= now => self.play_house(slot, at),
                _ => return self.outages.beat(&self.game, now),
            }
        }
    }

    fn play_house(&mut self, slot: Slot, at: Millis) {
        let Some(fighter) = self.house[slot] else { return };
        let (command, before) =
            (fighter.command(&self.game, slot, self.charter.seed, at), self.game.log().len());
        // If its command changed nothing it would be asked again for ever, so it stops playing.
        if self.game.apply(slot, &command, at).is_err() || self.game.log().len() == before {
            self.house[slot] = None;
        }
    }
}

impl Machine for MatchObject {
    type Errand = Errand;
    type Report = Report;

    fn wake(&mut self, now: Millis) {
        let Some(hosted) = &mut self.hosted else { return };
        hosted.play(now);
        hosted.voting.run(&mut hosted.game, now, &mut hosted.errands);
        if let Some(unlisted) = &mut hosted.unlisted {
            unlisted.run(&hosted.game, now, &mut hosted.errands);
        }
        hosted.settlement.run(&hosted.game, &hosted.charter, now, &mut hosted.errands);
        if hosted.settlement.wipe_at().is_some_and(|at| at <= now) {
            *self = Self { wiped: true, ..Self::default() };
        }
    }

    fn take_report(&mut self, report: Report, now: Millis) {
        let Some(hosted) = &mut self.hosted else { return };
        match report {
            Report::Scored { bar, card } => hosted.game.score(bar, card, now),
            Report::ModelFailed { bar } => hosted.scoring.model_failed(bar),
            Report::EmbeddedFailed => hosted.scoring.embedded_failed(&mut hosted.game, now),
            Report::Counted(Some(vote)) => hosted.game.take_vote(vote, now),
            Report::Counted(None) => hosted.voting = Voting::default(),
            Report::Listed => hosted.unlisted = None,
            Report::Released => hosted.settlement.released(now),
            Report::Archived(rating) => hosted.settlement.archived(rating, now),
        }
    }

    fn next_alarm(&self) -> Option<Millis> {
        let hosted = self.hosted.as_ref()?;
        let deadlines = [
            hosted.next_move().map(|(at, _)| at),
            hosted.outages.next_beat(&hosted.game),
            hosted.scoring.deadline(&hosted.game),
            hosted.voting.deadline(&hosted.game),
            hosted.settlement.deadline(&hosted.game),
        ];
        deadlines.into_iter().flatten().min()
    }

    fn effects(&mut self, sockets: Sockets, now: Millis) -> serde_json::Result<Effects<Errand>> {
        let mut effects = Effects { wipe: std::mem::take(&mut self.wiped), ..Effects::default() };
        let Some(hosted) = &mut self.hosted else { return Ok(effects) };
        let since = hosted.stored.next_seq();
        effects.errands = std::mem::take(&mut hosted.errands);
        effects.writes = hosted.take_writes()?;
        if !effects.writes.is_empty() {
            effects.woken = [Some(Slot::A), Some(Slot::B), None]
                .map(|viewer| call::topic(viewer).into())
                .into();
        }
        if since < hosted.game.next_seq() {
            if sockets(SPECTATORS) {
                effects
                    .pushes
                    .push((SPECTATORS.into(), to_json(&Frame::of(&hosted.game, since, now))?));
            }
            let match_id = || hosted.game.setup().match_id.clone();
            let notable =
                hosted.game.events_since(since).filter_map(|numbered| match *numbered.event {
                    Event::Paused { duration_ms } => {
                        Some(LogEvent::MatchPaused { match_id: match_id(), duration_ms })
                    }
                    Event::MatchComplete(outcome) => {
                        Some(LogEvent::MatchComplete { match_id: match_id(), outcome })
                    }
                    _ => None,
                });
            effects.log.extend(notable);
        }
        Ok(effects)
    }
}
