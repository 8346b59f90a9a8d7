//! Syllables, and how well two words rhyme.
//!
//! A pronunciation has one letter for each phone, and `1` or `2` after a vowel with primary or secondary stress.
//! Vowels: `a` odd, `@` at, `^` hut, `o` ought, `W` cow, `Y` hide, `e` Ed, `R` hurt, `A` ate, `i` it, `E` eat, `O` oat,
//! `Q` toy, `u` hood, `U` two. Consonants are themselves, with `C` cheese, `D` thee, `N` ping, `S` she, `T` thin, `Z` seizure.

pub const VOWELS: &[u8] = b"a@^oWYeRAiEOQuU";
/// Vowels close enough to rhyme when the consonants after them are the same.
const NEAR_VOWELS: [&[u8]; 7] = [b"ao", b"oO", b"^uU", b"iE", b"ie", b"^a", b"^O"];
const NEAR_CONSONANTS: [&[u8]; 6] = [b"mnN", b"ptk", b"bdg", b"td", b"szSZCj", b"fvTD"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stress {
    None,
    Secondary,
    Primary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Syllable {
    pub vowel: u8,
    pub stress: Stress,
    /// The consonants up to the next vowel or the word's end.
    consonants: [u8; 5],
    count: u8,
}

impl Syllable {
    fn coda(&self) -> &[u8] {
        self.consonants.get(..self.count.into()).unwrap_or_default()
    }

    /// Off the main stress, several vowels all sound like the "a" of "about".
    pub fn shares_vowel(&self, other: &Syllable) -> bool {
        let is_murmur = |s: &Syllable| s.stress < Stress::Primary && b"^ieR".contains(&s.vowel);
        self.vowel == other.vowel || (is_murmur(self) && is_murmur(other))
    }
}

/// One way to say a word.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sound(pub Vec<Syllable>);

impl Sound {
    pub fn read(phones: &[u8]) -> Sound {
        let mut syllables: Vec<Syllable> = Vec::new();
        for &phone in phones {
            if VOWELS.contains(&phone) {
                let stress = Stress::None;
                syllables.push(Syllable { vowel: phone, stress, consonants: [0; 5], count: 0 });
            } else if let Some(last) = syllables.last_mut() {
                match (phone, last.consonants.get_mut(usize::from(last.count))) {
                    (b'1', _) => last.stress = Stress::Primary,
                    (b'2', _) => last.stress = Stress::Secondary,
                    (_, Some(slot)) => (*slot, last.count) = (phone, last.count + 1),
                    (_, None) => {}
                }
            }
        }
        Sound(syllables)
    }

    /// The parts that can carry a rhyme: from the last stress, from the main one, and a last syllable
    /// far enough from any stress to take a beat, as in "memory".
    fn tails(&self) -> impl Iterator<Item = &[Syllable]> {
        let last = self.0.iter().rposition(|s| s.stress > Stress::None).unwrap_or(0);
        let main = self.0.iter().rposition(|s| s.stress == Stress::Primary).filter(|&i| i != last);
        let promoted = self.0.len().checked_sub(1).filter(|&end| end >= last + 2);
        [Some(last), main, promoted].into_iter().flatten().filter_map(|start| self.0.get(start..))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    /// Only the vowels match.
    Assonance,
    Slant,
    Perfect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rhyme {
    pub closeness: Closeness,
    pub syllables: usize,
}

/// The best rhyme between any two pronunciations.
pub fn rhyme(first: &[Sound], second: &[Sound]) -> Option<Rhyme> {
    let mut best = None;
    for a in first.iter().flat_map(Sound::tails) {
        for b in second.iter().flat_map(Sound::tails) {
            best = best.max(compare(a, b).map(|closeness| Rhyme { closeness, syllables: a.len() }));
        }
    }
    best
}

fn compare(a: &[Syllable], b: &[Syllable]) -> Option<Closeness> {
    let ((x, a_rest), (y, b_rest)) = (a.split_first()?, b.split_first()?);
    if a.len() != b.len() || !a_rest.iter().zip(b_rest).all(|(x, y)| x.shares_vowel(y)) {
        return None;
    }
    let pairs = || a.iter().zip(b);
    let same_codas = pairs().all(|(x, y)| x.coda() == y.coda());
    if x.vowel != y.vowel {
        let is_close = near(&NEAR_VOWELS, x.vowel, y.vowel)
            || (a.len() > 1 && near(&[b"@e"], x.vowel, y.vowel));
        let is_near = same_codas && !x.coda().is_empty() && is_close;
        return is_near.then_some(Closeness::Slant);
    }
    let unlike = pairs().filter(|(x, y)| !codas_are_near(x.coda(), y.coda())).count();
    let weak_beats = [x, y].iter().filter(|s| s.stress == Stress::None).count();
    match (same_codas, weak_beats) {
        // "-tion" and "-ly" alone are endings, not rhymes.
        (true, 2) if a.len() == 1 => Some(Closeness::Slant),
        (true, _) => Some(Closeness::Perfect),
        _ if unlike * 2 <= a.len() && weak_beats < 2 => Some(Closeness::Slant),
        (false, 0) => Some(Closeness::Assonance),
        _ => None,
    }
}

fn near(groups: &[&[u8]], a: u8, b: u8) -> bool {
    a == b || groups.iter().any(|group| group.contains(&a) && group.contains(&b))
}

/// Alike consonant for consonant ("time", "line"), or but for an ending ("shell", "tells").
fn codas_are_near(a: &[u8], b: &[u8]) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let is_alike = short.iter().zip(long).all(|(&x, &y)| near(&NEAR_CONSONANTS, x, y));
    match long.get(short.len()..) {
        Some([] | [b's' | b'z']) => is_alike,
        Some([b't' | b'd']) => is_alike && !short.is_empty(),
        _ => false,
    }
}
