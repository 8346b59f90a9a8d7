//! Bars in other languages, which the model cannot read. They are scored by their letters alone.

use super::gate::echo::{History, pairs};
use super::language::text::{Stem, is_unspaced};
use super::language::{Bar, Word};
use super::mark::{Mark, Marks};

/// Function words of other languages in the Latin script, which tell them from gibberish.
const FUNCTION_WORDS: &str = "el la los las que de del en un una y es eres con por para pero como mi tu te se soy \
    le les des du et est je suis ton ta tes pas une dans sur avec mais qui der das und ich bist ist nicht ein eine dein \
    deine mit wie auf il che di non sono sei tuo tua eu nao voce seu sua uma com het een ik jij niet van";
const SECOND_PERSON: &str = "tu tus te eres toi ton ta tes vous du dich dir dein deine sei tuo tua voce seu sua jij jouw \
    ты тебя тебе твои твоя твое вы εσυ σου 你 您 君 انت אתה";

pub fn is_foreign(bar: &Bar) -> bool {
    let share = |test: &dyn Fn(&Word) -> bool| {
        bar.words.iter().filter(|word| test(word)).count() * 100 / bar.words.len().max(1)
    };
    share(&|word| !word.text.contains(|c: char| c.is_ascii_alphanumeric())) > 50
        || (share(&|word| !word.is_known) >= 25 && share(&|word| word.is(FUNCTION_WORDS)) >= 20)
}

/// At most 5 in all, so that nonsense in another language cannot beat a plain answer in English.
pub fn marks(bar: &Bar, history: &History) -> Marks {
    let lines = bar.lines();
    let couplets = || lines.iter().zip(lines.iter().skip(1));
    let mut line_ends = couplets().filter_map(|(a, b)| a.last().zip(b.last()));
    let rhymes = line_ends.any(|(a, b)| end_alike(a, b));
    let letters = |line: &[Word]| line.iter().map(|word| word.text.chars().count()).sum::<usize>();
    let balance = couplets()
        .map(|(a, b)| (letters(a), letters(b)))
        .map(|(a, b)| a.min(b) * 100 / a.max(b).max(1));
    let flow = balance.min().map_or(0, |percent| u8::from(percent >= 50) + u8::from(percent >= 75));
    let is_aimed = bar.words.iter().any(|word| word.names_opponent || word.is(SECOND_PERSON));

    // Where a character is a word, it takes two together to be a quotation.
    let unspaced: Vec<Stem> =
        bar.words.iter().filter(|w| w.text.starts_with(is_unspaced)).map(|w| w.stem).collect();
    let long = bar.distinct().into_iter().filter(|word| word.text.chars().count() >= 5);
    let mut quotable = long.map(|word| word.stem).chain(pairs(&unspaced));
    let borrows = quotable.any(|stem| history.theirs.first().is_some_and(|last| last.has(stem)));
    [
        Mark::new(rhymes.into(), "Not English: scored on matching line endings."),
        Mark::new(flow, "Scored on line lengths."),
        Mark::new(is_aimed.into(), "Scored on addressing the opponent."),
        Mark::new(borrows.into(), "Scored on words from their last bar."),
    ]
}

fn end_alike(a: &Word, b: &Word) -> bool {
    let shared = a.text.chars().rev().zip(b.text.chars().rev()).take_while(|(x, y)| x == y).count();
    // Characters show no sound, so they get the benefit of the doubt.
    a.text.starts_with(is_unspaced) || (shared >= 2 && a.text != b.text)
}
