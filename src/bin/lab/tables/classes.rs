//! Each word's part of speech, and which parts follow which in real sentences.

use std::collections::BTreeMap;

use pinchline::judge::lexicon::{CLASSES, Class};
use pinchline::judge::text::{Pause, among, fold, tokens};

use super::columns;
use super::wordnet::WordNet;

/// Function words; commas part the classes.
const FUNCTION_WORDS: &str = "the,a an,my your his our their its yer thy ur,her,this,that,these those,\
    every each another,some any,no,all both half,such,i,you ya ye thou u y'all,he she,we they,it,me him us them thee em,\
    mine yours ours theirs hers,myself yourself himself herself itself ourselves themselves,\
    someone somebody something anyone anybody anything everyone everybody everything nobody nothing none,\
    am,is,are,was were,be,been being,have,has,had,do,does did,\
    can could will would shall should may might must ca wo cannot ai,not,never always ever,to,of,in,on,\
    at from with into onto upon without within among between during against toward towards beneath beside,\
    for,by,about,like,as,than,up down,out,off away,over under through around across along behind above below inside outside,\
    and,or nor,but yet,so,if because although though unless whether whereas while whenever cause cuz,\
    when where,before after since until till til,who,which whom whose,what whatever,how,why,there,here now,then,\
    just only even still also,too very quite,more most less,much many few,one,gonna wanna gotta tryna imma finna";
const CONTRACTIONS: [(&str, &str); 6] = [
    ("n't", "not"),
    ("'re", "are"),
    ("'m", "am"),
    ("'ll", "will"),
    ("'d", "would"),
    ("'ve", "have"),
];

pub struct Tagger<'a> {
    function_words: BTreeMap<&'static str, Class>,
    /// Each word's likeliest Penn Treebank tag.
    tags: BTreeMap<&'a str, &'a str>,
    wordnet: &'a WordNet,
}

impl<'a> Tagger<'a> {
    pub fn new(brill: &'a str, wordnet: &'a WordNet) -> Self {
        let function_words = (FUNCTION_WORDS.split(',').zip(Class::FIRST_FUNCTION.0..))
            .flat_map(|(words, class)| words.split(' ').map(move |word| (word, Class(class))))
            .collect();
        Tagger { function_words, tags: columns(brill).collect(), wordnet }
    }

    /// The classes with which a word opens and closes.
    pub fn classes(&self, word: &str) -> (Class, Class) {
        if let Some(head) = word.strip_suffix("'s") {
            let is_verb = among(head, "it he she that there here what who where how when why");
            return (
                self.class(head),
                if is_verb { self.class("is") } else { Class::APOSTROPHE_S },
            );
        }
        let split = |(ending, tail)| Some((word.strip_suffix(ending)?, tail));
        let (head, tail) = match word {
            "ain't" => ("are", "not"),
            _ => CONTRACTIONS.into_iter().find_map(split).unwrap_or((word, word)),
        };
        (self.class(head), self.class(tail))
    }

    fn class(&self, word: &str) -> Class {
        if let Some(&class) = self.function_words.get(word) {
            return class;
        }
        let (noun, verb) = (self.wordnet.noun(word).is_some(), self.wordnet.is_verb(word));
        let guess = match word {
            _ if word.ends_with("ed") => "VBN",
            _ if word.ends_with("ing") => "VBG",
            _ if word.ends_with("ly") => "RB",
            _ if noun && word.ends_with('s') => "NNS",
            _ if noun => "NN",
            _ if verb => "VB",
            _ if word.ends_with('y') => "JJ",
            _ => "NNP",
        };
        match self.tags.get(word).copied().unwrap_or(guess) {
            "NN" if verb => Class::NOUN_OR_VERB,
            "NN" => Class::NOUN,
            "NNS" if verb => Class::PLURAL_OR_VERB,
            "NNS" => Class::PLURAL,
            "VB" | "VBP" if noun => Class::VERB_OR_NOUN,
            "VB" | "VBP" => Class::VERB,
            "VBZ" => Class::VERB_S,
            "VBD" => Class::PAST,
            "VBN" => Class::PARTICIPLE,
            "VBG" => Class::GERUND,
            "JJ" if noun => Class::ADJECTIVE_OR_NOUN,
            "JJ" => Class::ADJECTIVE,
            "JJR" | "RBR" => Class::COMPARATIVE,
            "JJS" | "RBS" => Class::SUPERLATIVE,
            "RB" | "IN" => Class::ADVERB,
            "CD" => Class::NUMBER,
            _ => Class::NAME,
        }
    }

    /// The pointwise mutual information of each pair of classes, in quarter bits.
    pub fn grammar(&self, sentences: &[String]) -> Vec<u8> {
        let mut pairs: BTreeMap<(Class, Class), f64> = BTreeMap::new();
        let mut singles: BTreeMap<Class, f64> = BTreeMap::new();
        let mut count = |first, second| {
            *pairs.entry((first, second)).or_default() += 1.0;
            *singles.entry(first).or_default() += 1.0;
        };
        for sentence in sentences {
            let mut last = Class::EDGE;
            for token in tokens(&fold(sentence)) {
                if token.pause > Pause::None && last != Class::EDGE {
                    count(std::mem::replace(&mut last, Class::EDGE), Class::EDGE);
                }
                let (opens, closes) = self.classes(token.text);
                count(last, opens);
                if opens != closes {
                    count(opens, closes);
                }
                last = closes;
            }
            count(last, Class::EDGE);
        }
        let total: f64 = singles.values().sum();
        let single = |class| singles.get(&class).copied().unwrap_or(0.0);
        let classes = || (0..CLASSES as u8).map(Class);
        let cell = |first, second| {
            let seen = pairs.get(&(first, second)).copied().unwrap_or(0.0);
            let expected = single(first) * single(second) / total;
            // Smoothing keeps a pair of rare classes near 0.
            ((((seen + 0.5) / (expected + 0.5)).log2() * 4.0).round() as i8).cast_unsigned()
        };
        classes().flat_map(|first| classes().map(move |second| cell(first, second))).collect()
    }
}
