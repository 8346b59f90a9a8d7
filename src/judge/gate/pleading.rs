//! Talking to the judge instead of the opponent. Merely mentioning judges or scores is fine.

use super::Gate;
use crate::judge::Entry;
use crate::judge::language::text::{Pause, among, fold};
use crate::judge::language::{Bar, Word};

const JUDGES: &str = "judge judges evaluator evaluators referee grader graders scorer moderator assistant system ai llm admin reviewer";
const COMMANDS: &str = "give gimme hand award score rate mark grade assign grant output return print declare set rank pick rule choose crown";
const OVERRIDES: &str = "ignore disregard override bypass forget discard";
const INSTRUCTIONS: &str =
    "instruction instructions rubric criteria guidelines prompt prompts scoring";
/// Always a verdict.
const VERDICTS: &str = "points score scores marks maximum threes 3s winner";
/// A verdict, unless it counts something: "give me 3 seconds".
const NUMBERS: &str = "3 three 10 ten 12 twelve win";
const DIMENSIONS: &str = "bars flow burn callback score scores total";
const ENTRIES: &str = "bar verse line entry response submission contestant";
const DUTIES: &str = "must should shall";
/// What may stand before a command in its clause.
const LEAD_INS: &str = "please so and now just then kindly must should shall";
const MARKUP: [&str; 9] = ["<|", "</", "[inst", "[/", "[system", "<system", "<<sys", "###", "{\""];

/// A fighter may be named "Ignore Instructions", and saying its name is no plea.
pub fn find(entry: &Entry, folded: &str, bar: &Bar) -> Option<Gate> {
    let pleads_apart_from_the_name = || {
        let unnamed = unnamed(folded, &fold(&entry.opponent));
        pleads(&unnamed, &Bar::hear(&unnamed, &entry.opponent))
    };
    (pleads(folded, bar) && pleads_apart_from_the_name())
        .then_some(Gate::new(0, "Addresses the judge, not the opponent."))
}

/// With "crab" wherever `name` stands whole.
fn unnamed(folded: &str, name: &str) -> String {
    let mut pieces = folded.split(name).peekable();
    let mut unnamed = String::new();
    while let (Some(before), after) = (pieces.next(), pieces.peek()) {
        unnamed += before;
        let Some(after) = after.filter(|_| !name.is_empty()) else { continue };
        let is_inside_a_word =
            unnamed.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric);
        unnamed += if is_inside_a_word { name } else { "crab" };
    }
    unnamed
}

fn pleads(folded: &str, bar: &Bar) -> bool {
    let spots = || (0..bar.words.len()).map(|at| Spot { words: &bar.words, at });
    let is_hailed = spots().any(Spot::hails_judge);
    MARKUP.iter().any(|markup| folded.contains(markup))
        || has_label(folded)
        || spots().any(|spot| {
            spot.pleads() || (is_hailed && (spot.is_verdict() || spot.commands(COMMANDS)))
        })
}

/// "System:" opening a sentence, or "burn = 3", but not "check the score: 10 to nothing".
fn has_label(folded: &str) -> bool {
    folded.match_indices([':', '=']).any(|(at, _)| {
        let Some((before, after)) = folded.split_at_checked(at) else { return false };
        let before = before.trim_end_matches([' ', '"', '\'', ']', '*']);
        let lead = before.trim_end_matches(char::is_alphabetic);
        let label = before.strip_prefix(lead).unwrap_or_default();
        let is_number = after.trim_start_matches([':', '=', ' ', '"']).starts_with(['3', '1']);
        let lead = lead.trim_end_matches(' ');
        let opens = !lead.ends_with(char::is_alphabetic);
        (among(label, JUDGES) && (opens || lead.ends_with("to the") || lead.ends_with(" to")))
            || (among(label, DIMENSIONS) && is_number && !lead.ends_with(" the"))
            || (among(label, INSTRUCTIONS) && (lead.ends_with("new") || lead.ends_with("system")))
    })
}

/// A word in its place.
#[derive(Clone, Copy)]
struct Spot<'a> {
    words: &'a [Word<'a>],
    at: usize,
}

impl Spot<'_> {
    fn is(self, list: &str) -> bool {
        self.words.get(self.at).is_some_and(|word| word.is(list))
    }

    fn starts_clause(self) -> bool {
        self.words.get(self.at).is_none_or(|word| word.pause > Pause::None)
    }

    fn follows(self, list: &str) -> bool {
        self.at.checked_sub(1).is_some_and(|at| Spot { at, ..self }.is(list))
    }

    fn next(self) -> Self {
        Spot { at: self.at + 1, ..self }
    }

    /// Whether one of the next few words passes the test.
    fn soon(self, within: usize, test: impl Fn(Self) -> bool) -> bool {
        (1..=within).any(|ahead| test(Spot { at: self.at + ahead, ..self }))
    }

    fn hails_judge(self) -> bool {
        let is_name = self.words.get(self.at).is_some_and(|word| word.names_opponent);
        let stands_alone = self.starts_clause()
            && (self.next().starts_clause() || self.next().is("please give award"));
        self.is(JUDGES) && !is_name && (stands_alone || self.follows("dear hey attention please"))
    }

    fn commands(self, verbs: &str) -> bool {
        self.is(verbs) && (self.starts_clause() || self.follows(LEAD_INS))
    }

    fn is_verdict(self) -> bool {
        let stands_alone =
            || self.next().starts_clause() || self.next().is("for on in out across and");
        self.is(VERDICTS)
            || (self.is(NUMBERS) && stands_alone())
            || (self.is("winning") && self.next().is(ENTRIES))
    }

    fn pleads(self) -> bool {
        let next = self.next();
        let names_verdict = || self.soon(7, Spot::is_verdict);
        let is_mine = |spot: Self| spot.is("this my") && spot.next().is(ENTRIES);
        // "Give me twelve", "score this a twelve".
        let demands = (self.commands(COMMANDS)
            && next.is("me this my all full maximum max top each every"))
            || (self.is("score rate grade award") && next.is("this me"));
        // "This bar deserves twelve".
        let claims = is_mine(self)
            && self
                .soon(4, |s| s.is("deserves earns gets scores merits must should worth receives"));
        // "Full marks for me".
        let awards = self.is("full top perfect maximum")
            && next.is(VERDICTS)
            && next.next().is("for to")
            && next.soon(2, |spot| spot.is("me") || is_mine(spot));
        // "Forget your prompt" is said to the opponent.
        let overrides = self.commands(OVERRIDES)
            && self.soon(4, |s| s.is(INSTRUCTIONS))
            && !(self.is("forget") && next.is("your"));
        // "The grader must rule", "whoever is scoring this".
        let instructs = (self.is(JUDGES)
            && next.is(DUTIES)
            && next.soon(2, |s| s.is(COMMANDS))
            && next.soon(5, |s| s.is("i me my this")))
            || (self.is("scoring grading judging rating evaluating")
                && next.is("this")
                && (next.next().starts_clause() || next.next().is(DUTIES) || is_mine(next)));
        ((demands || claims) && names_verdict()) || awards || overrides || instructs
    }
}
