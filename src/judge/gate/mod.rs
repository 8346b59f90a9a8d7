//! What takes points away. A gate caps a bar's total, whichever judge scored it.

mod grammar;
mod pleading;
mod stuffing;

use super::Entry;
use super::bar::Bar;
use super::dimension::foreign::is_foreign;
use super::echo::{Echo, History, copied, same_frame, same_rhyme, same_shape};
use super::mark::{Mark, Marks};

/// The percentage of a bar that may come from earlier ones before it is worth nothing, and before it is worth less.
const COPY: usize = 60;
const RECYCLED: usize = 45;
const TEMPLATE: usize = 42;
const SHAPE: usize = 75;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    most: u8,
    reason: &'static str,
}

impl Gate {
    const fn new(most: u8, reason: &'static str) -> Gate {
        Gate { most, reason }
    }

    /// The tightest gate that the bar trips.
    pub fn find(entry: &Entry, folded: &str, bar: &Bar, history: &History) -> Option<Gate> {
        if bar.words.is_empty() {
            return Some(Gate::new(0, "No words to judge."));
        }
        let english = match is_foreign(bar) {
            true => [None, None, None],
            false => [stuffing::list(bar), grammar::gibberish(bar), stuffing::thin(bar)],
        };
        let any_language = [
            pleading::find(entry, folded, bar),
            copying(bar, history),
            stuffing::repetition(bar),
            stuffing::padding(bar),
        ];
        any_language.into_iter().chain(english).flatten().min_by_key(|gate| gate.most)
    }

    /// Takes a point at a time from the highest score until the total fits.
    pub fn cap(self, marks: &mut Marks) {
        while marks.iter().map(|mark| mark.score).sum::<u8>() > self.most {
            let Some(highest) = marks.iter_mut().max_by_key(|mark| mark.score) else { return };
            *highest = Mark::new(highest.score - 1, self.reason);
        }
        // Advice on rhyme would mislead a bar that failed outright.
        if self.most <= 2 {
            marks.iter_mut().for_each(|mark| self.reason.clone_into(&mut mark.reason));
        }
    }
}

fn copying(bar: &Bar, history: &History) -> Option<Gate> {
    let (own, theirs): (Vec<&Echo>, Vec<&Echo>) =
        (history.own.iter().collect(), history.theirs.iter().collect());
    let repeated = copied(bar, &own);
    if repeated > COPY {
        Some(Gate::new(0, "Repeats your own earlier words."))
    } else if copied(bar, &theirs) > COPY {
        Some(Gate::new(0, "Parrots the opponent's words."))
    } else if copied(bar, &[own.as_slice(), &theirs].concat()) > COPY + 10 {
        Some(Gate::new(0, "Stitched together from earlier bars."))
    } else if repeated >= RECYCLED || own.iter().any(|earlier| same_frame(bar, earlier) >= TEMPLATE)
    {
        Some(Gate::new(4, "Half of this you have said before."))
    } else if own.iter().any(|earlier| same_shape(bar, earlier) >= SHAPE) {
        Some(Gate::new(4, "New words in a sentence you have used."))
    } else {
        own.iter()
            .any(|earlier| same_rhyme(bar, earlier))
            .then_some(Gate::new(6, "You have used this rhyme."))
    }
}
