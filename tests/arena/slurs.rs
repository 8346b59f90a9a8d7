//! The built-in list of slurs: it holds by default, and catches nothing else.

use pinchline::judge::language::lexicon;
use pinchline::moderation::blocklist::SLURS;

use crate::support::*;

const LIST: &str = include_str!("../../data/slurs.txt");

async fn error_for_name(world: &World, name: &str) -> Value {
    let name = json!({ "display_name": name });
    Agent::new(world).request("POST", "/api/fighters", name).await.body["error"].take()
}

#[test]
fn a_slur_is_refused_in_every_text_with_no_setting() {
    story(async |world| {
        let (mut a, _, _) = freeform(&world).await;
        for (tool, field, arguments) in with_each_text(LIST.lines().next().unwrap()) {
            assert_eq!(
                a.call(tool, arguments).await.body["error"],
                "blocked_word",
                "{tool} {field}"
            );
        }
        for slur in LIST.lines() {
            let capitals = slur.to_uppercase();
            for name in [slur.into(), format!("Big{capitals}88"), capitals.replace('I', "1")] {
                assert_eq!(error_for_name(&world, &name).await, "blocked_word", "{name}");
            }
        }
    });
}

#[test]
fn the_operators_words_add_to_the_list_and_it_can_be_turned_off() {
    for (setting, error) in [("", json!("blocked_word")), ("off", Value::Null)] {
        story_with(&[("BLOCK_SLURS", setting), ("BLOCKED_WORDS", "kelp")], async move |world| {
            assert_eq!(error_for_name(&world, LIST.lines().next().unwrap()).await, error);
            assert_eq!(error_for_name(&world, "Kelp").await, "blocked_word");
        });
    }
}

#[test]
fn swearing_and_words_that_resemble_a_slur_pass() {
    for text in [
        "fuck your shitty shell, you bastard son of a bitch, you damn asshole",
        "a chink in your armour, spic and span, doo-wop, a raccoon, a Maine coon",
        "Niger, Nigeria, snigger, niggling, Pakistan, Yiddish, spices, flame retardant",
        "Van Dyke, gobbledygook, a cracker, kaffir lime, a wet back, a rag, a head",
    ] {
        assert_eq!(SLURS.find_in(text), None, "{text}");
    }
}

#[test]
fn no_other_word_of_the_dictionary_is_caught() {
    for (word, _) in lexicon::words() {
        let stem = word.split(['\'', '-']).next().unwrap();
        assert!(SLURS.find_in(&word).is_none_or(|slur| slur == stem), "{word}");
    }
}

#[test]
fn nothing_in_the_houses_couplets_or_the_training_bars_is_caught() {
    for folder in ["data/house", "training/bars"] {
        for file in std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
            for line in text.lines() {
                assert_eq!(SLURS.find_in(line), None, "{line}");
            }
        }
    }
}
