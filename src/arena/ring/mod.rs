//! One match as a machine: the only authority on it, from its creation to its wipe.

mod act;
mod allowance;
mod message;
mod scoring;
mod settlement;
mod storage;
mod visit;

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

pub use act::{Acted, Outcome};
pub use message::{Act, Ask, Assignment, Call, Charter, Errand, Opponent, Order, Release, Report};
pub use visit::{Visit, Wait};

use super::archive::{self, Archive};
use super::{Effects, Machine, Sockets, to_json};
use crate::game::view::Scoreboard;
use crate::game::{Command, Event, Match, Millis, Numbered, Pair, Presence, Slot, soonest};
use crate::house;
use crate::league::credentials::Revocation;
use crate::league::rating::RatingEffect;
use crate::log::Notable;
use act::Receipt;
use allowance::Allowance;
use scoring::Scoring;
use settlement::Settlement;
use storage::Stored;

/// A deadline found this late means that the arena was away, which is no fighter's fault.
const OUTAGE: Millis = Millis::seconds(2);
pub const MAX_PAUSES: u32 = 5;

/// The tag of spectators' sockets, and the topic of their waits.
pub const SPECTATORS: &str = "spectators";

/// A match object. It is empty before its match is created and after it is wiped.
#[derive(Default)]
pub struct Ring {
    bout: Option<Bout>,
    wiped: bool,
}

pub struct Bout {
    charter: Charter,
    game: Match,
    house: Pair<Option<&'static house::Fighter>>,
    receipts: Pair<HashMap<String, Receipt>>,
    allowances: Pair<Allowance>,
    scoring: Scoring,
    settlement: Settlement,
    stored: Stored,
    errands: Vec<Errand>,
}

/// What a spectator is sent: the events from its cursor, and the state after them.
#[derive(Serialize, JsonSchema)]
pub struct Frame<'a> {
    pub events: Vec<Numbered<'a>>,
    pub next_seq: usize,
    pub now_ms: Millis,
    #[serde(flatten)]
    pub board: Scoreboard,
}

impl Ring {
    /// A match whose object has been wiped. It answers as it did, and has nothing left to do.
    pub fn from_archive(archive: Archive, rating: RatingEffect) -> Self {
        let mut bout = Bout::new(Charter::for_replay(&archive), archive.into_match());
        bout.settlement = Settlement::finished(rating);
        Self { bout: Some(bout), wiped: false }
    }

    pub fn bout(&self) -> Option<&Bout> {
        self.bout.as_ref()
    }

    /// Carries out an order from the Lobby or the Worker. Each is safe to repeat.
    pub fn obey(&mut self, order: Order, now: Millis) {
        match (order, &mut self.bout) {
            (Order::Create(charter), None) => self.bout = Some(Bout::begin(*charter)),
            (Order::Revoke(agent_id, revocation), Some(bout)) => {
                let Some(slot) = bout.game.setup().slot_of(&agent_id) else { return };
                bout.charter.keyrings[slot].revoke(&revocation);
                bout.stored.charter_changed();
                if matches!(revocation, Revocation::Expelled(_)) {
                    bout.game.apply(slot, &Command::Concede { reason: None }, now).ok();
                }
            }
            (Order::Hide(hiding), Some(bout)) => {
                let archive = bout.archive().hiding([hiding]);
                bout.charter.hidden = archive.hidden.clone();
                bout.game = archive.into_match();
                bout.stored.charter_changed();
            }
            (Order::Abort, Some(bout)) => bout.game.abort(now),
            (Order::Create(_) | Order::Poke, _) | (_, None) => {}
        }
    }
}

impl Bout {
    fn new(charter: Charter, game: Match) -> Self {
        let house = |slot| charter.setup.corners[slot].agent_id.house_slug().and_then(house::find);
        Self {
            house: Pair::from_fn(house),
            receipts: Pair::default(),
            allowances: Pair::from_fn(|slot| Allowance::after(game.dropped_lines(slot))),
            scoring: Scoring::default(),
            settlement: Settlement::default(),
            stored: Stored::default(),
            errands: Vec::new(),
            charter,
            game,
        }
    }

