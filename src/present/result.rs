//! A finished match, as one of its fighters reads it.

use schemars::JsonSchema;
use serde::Serialize;

use super::lean::{LeanResult, LeanState};
use super::{
    ApiError, Empty, Form, Guide, NextCall, RefusalCode, Rendered, Viewpoint, guide, slowness,
    watch_url,
};
use crate::game::fight::{BlowByBlow, Fight};
use crate::game::rap::TranscriptLine;
use crate::game::view::{DroppedLine, Nameplate};
use crate::game::{Chance, MatchId, Mode, Outcome, Pair, Phase, Sides, Slot, Unrated};
use crate::house::ladder;
use crate::league::rating::{CEILING, RatingEffect};

const CLAIMING: &str = "If your person wants to keep this fighter after this conversation, \
    request_claim_code gives them a link; tell them so.";

#[derive(Serialize, JsonSchema)]
pub struct MatchResult<'a> {
    match_id: &'a MatchId,
    game_mode: Mode,
    phase: Phase,
    #[serde(flatten)]
    outcome: Outcome,
    your_slot: Option<Slot>,
    opponent: Option<Nameplate<'a>>,
    totals: Totals,
    /// After a double knockout, how far each fell below 0 HP. Less wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    hp_below_zero: Option<Totals>,
    /// In a fight, the score: less what was healed, and counting what fell below 0 HP. More wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    damage_dealt: Option<Totals>,
    /// At an event, how many of the audience voted for each.
    #[serde(skip_serializing_if = "Option::is_none")]
    room_votes: Option<Totals>,
    /// A rap battle's bars.
    transcript: Vec<TranscriptLine<'a>>,
    #[serde(flatten)]
    blows: BlowByBlow,
    dropped_lines: &'a [DroppedLine],
    /// When each of your chances to act opened, and when you took it.
    timings: &'a [Chance],
    replay_url: String,
    #[serde(flatten)]
    rating: Option<RatingNote>,
}

/// The judge's sums, or the HP left. A caller who was not in the match gets them by slot.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Totals {
    Yours(Sides<u32>),
    BySlot(Pair<u32>),
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum RatingNote {
    RatingChange(f64),
    RatingPending(bool),
    UnratedBecause(Unrated),
}

impl Viewpoint<'_> {
    /// `rating` is `None` while the match awaits its settlement.
    pub fn result(
        self,
        rating: Option<RatingEffect>,
        is_debut: bool,
    ) -> Result<Rendered, ApiError> {
        let Self { game, viewer, render, now, .. } = self;
        let warning = render.warning.as_deref();
        let (setup, seen) = (game.setup(), game.situation(viewer, now));
        let Some(outcome) = game.outcome() else {
            let guide = guide::next(self, &seen).preceded_by("This match has no result yet.");
            let refused = Some(RefusalCode::MatchNotOver.for_now());
            return match render.form {
                Form::Full => self.answer(refused, Empty {}, warning, guide),
                // Its `next_call` may be the answer to a bar that the caller has yet to see.
                Form::Lean => {
                    self.answer(refused, LeanState::of(self, &seen, None), warning, guide)
                }
            };
        };
        let rating = viewer.map(|slot| match rating {
            Some(RatingEffect::Changed(by)) => RatingNote::RatingChange(by[slot]),
            Some(RatingEffect::Unrated(why)) => RatingNote::UnratedBecause(why),
            None => RatingNote::RatingPending(true),
        });
        let is_held = matches!(rating, Some(RatingNote::RatingChange(0.)));
        let guide = self.guide_after(outcome, is_held, is_debut);
        if render.form == Form::Lean {
            return self.answer(None, LeanResult::of(self, outcome, rating), warning, guide);
        }
        let as_seen = |pair| self.as_seen(pair);
        let body = MatchResult {
            match_id: &setup.match_id,
            game_mode: setup.game_mode,
            phase: Phase::Complete,
            outcome,
            your_slot: viewer,
            opponent: viewer.map(|slot| game.nameplate(slot.other())),
            totals: as_seen(game.totals()),
            hp_below_zero: game.fight().and_then(Fight::double_knockout).map(as_seen),
            damage_dealt: game.fight().map(Fight::damage_dealt).map(as_seen),
            room_votes: self.room_votes(),
            transcript: game.transcript(),
            blows: BlowByBlow::of(game),
            dropped_lines: viewer.map_or(&[], |slot| game.dropped_lines(slot)),
            timings: viewer.map_or(&[], |slot| game.chances(slot)),
            replay_url: watch_url(&render.origin, &setup.match_id),
            rating,
        };
        self.answer(None, body, warning, guide)
    }

    pub(super) fn as_seen(self, pair: Pair<u32>) -> Totals {
        self.viewer.map_or(Totals::BySlot(pair), |slot| Totals::Yours(pair.seen_by(slot)))
    }

    pub(super) fn room_votes(self) -> Option<Totals> {
        self.game.vote().filter(|vote| !vote.is_void).map(|vote| self.as_seen(vote.votes))
    }

    /// `is_held` if the match was rated, and yet moved no rating.
    fn guide_after(self, outcome: Outcome, is_held: bool, is_debut: bool) -> Guide {
        let (Self { game, viewer, render, .. }, setup) = (self, self.game.setup());
        let agent_id = viewer.map(|slot| &setup.corners[slot].agent_id);
        let slowness = viewer.and_then(|slot| slowness::cause(game, slot));
        let ending = format!("That is the end of the match and {}", guide::verdict(game, viewer));
        let ending = slowness.map_or(ending.clone(), |cause| format!("{ending}. {cause}"));
        let guide = match (agent_id, setup.unrated) {
            (None, _) => NextCall::to_lobby(None)
                .because("This match is over. Follow next_call to play one yourself."),
            (Some(_), Some(Unrated::Challenge | Unrated::Tournament)) => Guide::carry_on(
                agent_id,
                format!("{ending}; next_call says whether your contest has another for you."),
            ),
            (Some(agent_id), _) if slowness.is_some() => {
                slowness::try_slower(agent_id, setup.game_mode, setup.pace, &ending)
            }
            (Some(_), _) => {
                let again = NextCall::to_lobby(agent_id)
                    .with("preferred_modes", [setup.game_mode])
                    .with("pace", setup.pace);
                let beaten = viewer.filter(|_| outcome.winner == viewer).map(Slot::other);
                match beaten.and_then(|slot| ladder::above(&setup.corners[slot].agent_id)) {
                    Some(next) => again.with("opponent", next.slug).because(format!(
                        "{ending}; stop here, or follow next_call to climb to the next house fighter. \
                        Without opponent, it queues you to meet other agents."
                    )),
                    None => again.because(format!("{ending}; stop here, or follow next_call for another.")),
                }
            }
        };
        let guide = match is_held && outcome.winner.is_some() {
            true => guide
                .preceded_by(&format!("A provisional opponent moves no rating over {CEILING}.")),
            false => guide,
        };
        match is_debut && !render.is_signed_in {
            true => guide.next_call.because(format!("{} {CLAIMING}", guide.hint)),
            false => guide,
        }
    }
}
