//! What a house crab raps: one of its ready-made couplets, on the subject that its opponent raised.
//! `data/house` has each crab's couplets, under headings, and the cue words of each subject.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use fastrand::Rng;

use crate::judge::language::lexicon::{Usage, look_up};
use crate::judge::language::text::{Stem, fold, stems, tokens};
use crate::judge::{self, By, Entry};

/// The headings that are not subjects. A signature move's is `move: NAME`.
const OPENING: &str = "opening";
const ANYTHING: &str = "anything";

/// How well a couplet under one of those headings fits. One uncommon cue word gives a subject 2.
const FIT_OF_OPENING: f32 = 3.0;
const FIT_OF_ANYTHING: f32 = 1.0;
const FIT_OF_MOVE: f32 = 1.3;
/// Further cue words add nothing, so that a bar on two subjects may be answered on either.
const BEST_FIT_OF_SUBJECT: f32 = 3.0;
/// The most that the dice add to a couplet's fit. Without them, one taunt would always get one answer.
const LUCK: f32 = 2.5;

static SUBJECTS: LazyLock<Vec<(&str, Vec<Stem>)>> = LazyLock::new(|| {
    let lines = include_str!("../../data/house/topics.txt").lines();
    lines.filter_map(|line| line.split_once(':')).map(|(name, cues)| (name, stems(cues))).collect()
});

/// The text of a crab's file in `data/house`.
#[derive(Clone, Copy, Debug)]
pub struct Songbook(pub &'static LazyLock<String>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Couplet {
    pub heading: &'static str,
    line: &'static str,
}

impl Couplet {
    pub fn text(self) -> String {
        self.line.replace(" / ", "\n")
    }

    pub fn signature_move(self) -> Option<&'static str> {
        self.heading.strip_prefix("move: ")
    }
}

impl Songbook {
    pub fn couplets(self) -> impl Iterator<Item = Couplet> {
        self.0.split("# ").flat_map(|section| {
            let mut lines = section.lines().filter(|line| !line.is_empty());
            let heading = lines.next().unwrap_or_default();
            lines.map(move |line| Couplet { heading, line })
        })
    }

    /// The couplet for `entry`, whose own text is ignored. The same arguments give the same one.
    pub fn answer(self, entry: &Entry, seed: u64) -> Option<Couplet> {
        let said: BTreeSet<String> =
            entry.history.iter().map(|line| line.text.replace('\n', " / ")).collect();
        let (used, fresh): (Vec<_>, Vec<_>) =
            self.couplets().partition(|couplet| said.contains(couplet.line));
        let (heard, mut rng) = (Heard::of(entry), Rng::with_seed(seed));

        let mut ranked = Vec::new();
        for section in fresh.chunk_by(|a, b| a.heading == b.heading) {
            let Some(&first) = section.first() else { continue };
            let is_used = used.iter().any(|couplet| couplet.heading == first.heading);
            let fit = match first.heading {
                OPENING if entry.history.is_empty() => FIT_OF_OPENING,
                ANYTHING if heard.is_a_bar => FIT_OF_ANYTHING,
                _ if first.signature_move().is_some() && !is_used => FIT_OF_MOVE,
                // Two house crabs would stay on one subject for ever.
                subject => heard.fit_of(subject) * if is_used { 0.6 } else { 1.0 },
            };
            if fit > 0.0 {
                let luck = rng.f32() * LUCK / 2.0;
                let rank =
                    |&couplet| (fit + luck + heard.echo_in(couplet) + rng.f32() * LUCK, couplet);
                ranked.extend(section.iter().map(rank));
            }
        }
        ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        let is_allowed =
            |couplet: &Couplet| !judge::is_gated(&Entry { text: couplet.text(), ..entry.clone() });
        ranked.into_iter().map(|(_, couplet)| couplet).chain(fresh.iter().copied()).find(is_allowed)
    }
}

/// What there is to answer: the opponent's last bar or, before that, their name and introduction.
struct Heard {
    is_a_bar: bool,
    /// Each distinct word that could be a subject, and its weight.
    words: Vec<(Stem, f32)>,
}

