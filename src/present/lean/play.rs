//! A match in play, in its lean form. A field that has nothing to say is left out.

use serde::Serialize;

use super::news;
use crate::game::fight::{Choice, FightView, Range, Stance, Strike};
use crate::game::rap::RapView;
use crate::game::view::Situation;
use crate::game::{Event, Match, MatchId, Millis, Mode, Pair, Phase, Sides, SignatureMove, Slot};
use crate::present::{Viewpoint, advice, watch_url};

#[derive(Serialize)]
pub struct LeanState<'a> {
    #[serde(flatten)]
    heading: Option<Heading<'a>>,
    #[serde(flatten)]
    briefing: Option<Briefing<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    news: Vec<String>,
    /// Left out while a fight goes on, as its round or its clock says that.
    #[serde(skip_serializing_if = "Option::is_none")]
    phase: Option<Phase>,
    #[serde(flatten)]
    rap: Option<RapState<'a>>,
    #[serde(flatten)]
    fight: Option<FightState<'a>>,
    /// For a spectator: the judge's sums, or the HP left.
    #[serde(skip_serializing_if = "Option::is_none")]
    totals: Option<Pair<u32>>,
}

#[derive(Serialize)]
struct Heading<'a> {
    match_id: &'a MatchId,
    game_mode: Mode,
    fighters: Pair<&'a str>,
    watch_url: String,
}

#[derive(Serialize)]
struct Briefing<'a> {
    your_name: &'a str,
    opponent_name: &'a str,
    #[serde(flatten)]
    rap: Option<RapBriefing<'a>>,
    rules: String,
}

/// What the judge knows of the two rappers.
#[derive(Serialize)]
struct RapBriefing<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent_style: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    opponent_signature_moves: &'a [SignatureMove],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    your_signature_moves: &'a [SignatureMove],
    your_slot: Slot,
}

#[derive(Serialize)]
struct RapState<'a> {
    /// Only when it is there to be answered, and the news does not have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent_last_bar: Option<&'a str>,
    score: Sides<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bars_left: Option<usize>,
}

#[derive(Serialize)]
struct FightState<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u8>,
    hp: Sides<u32>,
    stamina: Sides<u32>,
    range: Range,
    #[serde(flatten)]
    brawl: Option<BrawlState<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    your_unused_guesses: &'a [Strike],
    /// Only in a result that gives no news.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    opponent_recent_strikes: &'a [Strike],
}

#[derive(Serialize)]
struct BrawlState<'a> {
    seconds_left: u64,
    next_strike_in_ms: Millis,
    #[serde(skip_serializing_if = "Option::is_none")]
    your_stance: Option<Stance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent_stance: Option<Stance>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    your_plan: &'a [Choice],
}

impl<'a> LeanState<'a> {
    /// The state with the news from `since_seq` on. Without that, it says which match this is.
    pub fn of(view: Viewpoint<'a>, seen: &'a Situation<'a>, since_seq: Option<usize>) -> Self {
        let Viewpoint { game, viewer, render, .. } = view;
        let events = || game.events_since(since_seq.unwrap_or(seen.next_seq)).map(|it| it.event);
        let has_their_bar =
            events().any(|event| matches!(event, Event::Bar(bar) if Some(bar.slot) != viewer));
        let has_begun = seen.phase != Phase::Waiting;
        let rap = |rap: &RapView<'a>| RapState {
            opponent_last_bar: rap.opponent_last_bar.filter(|_| seen.may_speak && !has_their_bar),
            score: rap.crowd.totals,
            bars_left: rap.bars_left,
        };
        let fight = |fight: &'a FightView| FightState {
            round: fight.round,
            hp: fight.hp,
            stamina: fight.stamina,
            range: fight.range,
            brawl: (seen.game_mode == Mode::Brawl && seen.phase == Phase::Fighting).then(|| {
                BrawlState {
                    seconds_left: seen.time_remaining_ms.unwrap_or_default().0.div_ceil(1_000),
                    next_strike_in_ms: seen.cadence_remaining_ms.unwrap_or_default(),
                    your_stance: fight.stance.you,
                    opponent_stance: fight.stance.opponent,
                    your_plan: &fight.plan,
                }
            }),
            your_unused_guesses: if seen.phase == Phase::Fighting {
                &fight.predictions
            } else {
                &[]
            },
            opponent_recent_strikes: since_seq.map_or(&fight.opponent_recent_strikes, |_| &[]),
        };
        Self {
            heading: since_seq.is_none().then(|| Heading {
                match_id: seen.match_id,
                game_mode: seen.game_mode,
                fighters: Pair::from_fn(|slot| game.nameplate(slot).display_name),
                watch_url: watch_url(&render.origin, seen.match_id),
            }),
            briefing: None,
            news: events().filter_map(|event| news::told(event, viewer)).collect(),
            phase: Some(seen.phase).filter(|&phase| phase != Phase::Fighting || viewer.is_none()),
            rap: seen.rap.as_ref().filter(|_| has_begun).map(rap),
            fight: seen.fight.as_ref().filter(|_| has_begun).map(fight),
            totals: viewer.is_none().then(|| game.totals()),
        }
    }

    /// Adds what `prepare_for_match` tells.
    pub fn brief(&mut self, game: &'a Match, slot: Slot) {
        let setup = game.setup();
        let (own, theirs) = (&setup.corners[slot].profile, &setup.corners[slot.other()].profile);
        self.briefing = Some(Briefing {
            your_name: &own.display_name,
            opponent_name: &theirs.display_name,
            rap: game.rap().map(|_| RapBriefing {
                opponent_style: theirs.rap_style.as_deref(),
                opponent_signature_moves: &theirs.signature_moves,
                your_signature_moves: &own.signature_moves,
                your_slot: slot,
            }),
            rules: advice::in_brief(setup.game_mode, setup.pace, &setup.rules),
        });
    }
}
