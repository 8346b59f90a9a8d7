//! The commands that measure the judge, attack it, and make its data.

pub mod agreement;
pub mod climb;
mod examples;
pub mod measure;
pub mod passages;
pub mod score;
mod shares;
pub mod tables;

use pinchline::judge::{By, Entry, Line, Scorecard};

pub fn describe(text: &str, Scorecard { scores: s, reasons: r, .. }: &Scorecard) -> String {
    format!(
        "{:2}  {}\n    bars {} {} | flow {} {} | burn {} {} | callback {} {}",
        s.total(),
        text.replace('\n', " / "),
        s.bars,
        r.bars,
        s.flow,
        r.flow,
        s.burn,
        r.burn,
        s.callback,
        r.callback,
    )
}

/// Puts the bar in the history, and turns the entry round to the other rapper.
pub fn pass_the_mic(entry: &mut Entry) {
    entry.history.push(Line { by: By::Speaker, text: std::mem::take(&mut entry.text) });
    std::mem::swap(&mut entry.speaker, &mut entry.opponent);
    for line in &mut entry.history {
        line.by = if line.by == By::Speaker { By::Opponent } else { By::Speaker };
    }
}
