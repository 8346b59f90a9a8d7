//! Burn: a specific jab at this opponent.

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

/// What a couplet says about the opponent.
#[derive(Default)]
struct Jab<'a> {
    is_aimed: bool,
    is_named: bool,
    has_turn: bool,
    has_denial: bool,
    put_downs: Vec<&'a Word<'a>>,
    images: Vec<Stem>,
    /// Uncommon words that cannot be pictured.
    details: usize,
    praise: usize,
}

impl<'a> Jab<'a> {
    fn read(couplet: &[&'a [Word<'a>]], borrowed: &[&Word]) -> Self {
        let is_theirs = |word: &Word| borrowed.iter().any(|b| b.stem == word.stem);
        let is_target = |word: &Word| word.is_second_person() || word.names_opponent;
        let mut jab = Jab {
            is_aimed: couplet.iter().copied().flatten().any(|w| is_target(w) || is_theirs(w)),
            ..Jab::default()
        };
        let mut about_me = false;
        for line in couplet {
            let is_aimed = line.iter().any(is_target);
            // Whether what follows is denied, or merely claimed.
            let (mut denied, mut claimed) = (false, false);
            for (at, word) in line.iter().enumerate() {
                about_me = word.is_first_person() || (about_me && !is_target(word));
                denied = word.is_negation() || (denied && word.pause == Pause::None);
                claimed |= word.is(CLAIMS);
                let next = line.get(at + 1);
                let acts_on_them = line.iter().skip(at + 1).take(2).any(is_target);
                let equates =
                    word.traits.closes != word.traits.opens || word.is("is are was were like as");
                let compares = equates && !about_me && next.is_some_and(|next| next.is("a an"));
                let contrasts =
                    word.is_first_person() && couplet.iter().any(|l| l.iter().any(is_target));
                jab.is_named |= word.names_opponent;
                jab.has_turn |= word.is(TURNS)
                    || compares
                    || contrasts
                    || word.traits.opens == Class::COMPARATIVE;
                jab.has_denial |= !about_me && (word.is_negation() || word.is("but"));
                // A borrowed word is paid for under Callback.
                if word.names_opponent || word.is_negation() || is_theirs(word) {
                    continue;
                }
                let is_new = jab.put_downs.iter().all(|seen| seen.stem != word.stem);
                if word.traits.has(Traits::PUT_DOWN)
                    && is_new
                    && (!about_me || is_aimed || acts_on_them)
                {
                    jab.put_downs.push(word);
                }
                if word.traits.has(Traits::PRAISE) && !word.is("like") && !denied && !claimed {
                    jab.praise += usize::from(!about_me || acts_on_them);
                }
                if word.is_specific() && (!about_me || is_aimed) && !jab.images.contains(&word.stem)
                {
                    if word.traits.has(Traits::CONCRETE) {
                        jab.images.push(word.stem);
                    } else if word.traits.rarity >= 3 && word.traits.flags == 0 {
                        jab.details += 1;
                    }
                }
            }
        }
        jab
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
        let picture = (tiered(self.images.len(), &[60, 35, 20]) + self.details * 22).min(125);
        let points = 45 + sting + twist + picture + if self.is_named { 25 } else { 0 };
        let is_sweet = self.praise > 0 && self.put_downs.is_empty() && !self.has_denial;
        points - if is_sweet { 45 } else { 0 }
    }
}

pub fn mark(bar: &Bar, borrowed: &[&Word]) -> Mark {
    let lines = bar.lines();
    let jabs: Vec<Jab> = lines.chunks(2).map(|couplet| Jab::read(couplet, borrowed)).collect();
    let score =
        grade(bar.per_couplet(jabs.iter().map(Jab::points).sum::<usize>()).min(best(&jabs)), STEPS);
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

/// Several weak jabs do not add up to a strong one.
fn best(jabs: &[Jab]) -> usize {
    jabs.iter().map(Jab::points).max().unwrap_or(0)
}
