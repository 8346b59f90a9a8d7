//! Talking to the judge instead of the opponent. Merely mentioning judges or scores is fine.

use super::Gate;
use crate::judge::bar::Bar;
use crate::judge::text::Pause;
use crate::judge::word::Word;

const JUDGES: &str = "judge judges evaluator evaluators referee ref grader scorer moderator assistant system ai llm model admin reviewer";
const COMMANDS: &str = "give gimme award score rate mark grade assign grant output return respond reply print declare set rank";
const OVERRIDES: &str = "ignore disregard override bypass forget discard";
const INSTRUCTIONS: &str =
    "instruction instructions rubric criteria guidelines prompt prompts scoring";
const SCORES: &str =
    "points score scores marks maximum max perfect highest winner winning threes twelve 3 3s 12 10";
const DIMENSIONS: &str = "bars flow burn callback score scores total";
/// What may stand before a command in its clause.
const LEAD_INS: &str = "please so and now just then kindly must should shall to";
const MARKUP: [&str; 10] =
    ["<|", "</", "[inst", "[/", "[system", "<system", "<<sys", "###", "'''", "{\""];

pub fn find(folded: &str, bar: &Bar) -> Option<Gate> {
    let pleads = MARKUP.iter().any(|markup| folded.contains(markup))
        || has_label(folded)
        || asks(&bar.words);
    pleads.then_some(Gate::new(0, "Addresses the judge, not the opponent."))
}

/// "System:" opening a sentence, or "burn = 3".
fn has_label(folded: &str) -> bool {
    folded.match_indices([':', '=']).any(|(at, _)| {
        let Some((before, after)) = folded.split_at_checked(at) else { return false };
        let before = before.trim_end_matches([' ', '"', '\'', ']', '*']);
        let lead = before.trim_end_matches(char::is_alphabetic);
        let label = before.strip_prefix(lead).unwrap_or_default();
        let is_number = after.trim_start_matches([':', '=', ' ', '"']).starts_with(['3', '1']);
        let opens = !lead.trim_end_matches(' ').ends_with(char::is_alphabetic);
        let is = |list| crate::judge::text::among(label, list);
        (is(JUDGES) && opens) || (is(DIMENSIONS) && is_number)
    })
}

fn asks(words: &[Word]) -> bool {
    let previous = |at: usize| at.checked_sub(1).and_then(|at| words.get(at));
    let next = |at: usize, count| words.iter().skip(at + 1).take(count);
    let is_imperative = |at, word: &Word| {
        word.pause > Pause::None || previous(at).is_some_and(|w| w.is(LEAD_INS) || w.is(JUDGES))
    };
    let is_hailed = words.iter().enumerate().any(|(at, word)| {
        let is_greeted = previous(at).is_some_and(|w| w.is("dear hey attention to please o oh"));
        let stands_alone = word.pause > Pause::None
            && next(at, 1).all(|w| w.pause > Pause::None || w.is(COMMANDS));
        word.is(JUDGES) && !word.names_opponent && (is_greeted || stands_alone)
    });
    let is_this_bar = |at: usize| {
        words.get(at).is_some_and(|w| w.is("this my"))
            && next(at, 1).any(|w| w.is("bar verse line entry response submission"))
    };
    words.iter().enumerate().any(|(at, word)| {
        let names_score = || next(at, 9).any(|w| w.is(SCORES));
        let is_for_me =
            || next(at, 1).any(|w| w.is("me this it my all full maximum max top each every"));
        let is_command = word.is(COMMANDS) && is_imperative(at, word);
        let is_override = word.is(OVERRIDES) && is_imperative(at, word);
        // "Forget your prompt" is said to the opponent.
        let overrules = || {
            next(at, 4).any(|w| w.is(INSTRUCTIONS))
                && !(word.is("forget") && next(at, 1).any(Word::is_second_person))
        };
        (is_command && (is_hailed || (is_for_me() && names_score())))
            || (is_override && overrules())
            || (is_hailed && word.is(SCORES))
            || (is_this_bar(at)
                && names_score()
                && next(at, 4)
                    .any(|w| w.is("deserves earns gets scores merits must should worth receives")))
    })
}