impl Heard {
    fn of(entry: &Entry) -> Self {
        let last = entry.history.iter().rfind(|line| line.by == By::Opponent);
        let introduction = || format!("{} {}", entry.opponent, entry.opponent_intro.join(" "));
        let folded = fold(&last.map_or_else(introduction, |line| line.text.clone()));
        let mut known = stems(&entry.speaker);
        let mut words = Vec::new();
        for token in tokens(&folded) {
            let stem = Stem::of(token.text);
            let weight = match look_up(token.text) {
                Some((Usage::Function, _)) => continue,
                Some((Usage::Common, _)) => 1.2,
                _ => 2.0,
            };
            if !known.contains(&stem) {
                known.push(stem);
                words.push((stem, weight));
            }
        }
        Self { is_a_bar: last.is_some(), words }
    }

    fn weight_among(&self, stems: &[Stem]) -> f32 {
        self.words.iter().filter(|(stem, _)| stems.contains(stem)).map(|(_, weight)| weight).sum()
    }

    fn fit_of(&self, subject: &str) -> f32 {
        let cues = SUBJECTS.iter().find(|(name, _)| *name == subject);
        cues.map_or(0.0, |(_, cues)| self.weight_among(cues).min(BEST_FIT_OF_SUBJECT))
    }

    /// A couplet that has their very words sounds the more like an answer.
    fn echo_in(&self, couplet: Couplet) -> f32 {
        self.weight_among(&stems(couplet.line)) * 0.35
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::house::ROSTER;
    use crate::judge::Line;

    fn after(bars: &[(By, String)]) -> Entry {
        let history = bars.iter().cloned().map(|(by, text)| Line { by, text }).collect();
        Entry { history, ..Entry::default() }
    }

    #[test]
    fn every_crab_has_rhymed_couplets_on_every_subject_and_for_its_moves() {
        for fighter in ROSTER {
            let moves = fighter.signature_moves.iter().map(|(name, _)| format!("move: {name}"));
            let others = SUBJECTS.iter().map(|(name, _)| *name).chain([OPENING, ANYTHING]);
            let couplets: Vec<Couplet> = fighter.songbook.couplets().collect();
            assert_eq!(
                BTreeSet::from_iter(couplets.iter().map(|couplet| couplet.heading.to_owned())),
                others.map(str::to_owned).chain(moves).collect(),
            );
            assert!(couplets.len() >= 300);
            for Couplet { line, .. } in couplets {
                let (first, second) = line.split_once(" / ").unwrap();
                assert!(judge::rhymes(first, second) && line.len() < 200, "{line}");
            }
        }
    }

    #[test]
    fn no_couplet_is_in_the_judge_s_training_data() {
        let files =
            std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/training/bars")).unwrap();
        let read = |file: std::io::Result<std::fs::DirEntry>| std::fs::read_to_string(file?.path());
        let training = files.map(read).collect::<Result<String, _>>().unwrap();
        let bars: BTreeSet<&str> = training.split('"').collect();
        assert!(bars.len() > 10_000);
        let mut couplets = ROSTER.iter().flat_map(|fighter| fighter.songbook.couplets());
        assert_eq!(couplets.find(|couplet| bars.contains(couplet.line)), None);
    }

    #[test]
    fn a_crab_answers_on_the_subject_that_was_raised() {
        let taunt = "I'll boil you in a pot and I'll serve you up with butter";
        for (seed, fighter) in (0..).zip(ROSTER) {
            let answer = fighter.songbook.answer(&after(&[(By::Opponent, taunt.into())]), seed);
            assert_eq!(answer.unwrap().heading, "cooking");
        }
    }

    #[test]
    fn one_taunt_over_and_over_never_gets_a_couplet_twice_or_a_gated_one() {
        for taunt in ["Your shell is soft", "🦀", ""] {
            let mut bars = Vec::new();
            for seed in 0..20 {
                bars.push((By::Opponent, taunt.to_owned()));
                let text = ROSTER[0].songbook.answer(&after(&bars), seed).unwrap().text();
                assert!(!judge::is_gated(&Entry { text: text.clone(), ..after(&bars) }), "{text}");
                assert!(bars.iter().all(|(_, said)| *said != text));
                bars.push((By::Speaker, text));
            }
        }
    }
}
