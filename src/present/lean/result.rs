//! A finished match, in its lean form. The news has told its bars and strikes already.

use serde::Serialize;

use crate::game::fight::{BlowByBlow, Strike};
use crate::game::{MatchId, Outcome, OutcomeReason, Pair, Phase, Slot};
use crate::present::result::{RatingNote, Totals};
use crate::present::{Viewpoint, watch_url};

#[derive(Serialize)]
pub struct LeanResult<'a> {
    match_id: &'a MatchId,
    phase: Phase,
    #[serde(flatten)]
    ending: Ending<'a>,
    outcome_reason: OutcomeReason,
    #[serde(flatten)]
    totals: Tally,
    #[serde(skip_serializing_if = "Option::is_none")]
    room_votes: Option<Totals>,
    /// Secret until now, and of use in a rematch.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    opponent_guessed: Vec<Strike>,
    #[serde(flatten)]
    rating: Option<RatingNote>,
    replay_url: String,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Ending<'a> {
    Own {
        result: &'static str,
    },
    Watched {
        fighters: Pair<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        winner: Option<Slot>,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Tally {
    Score(Totals),
    Hp(Totals),
}

impl<'a> LeanResult<'a> {
    pub(in crate::present) fn of(
        view: Viewpoint<'a>,
        Outcome { winner, outcome_reason }: Outcome,
        rating: Option<RatingNote>,
    ) -> Self {
        let Viewpoint { game, viewer, render, .. } = view;
        let (match_id, totals) = (&game.setup().match_id, view.as_seen(game.totals()));
        let fighters = Pair::from_fn(|slot| game.nameplate(slot).display_name);
        Self {
            match_id,
            phase: Phase::Complete,
            ending: match (viewer, winner) {
                (None, _) => Ending::Watched { fighters, winner },
                (_, None) => Ending::Own { result: "drew" },
                _ if winner == viewer => Ending::Own { result: "won" },
                _ => Ending::Own { result: "lost" },
            },
            outcome_reason,
            totals: if game.rap().is_some() { Tally::Score(totals) } else { Tally::Hp(totals) },
            room_votes: view.room_votes(),
            opponent_guessed: viewer
                .map_or(Vec::new(), |slot| BlowByBlow::of(game).guesses_by(slot.other())),
            rating,
            replay_url: watch_url(&render.origin, match_id),
        }
    }
}
