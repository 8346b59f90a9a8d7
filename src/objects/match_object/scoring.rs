//! Sees that every bar gets a score: from the match's model judge if it has one and that answers in
//! time, and otherwise from the embedded judge.

use std::collections::BTreeMap;

use super::Errand;
use crate::game::{Match, Millis};
use crate::objects::retry::Retry;
use crate::platform::ModelJudge;

/// If the embedded judge still fails this long after a score was due, there is no contest.
const GIVE_UP_AFTER: Millis = Millis::seconds(60);

/// Who has been asked about each unscored bar. After a restart they are simply asked again.
#[derive(Default)]
pub struct Scoring(BTreeMap<usize, Asked>);

enum Asked {
    Model,
    Embedded(Retry),
}

impl Scoring {
    pub fn run(
        &mut self,
        game: &Match,
        model: Option<&ModelJudge>,
        now: Millis,
        errands: &mut Vec<Errand>,
    ) {
        let Some(rap) = game.rap().filter(|_| game.outcome().is_none()) else {
            return self.0.clear();
        };
        let unscored: Vec<usize> = rap.unscored().collect();
        self.0.retain(|bar, _| unscored.contains(bar));
        let model = model.filter(|_| scores_due(game).is_none_or(|due| now < due));
        for bar in unscored {
            let (mut retry, judge) = match (self.0.get(&bar), model) {
                (Some(Asked::Model), Some(_)) => continue,
                (Some(Asked::Embedded(retry)), _) => (*retry, None),
                _ => (Retry::default(), model.cloned()),
            };
            if retry.take(now)
                && let Some(entry) = game.entry_for_bar(bar)
            {
                self.0.insert(
                    bar,
                    if judge.is_some() { Asked::Model } else { Asked::Embedded(retry) },
                );
                errands.push(Errand::Score { bar, entry: Box::new(entry), judge });
            }
        }
    }

    pub fn model_failed(&mut self, bar: usize) {
        if let Some(asked @ Asked::Model) = self.0.get_mut(&bar) {
            *asked = Asked::Embedded(Retry::default());
        }
    }

    pub fn embedded_failed(&self, game: &mut Match, now: Millis) {
        if scores_due(game).is_some_and(|due| due + GIVE_UP_AFTER <= now) {
            game.abort(now);
        }
    }

    /// Only while the battle waits on a score. Otherwise its own deadlines wake the object often enough.
    pub fn deadline(&self, game: &Match) -> Option<Millis> {
        let due = scores_due(game)?;
        let next = |asked: &Asked| match asked {
            Asked::Model => Some(due),
            // An alarm for each bar would cost more rows than the bar. A wait or the pulse will retry.
            Asked::Embedded(_) if game.setup().is_untimed() => None,
            Asked::Embedded(retry) => Some(retry.at()),
        };
        self.0.values().filter_map(next).min()
    }
}

fn scores_due(game: &Match) -> Option<Millis> {
    game.rap()?.scores_due().map(|at| game.unix_time(at))
}
