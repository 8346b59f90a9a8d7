//! Pronunciations for what the dictionary lacks: slang, dropped g's, stretched letters, digits and made-up words.

use super::lexicon::{Usage, look_up};

/// Slang, a word that it behaves like, and how it is said.
const SLANG: [(&str, &str, &str); 24] = [
    ("aint", "ain't", "A1nt"),
    ("boutta", "gonna", "bW1t^"),
    ("bruh", "brother", "br^1"),
    ("cuz", "because", "k^1z"),
    ("didnt", "didn't", "di1d^nt"),
    ("doesnt", "doesn't", "d^1z^nt"),
    ("dont", "don't", "dO1nt"),
    ("finna", "gonna", "fi1n^"),
    ("gimme", "give", "gi1mE"),
    ("i'ma", "i'll", "Y1m^"),
    ("im", "i'm", "Y1m"),
    ("imma", "i'll", "Y1m^"),
    ("isnt", "isn't", "i1z^nt"),
    ("ive", "i've", "Y1v"),
    ("lemme", "let", "le1mE"),
    ("lil", "little", "li1l"),
    ("outta", "from", "W1t^"),
    ("thats", "that's", "D@1ts"),
    ("tryna", "gonna", "trY1n^"),
    ("u", "you", "yU1"),
    ("ur", "your", "yo1r"),
    ("ya", "you", "y^1|ya1"),
    ("yall", "you", "yo1l"),
    ("youre", "you're", "yo1r"),
];

/// An ending and its phones.
const ENDINGS: [(&str, &str); 15] = [
    ("'s", "z"),
    ("s", "z"),
    ("es", "z"),
    ("ed", "d"),
    ("'d", "d"),
    ("ing", "iN"),
    ("er", "R"),
    ("ers", "Rz"),
    ("est", "^st"),
    ("ly", "lE"),
    ("y", "E"),
    ("ish", "iS"),
    ("less", "l^s"),
    ("ness", "n^s"),
    ("ful", "f^l"),
];

/// Other spellings of the same word, chiefly British.
const RESPELLINGS: [(&str, &str); 5] =
    [("our", "or"), ("ise", "ize"), ("tre", "ter"), ("ll", "l"), ("'", "e")];

/// Letters and their phones; the first that fits wins. `$` is the word's end.
const LETTER_SOUNDS: &str = "tion:S^n sion:Z^n ough:O augh:o eigh:A igh:Y tch:C dge:j ous$:^s le$:^l mb$:m ey$:E \
    ie$:E ch:C sh:S th:T ph:f wh:w ck:k ng:N qu:kw kn:n wr:r gh:g ce:se ci:si ee:E ea:E ie:E oo:U ou:W ow:O oa:O oi:Q oy:Q \
    ai:A ay:A ei:A au:o aw:o ew:U ue:U ar:ar or:or er:R ir:R ur:R a$:^ i$:E o$:O u$:U y$:E s$:z \
    a:@ e:e i:i o:a u:^ y:i c:k q:k x:ks A:A E:E I:Y O:O U:U Y:Y";

/// A word's usage and its pronunciations, with `|` between them, if it is English in any form.
pub fn recognise(word: &str) -> Option<(Usage, Vec<u8>)> {
    if let Some((_, like, phones)) = SLANG.iter().find(|(slang, ..)| *slang == word) {
        return Some((look_up(like)?.0, phones.as_bytes().to_vec()));
    }
    dropped_g(word)
        .or_else(|| listed(word))
        .or_else(|| inflected(word))
        .or_else(|| respelled(word))
        .or_else(|| compound(word))
}

fn listed(word: &str) -> Option<(Usage, Vec<u8>)> {
    look_up(word).map(|(usage, phones)| (usage, phones.to_vec()))
}

fn first_sound(phones: &[u8]) -> Vec<u8> {
    phones.iter().copied().take_while(|&phone| phone != b'|').collect()
}

/// "rollin". A word such as "robin" may also be meant as it is spelled.
fn dropped_g(word: &str) -> Option<(Usage, Vec<u8>)> {
    let full = format!("{}ing", word.strip_suffix("in")?);
    let as_spelled = listed(word);
    let (usage, phones) =
        listed(&full).or_else(|| inflected(&full).filter(|_| as_spelled.is_none()))?;
    let dropped = [first_sound(&phones).strip_suffix(b"N")?, b"n"].concat();
    Some(match as_spelled {
        Some((usage, phones)) => (usage, [phones, dropped].join(&b'|')),
        None => (usage, dropped),
    })
}

