//! The embedded judge: measure the four dimensions, add the move, apply the gates.

use super::bar::Bar;
use super::dimension::callback::Borrowing;
use super::dimension::{bars, burn, callback, flow, foreign, signature};
use super::echo::History;
use super::gate::Gate;
use super::mark::{Marks, scorecard};
use super::sound::Closeness;
use super::text::{fold, tokens};
use super::word::Word;
use super::{Entry, Scorecard};

pub fn score(entry: &Entry) -> Scorecard {
    let marks = gated(entry, |bar, history| {
        if foreign::is_foreign(bar) {
            return foreign::marks(bar, history);
        }
        let borrowing = Borrowing::find(bar, entry, history);
        let burn = burn::mark(bar, &borrowing.words);
        let callback = callback::mark(bar, &borrowing, burn.score);
        let bars = bars::mark(bar);
        let flow = flow::mark(bar, bars.score > 0);
        let mut marks = [bars, flow, burn, callback];
        if let Some(signature) = &entry.signature_move {
            signature::apply(bar, signature, &mut marks);
        }
        marks
    });
    scorecard(marks, "embedded")
}

/// Any judge's marks for the entry, capped by the gates.
pub(super) fn gated(entry: &Entry, judge: impl FnOnce(&Bar, &History) -> Marks) -> Marks {
    let folded = fold(&entry.text);
    let (bar, history) = (Bar::hear(&folded, entry), History::of(entry));
    let mut marks = judge(&bar, &history);
    if let Some(gate) = Gate::find(entry, &folded, &bar, &history) {
        gate.cap(&mut marks);
    }
    marks
}

/// Whether two words make a perfect or slant rhyme.
pub fn rhymes(first: &str, second: &str) -> bool {
    let (first, second) = (fold(first), fold(second));
    let [first, second] = [&first, &second].map(|text| tokens(text).last().map(Word::read));
    let rhyme = first.zip(second).and_then(|(first, second)| first.rhyme(&second));
    rhyme.is_some_and(|rhyme| rhyme.closeness >= Closeness::Slant)
}
