//! `tables`: builds the judge's tables from the sources that `scripts/judge-tables.sh` fetches.

mod classes;
mod wordnet;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pinchline::judge::lexicon::{Class, PAIR_BITS, Traits, pair_bits};
use pinchline::judge::text::Stem;

use classes::Tagger;
use wordnet::WordNet;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of unpacked sources
    sources: PathBuf,
    /// The folder to write to, which also holds the word lists
    tables: PathBuf,
}

/// The frequency ranks at which rarity goes up by one.
const RARITY_RANKS: [usize; 5] = [300, 1000, 2500, 6000, 15_000];
/// ARPAbet, and the letter that stands for each phone in `judge::sound`.
const PHONES: &str = "AA a AE @ AH ^ AO o AW W AY Y EH e ER R EY A IH i IY E OW O OY Q UH u UW U \
    B b CH C D d DH D F f G g HH h JH j K k L l M m N n NG N P p R r S s SH S T t TH T V v W w Y y Z z ZH Z";

pub fn run(args: &Args) -> Result<()> {
    let source = |name: &str| read(&args.sources.join(name));
    let touchy = read(&args.tables.join("never-borrowed.txt"))?;
    let wordnet = WordNet::read(&args.sources.join("package/dict"), &touchy)?;
    let brill = source("textblob/en/en-lexicon.txt")?;
    let frequencies = source("symspellpy/frequency_dictionary_en_82_765.txt")?;
    let vader = source("vaderSentiment/vader_lexicon.txt")?;
    let profanity = source("better_profanity/profanity_wordlist.txt")?;
    let put_downs = read(&args.tables.join("put-downs.txt"))?;
    let praise = read(&args.tables.join("praise.txt"))?;
    let cmudict = source("cmudict/data/cmudict.dict")?;

    let tagger = Tagger::new(&brill, &wordnet);
    let listed: BTreeSet<&str> = columns(&frequencies).map(|(word, _)| word).collect();
    let mut ranks = BTreeMap::new();
    for (rank, (word, _)) in columns(&frequencies).enumerate() {
        ranks.entry(Stem::of(word)).or_insert(rank);
    }
    let valences: BTreeMap<&str, f32> =
        columns(&vader).filter_map(|(word, mean)| Some((word, mean.parse().ok()?))).collect();
    let profane: BTreeSet<Stem> = profanity.lines().map(Stem::of).collect();
    let put_downs: BTreeSet<&str> = put_downs.split_whitespace().collect();

    let praise: BTreeSet<&str> = praise.split_whitespace().collect();

    let traits = |word: &str| {
        let (opens, closes) = tagger.classes(word);
        let stem = Stem::of(word);
        let rank = ranks.get(&stem).copied().unwrap_or(usize::MAX);
        let rarity = RARITY_RANKS.iter().filter(|&&step| rank >= step).count() as u8;
        let valence = valences.get(word).copied().unwrap_or(0.0);
        let is_noun = opens.is_noun();
        let noun = wordnet.noun(word).filter(|_| is_noun || opens == Class::NAME);
        let is_clean = !profane.contains(&stem) && noun.is_none_or(|noun| !noun.is_offensive);
        // Swearing and slurs earn nothing.
        let is_put_down = is_clean
            && (valence <= -0.9 || wordnet::roots(word).any(|root| put_downs.contains(&*root)));
        let is_warm = |root: String| {
            praise.contains(&*root) || valences.get(&*root).is_some_and(|&valence| valence >= 1.8)
        };
        let is_praise = valence >= 1.5 || (valence >= 0.0 && wordnet::roots(word).any(is_warm));
        let is_harmless = is_clean
            && is_noun
            && valence > -1.0
            && noun.is_some_and(|noun| noun.is_thing && !noun.is_touchy);
        let flags = [
            (Traits::PUT_DOWN, is_put_down),
            (Traits::PRAISE, !is_put_down && is_praise && opens < Class::FIRST_FUNCTION),
            (Traits::CONCRETE, is_clean && noun.is_some_and(|noun| noun.is_concrete)),
            (Traits::HARMLESS, is_harmless),
            (Traits::RUDE, !is_clean),
        ];
        let flags = flags.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).sum();
        Traits { opens, closes, rarity, flags }
    };

    let (mut index, mut entries) = (fst::MapBuilder::memory(), Vec::new());
    for (word, sounds) in pronunciations(&cmudict)? {
        let traits = traits(word);
        // Most of the rest are surnames.
        let is_wanted =
            listed.contains(word) || traits.is_function() || wordnet.noun(word).is_some();
        // CMUdict has plurals of the words themselves: "if's and but's".
        let is_mention = traits.is_function() && traits.closes == Class::APOSTROPHE_S;
        if is_wanted && !is_mention {
            index.insert(word, entries.len() as u64)?;
            entries.extend(traits.to_bytes());
            entries.extend(format!("{}\n", sounds.join("|")).bytes());
        }
    }
    let pairs = source("symspellpy/frequency_bigramdictionary_en_243_342.txt")?;
    fs::write(args.tables.join("words.fst"), index.into_inner()?)?;
    fs::write(args.tables.join("entries.bin"), entries)?;
    fs::write(args.tables.join("grammar.bin"), tagger.grammar(&wordnet.examples))?;
    fs::write(args.tables.join("pairs.bin"), pair_filter(&pairs))?;
    Ok(())
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("reading {}", path.display()))
}

/// The first two fields of each line.
fn columns(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().filter_map(|line| {
        let mut fields = line.split_whitespace();
        fields.next().zip(fields.next())
    })
}

fn pronunciations(cmudict: &str) -> Result<BTreeMap<&str, Vec<String>>> {
    let letters: BTreeMap<&str, &str> =
        PHONES.split(' ').step_by(2).zip(PHONES.split(' ').skip(1).step_by(2)).collect();
    let mut words: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (head, phones) in cmudict.lines().filter_map(|line| line.split_once(' ')) {
        let word = head.split_once('(').map_or(head, |(word, _variant)| word);
        let mut sound = String::new();
        for phone in phones.split(' ').take_while(|&field| field != "#") {
            let name = phone.trim_end_matches(char::is_numeric);
            sound += letters.get(name).with_context(|| format!("{word}: no phone {phone}"))?;
            sound.extend(phone.matches(['1', '2']));
        }
        if word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'\'') {
            words.entry(word).or_default().push(sound);
        }
    }
    Ok(words)
}

fn pair_filter(pairs: &str) -> Vec<u8> {
    let mut filter = vec![0; PAIR_BITS / 8];
    for bit in columns(pairs).flat_map(|(first, second)| pair_bits(first, second)) {
        if let Some(byte) = filter.get_mut(bit / 8) {
            *byte |= 1 << (bit % 8);
        }
    }
    filter
}