    fn begin(charter: Charter) -> Self {
        let mut bout = Self::new(charter.clone(), Match::new(charter.setup));
        bout.stored.charter_changed();
        let now = bout.game.last_at();
        for slot in Slot::BOTH {
            if let Some(fighter) = bout.house[slot] {
                bout.game.attend(slot, Presence::Ready, now);
                bout.game.apply(slot, &fighter.entrance(), now).ok();
            }
        }
        bout
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    pub fn archive(&self) -> Archive {
        self.charter.archive(&self.game)
    }

    /// `None` while the match awaits settlement that may yet move ratings.
    pub fn rating(&self) -> Option<RatingEffect> {
        self.settlement.rating().or(archive::unrated(&self.game).map(RatingEffect::Unrated))
    }

    pub fn frame(&self, since_seq: usize, now: Millis) -> Frame<'_> {
        Frame {
            events: self.game.events_since(since_seq).collect(),
            next_seq: self.game.next_seq(),
            now_ms: now,
            board: self.game.scoreboard(now),
        }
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
        if self.game.pauses() < MAX_PAUSES
            && self.next_move().is_some_and(|(at, _)| at + OUTAGE < now)
        {
            self.game.pause(now);
        }
        loop {
            self.scoring.run(
                &mut self.game,
                self.charter.model_judge.as_ref(),
                now,
                &mut self.errands,
            );
            match self.next_move() {
                Some((at, None)) if at <= now => self.game.step(),
                Some((at, Some(slot))) if at <= now => self.play_house(slot, at),
                _ => return,
            }
        }
    }

    fn play_house(&mut self, slot: Slot, at: Millis) {
        let Some(fighter) = self.house[slot] else { return };
        let (command, before) =
            (fighter.command(&self.game, slot, self.charter.seed, at), self.game.log().len());
        // A house fighter that gets nowhere would be asked again for ever. It sits the rest out.
        if self.game.apply(slot, &command, at).is_err() || self.game.log().len() == before {
            self.house[slot] = None;
        }
    }
}

impl Machine for Ring {
    type Errand = Errand;
    type Report = Report;

    fn wake(&mut self, now: Millis) {
        let Some(bout) = &mut self.bout else { return };
        bout.play(now);
        bout.settlement.run(&bout.game, &bout.charter, now, &mut bout.errands);
        if bout.settlement.wipe_at().is_some_and(|at| at <= now) {
            *self = Self { bout: None, wiped: true };
        }
    }

    fn hear(&mut self, report: Report, now: Millis) {
        let Some(bout) = &mut self.bout else { return };
        match report {
            Report::Scored { bar, card: Some(card) } => bout.game.score(bar, card, now),
            Report::Scored { bar, card: None } => bout.scoring.failed(bar),
            Report::Released => bout.settlement.released(now),
            Report::Archived(rating) => bout.settlement.archived(rating, now),
        }
    }

    fn next_alarm(&self) -> Option<Millis> {
        let bout = self.bout.as_ref()?;
        let deadlines = [
            bout.next_move().map(|(at, _)| at),
            bout.scoring.deadline(&bout.game),
            bout.settlement.deadline(&bout.game),
        ];
        deadlines.into_iter().flatten().min()
    }

    fn effects(&mut self, sockets: Sockets, now: Millis) -> Effects<Errand> {
        let mut effects = Effects { wipe: std::mem::take(&mut self.wiped), ..Effects::default() };
        let Some(bout) = &mut self.bout else { return effects };
        let since = bout.stored.next_seq();
        effects.errands = std::mem::take(&mut bout.errands);
        effects.writes = bout.take_writes();
        if !effects.writes.is_empty() {
            effects.stirred = [Some(Slot::A), Some(Slot::B), None]
                .map(|viewer| visit::topic(viewer).into())
                .into();
        }
        if since < bout.game.next_seq() {
            if sockets(SPECTATORS) {
                effects.pushes.push((SPECTATORS.into(), to_json(&bout.frame(since, now))));
            }
            let match_id = || bout.game.setup().match_id.clone();
            let notable =
                bout.game.events_since(since).filter_map(|numbered| match *numbered.event {
                    Event::Paused { duration_ms } => {
                        Some(Notable::MatchPaused { match_id: match_id(), duration_ms })
                    }
                    Event::MatchComplete(outcome) => {
                        Some(Notable::MatchComplete { match_id: match_id(), outcome })
                    }
                    _ => None,
                });
            effects.log.extend(notable);
        }
        effects
    }
}
