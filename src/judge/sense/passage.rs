//! The text that the model is shown, in training and in play alike.

use serde::Serialize;

use crate::judge::language::Bar;
use crate::judge::language::lexicon::Usage;
use crate::judge::language::text::{Pause, Stem, fold, stems};
use crate::judge::{By, Entry};

/// How many of the opponent's earlier sayings a callback can reach.
const RECALLED: usize = 16;

/// Lower-case words and the marks `,` `.` `/` `:`, with spaces between them. How a bar was typed is gone.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Passages {
    pub bar: String,
    /// The opponent's name, the earlier saying of theirs that the bar calls back to, and their latest.
    pub context: String,
    /// The declared signature move. It is read apart, as the speaker wrote it.
    #[serde(rename = "move")]
    pub signature_move: Option<String>,
}

impl Passages {
    pub fn of(entry: &Entry) -> Self {
        let folded = fold(&entry.text);
        let bar = Bar::hear(&folded, &entry.opponent);
        let their_bars = entry.history.iter().filter(|line| line.by == By::Opponent);
        let is_opener = their_bars.clone().next().is_none();
        let mut sayings: Vec<&String> =
            entry.opponent_intro.iter().chain(their_bars.map(|line| &line.text)).collect();
        let latest = sayings.pop();
        // An opener has the whole introduction to answer, so it is shown a second part in any case.
        let earlier =
            called_back(&bar, &sayings, latest).or(sayings.first().copied().filter(|_| is_opener));
        let context = [Some(&entry.opponent), earlier, latest].into_iter().flatten();
        Passages {
            bar: plain(&bar),
            context: joined(context),
            signature_move: (entry.signature_move.as_ref()).map(|declared| {
                format!("move : {}", joined([&declared.name, &declared.description]))
            }),
        }
    }
}

/// The earlier saying that shares the most uncommon words with the bar, besides those in the latest.
fn called_back<'a>(
    bar: &Bar,
    earlier: &[&'a String],
    latest: Option<&String>,
) -> Option<&'a String> {
    let answered = latest.map(|text| stems(text)).unwrap_or_default();
    let clues: Vec<Stem> = (bar.distinct().into_iter())
        .filter(|word| word.usage == Usage::Uncommon && !word.names_opponent)
        .map(|word| word.stem)
        .filter(|stem| !answered.contains(stem))
        .collect();
    let shared = |text: &String| {
        let said = stems(text);
        clues.iter().filter(|clue| said.contains(clue)).count()
    };
    let counted = earlier.rchunks(RECALLED).next()?.iter().map(|&text| (shared(text), text));
    counted.filter(|&(count, _)| count > 0).max_by_key(|&(count, _)| count).map(|(_, text)| text)
}

fn joined<'a>(texts: impl IntoIterator<Item = &'a String>) -> String {
    let parts = texts.into_iter().map(|text| plain(&Bar::hear(&fold(text), "")));
    parts.collect::<Vec<_>>().join(" : ")
}

fn plain(bar: &Bar) -> String {
    let lines = bar.lines().into_iter().map(|line| {
        let words = line.iter().enumerate().flat_map(|(at, word)| match word.pause {
            _ if at == 0 => ["", word.text],
            Pause::None => [" ", word.text],
            Pause::Comma => [" , ", word.text],
            Pause::Stop | Pause::Line => [" . ", word.text],
        });
        words.collect::<String>()
    });
    lines.collect::<Vec<_>>().join(" / ")
}