fn inflected(word: &str) -> Option<(Usage, Vec<u8>)> {
    ENDINGS.iter().find_map(|&(ending, sound)| {
        let root = word.strip_suffix(ending).filter(|root| root.len() >= 3)?;
        let mut letters = root.chars();
        let last = letters.next_back()?;
        let shorter = letters.as_str();
        let (usage, phones) = match last {
            'i' => look_up(&format!("{shorter}y")),
            _ if shorter.ends_with(last) => look_up(root).or_else(|| look_up(shorter)),
            _ if ending.starts_with(['e', 'i', 'y']) => {
                look_up(&format!("{root}e")).or_else(|| look_up(root))
            }
            _ => look_up(root),
        }?;
        let phones = first_sound(phones);
        let sound = match (sound, phones.last()?) {
            ("z", b's' | b'z' | b'S' | b'Z' | b'C' | b'j') => "iz",
            ("z", b'p' | b't' | b'k' | b'f' | b'T') => "s",
            ("d", b't' | b'd') => "id",
            ("d", b'p' | b'k' | b'f' | b's' | b'S' | b'C' | b'T') => "t",
            _ => sound,
        };
        Some((usage, [&phones, sound.as_bytes()].concat()))
    })
}

/// "colour", "o'er" and "sooo".
fn respelled(word: &str) -> Option<(Usage, Vec<u8>)> {
    let runs = || word.as_bytes().chunk_by(|a, b| a == b);
    let squeezed = [1, 2].into_iter().filter_map(|kept| {
        let shorten = |run: &[u8]| {
            run.iter().copied().take(if run.len() > 2 { kept } else { 2 }).collect::<Vec<_>>()
        };
        String::from_utf8(runs().flat_map(shorten).collect()).ok()
    });
    let others = RESPELLINGS.iter().map(|(from, to)| word.replace(from, to));
    let mut forms = squeezed.chain(others).filter(|form| form != word);
    forms.find_map(|form| listed(&form).or_else(|| inflected(&form)))
}

/// "tidepool" and "unpinched".
fn compound(word: &str) -> Option<(Usage, Vec<u8>)> {
    (2..word.len().min(12)).find_map(|at| {
        let (head, tail) = word.split_at_checked(at).filter(|(_, tail)| tail.len() >= 3)?;
        let head = match head {
            "un" => b"^n".to_vec(),
            "re" => b"rE".to_vec(),
            "pre" => b"prE".to_vec(),
            _ => first_sound(&listed(head).filter(|_| at >= 3)?.1),
        };
        let (_, tail) = listed(tail).filter(|&(usage, _)| usage != Usage::Function)?;
        Some((Usage::Uncommon, [head, first_sound(&tail)].concat()))
    })
}

/// A guess from the letters alone, stressed on the first syllable.
pub fn sound_out(word: &str) -> Vec<u8> {
    let mut letters: Vec<u8> = word.bytes().filter(u8::is_ascii_lowercase).take(24).collect();
    letters.dedup_by(|a, b| a == b && !b"eo".contains(a));
    // A silent "e" lengthens the vowel before it, which the rules know by its capital.
    if let [.., vowel @ (b'a' | b'e' | b'i' | b'o' | b'u' | b'y'), consonant, b'e'] = &mut *letters
        && !b"aeiou".contains(consonant)
    {
        vowel.make_ascii_uppercase();
        if *consonant == b'c' {
            *consonant = b's';
        }
        letters.pop();
    }
    letters.push(b'$');
    let rules: Vec<_> = LETTER_SOUNDS.split(' ').filter_map(|rule| rule.split_once(':')).collect();
    let (mut rest, mut phones) = (letters.as_slice(), Vec::new());
    while let [letter, after @ ..] = rest {
        let apply =
            |(from, to): &(&str, &'static str)| Some((rest.strip_prefix(from.as_bytes())?, *to));
        if let Some((after, sound)) = rules.iter().find_map(apply) {
            phones.extend(sound.bytes());
            rest = after;
        } else {
            phones.extend(Some(letter).filter(|&&letter| letter != b'$'));
            rest = after;
        }
    }
    if let Some(at) = phones.iter().position(|phone| super::sound::VOWELS.contains(phone)) {
        phones.insert(at + 1, b'1');
    }
    phones
}

/// Digits as they are read aloud. Past four, the first four are read one by one.
pub fn number(digits: &str) -> Vec<u8> {
    let words = match digits.parse() {
        Ok(value) if digits.len() <= 4 => number_words(value),
        _ => digits.bytes().take(4).flat_map(|d| number_words(usize::from(d % 16))).collect(),
    };
    words.into_iter().filter_map(look_up).flat_map(|(_, phones)| first_sound(phones)).collect()
}

fn number_words(value: usize) -> Vec<&'static str> {
    const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
        fourteen fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let (mut words, rest) = match value {
        0..20 => return SMALL.split(' ').skip(value).take(1).collect(),
        20..100 => (TENS.split(' ').skip(value / 10 - 2).take(1).collect(), value % 10),
        100..1000 => ([number_words(value / 100), vec!["hundred"]].concat(), value % 100),
        _ => ([number_words(value / 1000), vec!["thousand"]].concat(), value % 1000),
    };
    if rest > 0 {
        words.extend(number_words(rest));
    }
    words
}
