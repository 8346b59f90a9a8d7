use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{GOOD, reply, score, scores};
use crate::judge::{By, Entry, Line, Move, Reasons, Scores};

/// Real bars, good and bad.
fn bars() -> impl Strategy<Value = String> {
    let sides = include_str!("../../../training/pairs.jsonl").lines().flat_map(|line| {
        let pair: serde_json::Value = serde_json::from_str(line).unwrap();
        ["better", "worse"].map(|side| pair[side].as_str().unwrap().replace(" / ", "\n"))
    });
    select(sides.collect::<Vec<_>>())
}

fn any_text() -> impl Strategy<Value = String> {
    let chars = prop::collection::vec(any::<char>(), 0..400).prop_map(String::from_iter);
    prop_oneof![chars, "[a-z0-9' ,./:\n]{0,400}", "[aeiny's é你ﷺ\u{301}]{0,60}", bars()]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_scores_0_to_3_with_short_reasons(text in any_text(), other in any_text(), name in ".{0,20}") {
        let card = score(&Entry {
            text,
            speaker: name.clone(),
            opponent: other.chars().take(20).collect(),
            history: vec![Line { by: By::Opponent, text: other.clone() }],
            opponent_intro: vec![name.clone()],
            signature_move: Some(Move { name, description: other }),
        });
        let Scores { bars, flow, burn, callback } = card.scores;
        prop_assert!(bars.max(flow).max(burn).max(callback) <= 3);
        let Reasons { bars, flow, burn, callback } = card.reasons;
        for reason in [bars, flow, burn, callback] {
            prop_assert!((1..=110).contains(&reason.chars().count()), "{reason}");
        }
    }

    #[test]
    fn case_quotes_widths_and_line_ends_change_nothing(text in bars()) {
        let full_width = |c: char| if c.is_ascii_graphic() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c };
        for typed in [
            text.to_uppercase(),
            text.replace('\'', "’").replace('"', "”"),
            text.replace('\n', "\r\n"),
            text.replace('\n', " / "),
            text.replace('\n', "\\n"),
            text.replace('e', "é").replace('a', "a\u{200b}"),
            text.chars().map(full_width).collect(),
            format!("  {} 🦀\n", text.replace(' ', "\u{a0} ")),
        ] {
            prop_assert_eq!(score(&reply(&typed)), score(&reply(&text)), "{}", typed);
        }
    }

    #[test]
    fn case_changes_nothing_in_any_script(text in "\\PC{0,80}") {
        prop_assert_eq!(scores(&text.to_uppercase()), scores(&text.to_lowercase()));
    }
}

#[test]
fn shuffling_a_good_bar_nearly_always_makes_it_flat() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut words: Vec<&str> = GOOD.split_whitespace().collect();
    let mut is_flat = || {
        rng.shuffle(&mut words);
        scores(&words.join(" ")).total() <= 4
    };
    assert!((0..40).filter(|_| is_flat()).count() >= 38);
}
