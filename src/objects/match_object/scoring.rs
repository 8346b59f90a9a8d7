//! Getting every bar a score: at once from the embedded judge, or from a model in the background.

use std::collections::BTreeMap;

use super::Errand;
use crate::game::{Match, Millis};
use crate::judge;
use crate::platform::ModelJudge;

/// The first try and one retry. After those, the embedded judge scores the bar.
const ATTEMPTS: u32 = 2;
/// An errand reports its own timeout. This is for one that never reports.
const GRACE: Millis = Millis::seconds(1);

/// The bars that a model has been asked about. After a restart they are simply asked again.
#[derive(Default)]
pub struct Scoring(BTreeMap<usize, Asked>);

#[derive(Default)]
struct Asked {
    attempts: u32,
    give_up_at: Millis,
}

impl Scoring {
    pub fn run(
        &mut self,
        game: &mut Match,
        model: Option<&ModelJudge>,
        now: Millis,
        errands: &mut Vec<Errand>,
    ) {
        let Some(rap) = game.rap().filter(|_| game.outcome().is_none()) else {
            return self.0.clear();
        };
        let (unscored, due): (Vec<_>, _) =
            (rap.unscored().collect(), scores_due(game).filter(|&due| due <= now));
        self.0.retain(|bar, _| unscored.contains(bar));
        for bar in unscored {
            let asked = self.0.entry(bar).or_default();
            if due.is_none() && now < asked.give_up_at {
                continue;
            }
            let Some(entry) = game.entry_for_bar(bar) else { continue };
            match model.filter(|_| due.is_none() && asked.attempts < ATTEMPTS) {
                Some(judge) => {
                    *asked = Asked {
                        attempts: asked.attempts + 1,
                        give_up_at: now + judge.timeout + GRACE,
                    };
                    errands.push(Errand::Score { bar, entry, judge: judge.clone() });
                }
                None => {
                    // The score is stamped no later than anything that is yet to be played.
                    let at = if model.is_some() {
                        due.or(game.next_deadline()).unwrap_or(now).min(now)
                    } else {
                        game.last_at()
                    };
                    game.score(bar, judge::score(&entry), at);
                    self.0.remove(&bar);
                }
            }
        }
    }

    pub fn failed(&mut self, bar: usize) {
        self.0.entry(bar).and_modify(|asked| asked.give_up_at = Millis::ZERO);
    }

    pub fn deadline(&self, game: &Match) -> Option<Millis> {
        self.0.values().map(|asked| asked.give_up_at).chain(scores_due(game)).min()
    }
}

fn scores_due(game: &Match) -> Option<Millis> {
    game.rap()?.scores_due().map(|at| game.unix_time(at))
}
