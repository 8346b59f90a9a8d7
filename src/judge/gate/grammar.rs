//! Gibberish: made-up words, or real ones in an order that English does not use.

use super::Gate;
use crate::judge::bar::Bar;
use crate::judge::lexicon::{Class, affinity, is_common_pair, look_up};
use crate::judge::text::Pause;
use crate::judge::word::Word;

/// Fluency, in tenths of a point for each join. Real verse is near 40, and the same words shuffled near -60.
const SALAD: i32 = -14;
const GARBLED: i32 = -5;
const DOUBTFUL: i32 = 3;
/// One line is less evidence than a bar.
const SALAD_LINE: i32 = -35;

/// No line ends on these.
const DANGLING: &str = "a an the your my our their and or but we we're i'm you're i'll you'll";

pub fn gibberish(bar: &Bar) -> Option<Gate> {
    let unknown = bar.content().filter(|word| !word.is_known).count();
    if unknown * 100 >= bar.content().count().max(1) * 40 {
        return Some(Gate::new(2, "Mostly made-up words."));
    }
    let neighbours = || {
        bar.words.iter().zip(bar.words.iter().skip(1)).filter(|(_, next)| next.pause == Pause::None)
    };
    let heaped = neighbours().filter(|(a, b)| is_heaped(a, b)).count();
    // One slip may be ours: a word tagged wrongly, or a name.
    let slips = neighbours().filter(|(a, b)| is_slip(a, b)).count()
        + bar
            .lines()
            .iter()
            .filter_map(|line| line.last())
            .filter(|last| last.is(DANGLING))
            .count()
        + bar.words.iter().filter(|word| is_stray(word)).count();
    let lines: Vec<(i32, i32)> = bar.lines().into_iter().map(joins).collect();
    // Two good joins are assumed, so that a few terse phrases do not condemn a bar.
    let fluency = |(points, joins): (i32, i32)| (points + 8) * 10 / (joins + 2);
    let whole = fluency(lines.iter().fold((0, 0), |sum, line| (sum.0 + line.0, sum.1 + line.1)));
    let has_salad_line = lines.iter().any(|&line| line.1 >= 5 && fluency(line) < SALAD_LINE);
    let most = match whole {
        ..SALAD => 2,
        _ if bar.per_couplet(slips) >= 4 => 2,
        _ if has_salad_line || whole < GARBLED => 4,
        _ if bar.per_couplet(heaped) >= 3 => 8,
        _ if whole < DOUBTFUL => 8,
        _ if bar.per_couplet(slips) == 3 => 8,
        _ => return None,
    };
    Some(Gate::new(most, "The words do not read as sentences."))
}

/// Two nouns that make no known phrase, as in "walrus sickle".
fn is_heaped(first: &Word, second: &Word) -> bool {
    first.traits.closes.is_noun()
        && second.traits.opens.is_noun()
        && !first.names_opponent
        && !is_common_pair(first.text, second.text)
}

/// A join that no fluent neighbours can excuse.
fn is_slip(first: &Word, second: &Word) -> bool {
    let wrong_article = match first.text {
        "a" => second.text.starts_with(['a', 'i']) || second.traits.opens == Class::PLURAL,
        "an" => !second.text.starts_with(['a', 'e', 'i', 'o', 'u', 'h']) && second.is_content(),
        _ => false,
    };
    wrong_article || join(first, second) <= -16
}

/// A word that was invented, or is somebody else's name.
fn is_stray(word: &Word) -> bool {
    !word.is_known || (word.traits.opens == Class::NAME && word.traits.rarity > 0 && !word.is_name)
}

/// The points for how naturally a line's words follow each other, and the number of joins.
fn joins(line: &[Word]) -> (i32, i32) {
    let (mut points, mut joins) = (0, 0);
    for clause in line.chunk_by(|_, next| next.pause == Pause::None) {
        // An edge can only count against: commas would otherwise buy fluency.
        let start = clause.first().map(|word| affinity(Class::EDGE, word.traits.opens));
        let end = clause.last().map(|word| affinity(word.traits.closes, Class::EDGE));
        points += [start, end].into_iter().flatten().map(|fit| (fit + 6).min(0)).sum::<i32>();
        for (first, second) in clause.iter().zip(clause.iter().skip(1)) {
            points += join(first, second);
            joins += 1;
        }
    }
    (points, joins)
}

fn join(first: &Word, second: &Word) -> i32 {
    let class_of = |word| look_up(word).map_or(Class::NAME, |(traits, _)| traits.opens);
    let (closes, opens) = (first.traits.closes, second.traits.opens);
    // "Your crown's" may be "your crown is", and "you" may be an object, like "me".
    let other_close = if closes == Class::APOSTROPHE_S { class_of("is") } else { closes };
    let other_open = if second.is("you ya ye") { class_of("me") } else { opens };
    let fit = affinity(closes, opens).max(affinity(other_close, other_open)).clamp(-16, 8);
    // The list of pairs has no apostrophes, and nearly every two function words, "the of" too.
    let is_unlisted = [first, second].iter().any(|word| word.text.contains('\''));
    match (first.is_content(), second.is_content()) {
        (false, false) => fit,
        _ if is_unlisted => fit,
        _ if !is_common_pair(first.text, second.text) => fit - 2,
        (true, true) => fit.max(0) + 6,
        _ => fit.max(-6) + 3,
    }
}
