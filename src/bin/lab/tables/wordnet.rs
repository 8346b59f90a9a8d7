//! What the tables take from WordNet: what kind of thing a noun names, which words are verbs, and example sentences.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;

use super::{columns, read};

/// Lexicographer files: animal, artifact, food, object, plant, substance.
const THINGS: [&str; 6] = ["05", "06", "13", "17", "20", "27"];
/// Body, person, phenomenon.
const OTHER_CONCRETE: [&str; 3] = ["08", "18", "19"];
/// Pointers to the usage domains disparagement, ethnic slur and obscenity, then marks in a gloss.
const OFFENSIVE: [&str; 12] = [
    ";u 06730109",
    ";u 06731706",
    ";u 07139048",
    "offensive term",
    "offensive name",
    "ethnic slur",
    "obscene",
    "vulgar ",
    "derogatory",
    "disparaging",
    "sexual intercourse",
    "street name",
];

#[derive(Clone, Copy)]
pub struct Noun {
    pub is_thing: bool,
    pub is_concrete: bool,
    pub is_offensive: bool,
    /// A kind of something that has no place in a friendly joke.
    pub is_touchy: bool,
}

pub struct WordNet {
    nouns: BTreeMap<String, Noun>,
    verbs: BTreeSet<String>,
    pub examples: Vec<String>,
}

impl WordNet {
    pub fn read(folder: &Path, touchy: &str) -> Result<WordNet> {
        let data = read(&folder.join("data.noun"))?;
        let senses: BTreeMap<&str, &str> =
            data.lines().filter_map(|line| line.split_once(' ')).collect();
        let touchy: BTreeSet<&str> = touchy.split_whitespace().collect();
        let is_touchy = |sense: &&str| is_kind_of(sense, &touchy, &senses);
        let mut nouns = BTreeMap::new();
        for line in read(&folder.join("index.noun"))?.lines() {
            let Some((word, fields)) = line.split_once(' ') else { continue };
            // Commonest first. A sense's line starts with its lexicographer file.
            let senses: Vec<&str> =
                fields.split(' ').filter_map(|offset| senses.get(offset).copied()).collect();
            let is_in = |files: &[&str], sense: &str| files.iter().any(|f| sense.starts_with(f));
            let is_concrete = |sense: &&str| is_in(&THINGS, sense) || is_in(&OTHER_CONCRETE, sense);
            let noun = Noun {
                is_thing: senses.first().is_some_and(|sense| is_in(&THINGS, sense))
                    || senses.iter().filter(|sense| is_in(&THINGS, sense)).count() * 2
                        >= senses.len().max(3),
                is_concrete: senses.iter().take(2).any(is_concrete),
                is_touchy: senses.iter().take(2).any(is_touchy),
                is_offensive: senses.iter().any(|s| OFFENSIVE.iter().any(|mark| s.contains(mark))),
            };
            nouns.insert(
                word.to_owned(),
                Noun { is_concrete: noun.is_concrete || noun.is_thing, ..noun },
            );
        }
        let verbs = read(&folder.join("index.verb"))?;
        let verbs = columns(&verbs).map(|(word, _)| word.to_owned()).collect();
        let mut examples = Vec::new();
        for file in ["data.noun", "data.verb", "data.adj", "data.adv"] {
            for line in read(&folder.join(file))?.lines() {
                examples.extend(line.split('"').skip(1).step_by(2).map(str::to_owned));
            }
        }
        Ok(WordNet { nouns, verbs, examples })
    }

    pub fn noun(&self, word: &str) -> Option<Noun> {
        let forms = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
        let plural_y = word.strip_suffix("ies").map(|root| format!("{root}y"));
        let mut forms = forms.into_iter().chain([plural_y.as_deref()]).flatten();
        forms.find_map(|form| self.nouns.get(form).copied())
    }

    pub fn is_verb(&self, word: &str) -> bool {
        roots(word).any(|root| self.verbs.contains(&root))
    }
}

/// Whether a sense, or any broader one, goes by one of these names. `@` points to a broader sense.
fn is_kind_of(sense: &str, names: &BTreeSet<&str>, senses: &BTreeMap<&str, &str>) -> bool {
    let fields: Vec<&str> = sense.split(' ').take_while(|&field| field != "|").collect();
    let broader = |pair: &[&str]| match pair {
        ["@", offset] => senses.get(*offset).copied(),
        _ => None,
    };
    fields.iter().any(|field| names.contains(field.to_lowercase().as_str()))
        || fields.windows(2).filter_map(broader).any(|sense| is_kind_of(sense, names, senses))
}

/// The word, and all that it might be an inflection of.
pub fn roots(word: &str) -> impl Iterator<Item = String> {
    let endings = ["s", "es", "ed", "ing", "er", "est", "y", "ier", "iest"];
    let bare = endings.into_iter().filter_map(|end| Some((word.strip_suffix(end)?, end)));
    let restored = bare.filter(|(root, _)| root.len() >= 3).flat_map(|(root, ending)| {
        let mut letters = root.chars();
        let is_doubled = letters.next_back().is_some_and(|last| letters.as_str().ends_with(last));
        let single = if is_doubled { letters.as_str() } else { root };
        let vowel = match ending {
            "s" => "",
            "ier" | "iest" => "y",
            _ => "e",
        };
        [root.to_owned(), single.to_owned(), format!("{root}{vowel}")]
    });
    [word.to_owned()].into_iter().chain(restored)
}
