//! Bars in other languages, scored by their letters alone, and so at most 2 on any dimension.

use crate::judge::bar::Bar;
use crate::judge::echo::{History, pairs};
use crate::judge::mark::{Mark, Marks};
use crate::judge::text::{Stem, is_unspaced};
use crate::judge::word::Word;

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

pub fn marks(bar: &Bar, history: &History) -> Marks {
    let lines = bar.lines();
    let couplets = || lines.iter().zip(lines.iter().skip(1));
    let ending = couplets().filter_map(|(a, b)| Some(shared_ending(a.last()?, b.last()?))).max();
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
    let quotable = long.map(|word| word.stem).chain(pairs(&unspaced));
    let borrowed =
        quotable.filter(|&stem| history.theirs.first().is_some_and(|last| last.has(stem)));
    [
        Mark::new(ending.unwrap_or(0), "Not English: scored on matching line endings."),
        Mark::new(flow, "Scored on line lengths."),
        Mark::new(is_aimed.into(), "Scored on addressing the opponent."),
        Mark::new(borrowed.take(2).count() as u8, "Scored on words from their last bar."),
    ]
}

fn shared_ending(a: &Word, b: &Word) -> u8 {
    let shared = a.text.chars().rev().zip(b.text.chars().rev()).take_while(|(x, y)| x == y).count();
    match shared {
        // Characters show no sound, so they get the benefit of the doubt.
        _ if a.text.starts_with(is_unspaced) => 1,
        _ if a.text == b.text => 0,
        0 | 1 => 0,
        2 => 1,
        _ => 2,
    }
}
