//! The embedded judge. The model and the ear together fix a bar's total; each dimension then gets
//! the share of it that its own evidence supports.

use super::craft::{meter, rhyme};
use super::gate::echo::{Echo, History, copied};
use super::gate::gated;
use super::language::Bar;
use super::mark::{Mark, Marks, scorecard};
use super::remarks::{self, Scale};
use super::sense::{ModelError, Passages, Reader, Reading};
use super::{Entry, Move, Scorecard, foreign};

/// What a scorecard of this judge has as its `judge`.
pub const EMBEDDED: &str = "embedded";

/// What a point of the model's rating adds to the total, and a grade of rhyme, and one of meter.
const PER_RATING: f32 = 1.7;
const PER_RHYME: f32 = 1.2;
const PER_METER: f32 = 0.7;
const BASE: f32 = -2.8;
/// The first bar of a battle has none to answer, and would score this much less than its rapper's others.
const OPENER_ALLOWANCE: f32 = 0.9;
/// Rhyme, meter and that allowance count in full from this rating up, and fade to nothing at 1.
const FULL_CRAFT_RATING: f32 = 4.0;
/// Past this total each point is harder to earn, so that a 12 is rare.
const STEEP_FROM: f32 = 9.0;
const STEEP_SHARE: f32 = 0.7;

/// A move pays only on a bar with this total, and one with no more than this percentage of its description.
const MOVE_NEEDS_TOTAL: u8 = 5;
const MOVE_PASTED: usize = 50;

pub fn score(entry: &Entry, reader: &dyn Reader) -> Result<Scorecard, ModelError> {
    let marks = gated(entry, |bar, history| marks(entry, bar, history, reader))?;
    Ok(scorecard(marks, EMBEDDED))
}

/// Whether this judge could have given `card` on any machine. The model's last digits differ between
/// processors, which now and then tips a rounding.
pub fn could_score(
    entry: &Entry,
    card: &Scorecard,
    reader: &dyn Reader,
) -> Result<bool, ModelError> {
    for signs in 0..1 << 6 {
        if score(entry, &Nudged { reader, signs })? == *card {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Moves each number of a reading a hair up or down, as the bits of `signs` say.
struct Nudged<'a> {
    reader: &'a dyn Reader,
    signs: u8,
}

impl Reader for Nudged<'_> {
    fn read(&self, context: &str, bar: &str) -> Result<Reading, ModelError> {
        let mut reading = self.reader.read(context, bar)?;
        let Reading { rating, sense, attack, fresh, answer, performs } = &mut reading;
        for (bit, number) in
            [rating, sense, attack, fresh, answer, performs].into_iter().enumerate()
        {
            *number += if self.signs >> bit & 1 == 1 { 1e-3 } else { -1e-3 };
        }
        Ok(reading)
    }
}

fn marks(
    entry: &Entry,
    bar: &Bar,
    history: &History,
    reader: &dyn Reader,
) -> Result<Marks, ModelError> {
    if foreign::is_foreign(bar) {
        return Ok(foreign::marks(bar, history));
    }
    let passages = Passages::of(entry);
    let reading = reader.read(&passages.context, &passages.bar)?;
    let rhyme = rhyme::mark(bar);
    let meter = meter::mark(bar, rhyme.score > 0);
    let is_opener = history.theirs.is_empty();
    let total = total(&reading, rhyme.score, meter.score, entry.history.is_empty());
    let scores = share_out(total, &reading, rhyme.score, meter.score);
    let mut marks = explain(scores, &reading, &rhyme, &meter, is_opener);
    if let Some((declared, passage)) = entry.signature_move.as_ref().zip(passages.signature_move) {
        add_move(bar, declared, reader.read(&passage, &passages.bar)?.performs, &mut marks);
    }
    Ok(marks)
}

fn total(reading: &Reading, rhyme: u8, meter: u8, is_first_bar: bool) -> u8 {
    let allowance = if is_first_bar { OPENER_ALLOWANCE } else { 0.0 };
    let craft = PER_RHYME * f32::from(rhyme) + PER_METER * f32::from(meter) + allowance;
    let counted = ((reading.rating - 1.0) / (FULL_CRAFT_RATING - 1.0)).clamp(0.0, 1.0);
    let points = BASE + PER_RATING * reading.rating + craft * counted;
    points.min(STEEP_FROM + (points - STEEP_FROM) * STEEP_SHARE).round() as u8
}

/// Gives each point to the dimension that is furthest below its evidence, and has room for it.
fn share_out(total: u8, reading: &Reading, rhyme: u8, meter: u8) -> [u8; 4] {
    let (rhyme, meter) = (f32::from(rhyme), f32::from(meter));
    // Each dimension's evidence, and the most that it may score.
    let claims = [
        ((rhyme + reading.fresh + 1.0) / 2.0, if rhyme > 0.0 { 3.0 } else { 1.0 }),
        (meter.min(reading.sense), meter),
        (reading.attack, reading.attack + 1.0),
        (reading.answer, reading.answer + 1.0),
    ];
    let mut scores = [0; 4];
    for _ in 0..total {
        let neediest = (scores.iter_mut().zip(claims))
            .filter(|(score, (_, most))| f32::from(**score + 1) <= most.min(3.0))
            .map(|(score, (evidence, _))| (evidence - f32::from(*score), score))
            .max_by(|(a, _), (b, _)| a.total_cmp(b));
        if let Some((_, score)) = neediest {
            *score += 1;
        }
    }
    scores
}

fn explain(
    scores: [u8; 4],
    reading: &Reading,
    rhyme: &Mark,
    meter: &Mark,
    is_opener: bool,
) -> Marks {
    let [bars, flow, burn, callback] = scores;
    let on = |scale| remarks::on(scale, reading);
    let idea = on(Scale::Sense).or(on(Scale::Fresh)).map(|idea| format!("; {idea}"));
    let held_back =
        if flow < meter.score { ". The judge's rating of its meaning limits Flow" } else { "" };
    let attack = on(Scale::Attack).unwrap_or("The judge is unsure how hard it hits");
    let answer = on(Scale::Answer).unwrap_or("The judge is unsure whether it answers");
    let answered = if is_opener { "their name or introduction" } else { "what they said" };
    [
        Mark::new(bars, format!("{}{}.", rhyme.reason, idea.unwrap_or_default())),
        Mark::new(flow, format!("{}{held_back}.", meter.reason)),
        Mark::new(burn, format!("{attack}.")),
        Mark::new(callback, format!("{answer} {answered}.")),
    ]
}

fn add_move(bar: &Bar, declared: &Move, performs: f32, marks: &mut Marks) {
    let total: u8 = marks.iter().map(|mark| mark.score).sum();
    let [_, _, burn, callback] = marks;
    let verdict = if copied(bar, &[&Echo::of(&declared.description)], 0) > MOVE_PASTED {
        " No move bonus: its description is pasted."
    } else if performs < 1.5 {
        " No move bonus: the judge did not hear it acted out."
    } else if burn.score == 0 || total < MOVE_NEEDS_TOTAL {
        " No move bonus on so weak a bar."
    } else {
        burn.score = (burn.score + 1).min(3);
        callback.score = (callback.score + 1).min(3);
        " The move is acted out, which adds to Burn and Callback."
    };
    burn.reason.push_str(verdict);
}
