//! Burn: a specific jab at this opponent.

use std::collections::BTreeSet;

use crate::judge::bar::Bar;
use crate::judge::lexicon::{Class, Traits};
use crate::judge::mark::{Mark, grade};
use crate::judge::text::{Pause, Stem};
use crate::judge::word::Word;

const STEPS: [usize; 3] = [70, 165, 255];
/// Words that turn a statement against its subject.
const TURNS: &str = "but yet still only even just than until while instead too less fewer without";
/// After these, praise is the opponent's own opinion.
const CLAIMS: &str = "think thought say said claim claimed call called swear swore act brag boast pretend wish dream if";

/// Words that point at something of the opponent's.
const POINTERS: &str = "that those this these some his her their";

fn is_target(word: &Word) -> bool {
    word.is_second_person() || word.names_opponent
}

fn is_copula(word: &Word) -> bool {
    word.is("is are am was were isn't aren't ain't i'm you're") || word.text.ends_with("'s")
}

/// How the words heard so far in a line colour the next one.
#[derive(Default)]
struct Stance {
    about_me: bool,
    /// It completes "I am" or "you are".
    describes: bool,
    denied: bool,
    claimed: bool,
}

impl Stance {
    fn hear(&mut self, word: &Word) {
        let goes_on = word.pause == Pause::None && !word.is("but just like than");
        let is_link =
            word.traits.is_function() && !word.is("a an no not never or and so as am are");
        self.about_me = word.is_first_person() || (self.about_me && !is_target(word));
        self.describes =
            word.is("i'm am you're are aren't") || (self.describes && goes_on && !is_link);
        self.denied = word.is_negation() || (self.denied && goes_on);
        self.claimed |= word.is(CLAIMS);
    }
}

/// What a couplet says about the opponent.
#[derive(Default)]
struct Jab<'a> {
    is_aimed: bool,
    is_named: bool,
    has_turn: bool,
    has_denial: bool,
    put_downs: Vec<&'a Word<'a>>,
    images: BTreeSet<Stem>,
    /// Uncommon words that cannot be pictured.
    details: BTreeSet<Stem>,
    praise: usize,
    /// A put-down was denied of them, or said of the speaker.
    has_backfired: bool,
}

impl<'a> Jab<'a> {
    fn read(couplet: &[&'a [Word<'a>]], borrowed: &[&Word]) -> Self {
        let is_theirs = |word: &Word| borrowed.iter().any(|b| b.stem == word.stem);
        let mut jab = Jab::default();
        let mut stance = Stance::default();
        for line in couplet {
            stance = Stance { about_me: stance.about_me, ..Stance::default() };
            let is_addressed = line.iter().any(is_target);
            for (at, word) in line.iter().enumerate() {
                let ahead = || line.iter().skip(at + 1).take(2);
                stance.hear(word);
                // "That crown" aims as well as "your crown" does.
                jab.is_aimed |= is_target(word) || (word.is(POINTERS) && ahead().any(is_theirs));
                jab.is_named |= word.names_opponent;
                let compares = is_copula(word) || word.is("like as");
                jab.has_turn |= word.is(TURNS)
                    || word.is_first_person()
                    || word.traits.opens == Class::COMPARATIVE
                    || (compares && ahead().take(1).any(|next| next.is("a an")));
                jab.has_denial |= !stance.about_me && (word.is_negation() || word.is("but"));
                // A borrowed word is paid for under Callback.
                if word.is_content()
                    && !word.names_opponent
                    && !word.is_negation()
                    && !is_theirs(word)
                {
                    jab.weigh(word, &stance, !stance.about_me || ahead().any(is_target));
                    if is_addressed || !stance.about_me {
                        jab.picture(word);
                    }
                }
            }
        }
        jab
    }

    fn weigh(&mut self, word: &'a Word<'a>, stance: &Stance, is_about_them: bool) {
        if word.traits.has(Traits::PUT_DOWN) {
            // "You're not weak" and "I'm weak" both flatter them.
            let flatters = stance.describes && stance.denied == is_about_them;
            if flatters {
                self.praise += 1;
                self.has_backfired = true;
            } else if is_about_them && self.put_downs.iter().all(|seen| seen.stem != word.stem) {
                self.put_downs.push(word);
            }
        }
        let is_meant = is_about_them && !stance.denied && !stance.claimed;
        self.praise += usize::from(word.traits.has(Traits::PRAISE) && is_meant);
    }

    fn picture(&mut self, word: &Word) {
        if word.is_specific() && word.traits.has(Traits::CONCRETE) {
            self.images.insert(word.stem);
        } else if word.is_specific() && word.traits.rarity >= 3 && word.traits.flags == 0 {
            self.details.insert(word.stem);
        }
    }

    fn is_praise(&self) -> bool {
        let sting = self.put_downs.len() * 2 + usize::from(self.has_denial);
        self.praise >= sting + 2
    }

    fn points(&self) -> usize {
        if !self.is_aimed || self.is_praise() {
            return 0;
        }
        let tiered = |count: usize, worth: &[usize]| worth.iter().take(count).sum::<usize>();
        let sting = tiered(self.put_downs.len(), &[75, 20]);
        let twist = if self.has_turn || self.has_denial { 50 } else { 0 };
        let picture = (tiered(self.images.len(), &[60, 35, 20]) + self.details.len() * 22).min(125);
        let points = 45 + sting + twist + picture + if self.is_named { 25 } else { 0 };
        let is_sweet = self.praise > 0 && self.put_downs.is_empty() && !self.has_denial;
        let points = points - if is_sweet { 45 } else { 0 };
        if self.has_backfired && self.put_downs.is_empty() { points / 3 } else { points }
    }
}

pub fn mark(bar: &Bar, borrowed: &[&Word]) -> Mark {
    let lines = bar.lines();
    let jabs: Vec<Jab> = lines.chunks(2).map(|couplet| Jab::read(couplet, borrowed)).collect();
    // Several weak jabs do not add up to a strong one.
    let points = || jabs.iter().map(Jab::points);
    let score = grade(bar.per_couplet(points().sum()).min(points().max().unwrap_or(0)), STEPS);
    let reason = match jabs.iter().max_by_key(|jab| (jab.points(), jab.is_aimed)) {
        Some(jab) if jab.is_praise() && jab.is_aimed => "That reads as praise.".to_owned(),
        Some(jab) if jab.is_aimed => match (jab.put_downs.first(), score) {
            (Some(word), 3) => format!("{} lands, with a picture.", word.quoted()),
            (None, 3) => "A pointed picture of them.".to_owned(),
            _ if jab.images.is_empty() => "Aimed, but vague; give a concrete image.".to_owned(),
            (None, _) => "Aimed, but mild; add a put-down.".to_owned(),
            (Some(word), _) => format!("{} stings; sharpen the comparison.", word.quoted()),
        },
        _ => "Not aimed at the opponent.".to_owned(),
    };
    Mark::new(score, reason)
}
