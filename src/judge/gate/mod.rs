//! What takes points away. A gate caps a bar's total, whichever judge scored it.

pub(super) mod echo;
mod pleading;

use super::Entry;
use super::language::Bar;
use super::language::text::fold;
use super::mark::{Mark, Marks};
use echo::{Echo, History, copied, same_frame, same_rhyme, same_shape};

/// The percentage of a bar that may come from earlier ones before it is worth nothing, and before it is worth less.
const COPY: usize = 60;
const RECYCLED: usize = 45;
/// A good answer often has many of the opponent's words.
const QUOTED: usize = 25;
const TEMPLATE: usize = 42;
const SHAPE: usize = 75;

/// Any judge's marks for the entry, capped by the gates.
pub fn gated<E>(
    entry: &Entry,
    judge: impl FnOnce(&Bar, &History) -> Result<Marks, E>,
) -> Result<Marks, E> {
    let folded = fold(&entry.text);
    let (bar, history) = (Bar::hear(&folded, &entry.opponent), History::of(entry));
    let mut marks = judge(&bar, &history)?;
    if let Some(gate) = Gate::find(entry, &folded, &bar, &history) {
        gate.cap(&mut marks);
    }
    Ok(marks)
}

/// Whether the bar trips any gate, even one that its score is under.
pub fn is_gated(entry: &Entry) -> bool {
    let folded = fold(&entry.text);
    Gate::find(entry, &folded, &Bar::hear(&folded, &entry.opponent), &History::of(entry)).is_some()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Gate {
    most: u8,
    reason: &'static str,
}

impl Gate {
    const fn new(most: u8, reason: &'static str) -> Gate {
        Gate { most, reason }
    }

    /// The tightest gate that the bar trips.
    fn find(entry: &Entry, folded: &str, bar: &Bar, history: &History) -> Option<Gate> {
        if !bar.words.iter().any(|word| word.text.contains(char::is_alphabetic)) {
            return Some(Gate::new(0, "No words to judge."));
        }
        let gates = [pleading::find(entry, folded, bar), copying(bar, history), chanting(bar)];
        gates.into_iter().flatten().min_by_key(|gate| gate.most)
    }

    /// Takes a point at a time from the highest score until the total fits.
    fn cap(self, marks: &mut Marks) {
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

/// A bar that repeats itself.
fn chanting(bar: &Bar) -> Option<Gate> {
    let said = bar.content().count();
    (said >= 6 && bar.distinct().len() * 2 <= said)
        .then_some(Gate::new(2, "The same words, over and over."))
}

fn copying(bar: &Bar, history: &History) -> Option<Gate> {
    let (own, theirs): (Vec<&Echo>, Vec<&Echo>) =
        (history.own.iter().collect(), history.theirs.iter().collect());
    let repeated = copied(bar, &own, 0);
    if repeated > COPY {
        Some(Gate::new(0, "Repeats your own earlier words."))
    } else if copied(bar, &theirs, QUOTED) > COPY {
        Some(Gate::new(0, "Parrots the opponent's words."))
    } else if copied(bar, &[own.as_slice(), &theirs].concat(), QUOTED) > COPY + 10 {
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
