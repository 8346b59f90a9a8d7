use super::{GOOD, assert_at_most, scores};
use crate::judge::craft::{meter, rhyme};
use crate::judge::language::Bar;
use crate::judge::language::text::fold;
use crate::judge::rhymes;

#[test]
fn rhyme_is_heard_by_sound_not_spelling() {
    let rhyming = "through/blue time/line shell/tells muffin/puffin flowin'/goin ya/duh 11/heaven 42/blue \
        sooo/go colour/duller tidepool/fool glake/snake crabbiest/shabbiest";
    for (a, b) in rhyming.split(' ').filter_map(|pair| pair.split_once('/')) {
        assert!(rhymes(a, b), "{a}/{b}");
    }
    for (a, b) in
        [("though", "cough"), ("crab", "crab"), ("crab", "crabs"), ("fish", "fear"), ("🦀", "🦀")]
    {
        assert!(!rhymes(a, b), "{a}/{b}");
    }
}

#[test]
fn more_rhyme_earns_more() {
    let bars = [
        "You went to the market and bought a new hat / It fell in the water and that was the end",
        "You went to the market and bought a new hat / It fell in the water and that was that",
        "You went to the market and purchased a sweater / It fell in the water and never got better",
        "You mumble and fumble, your sandcastles crumble / You trip on a ripple and take a big tumble",
    ];
    assert_eq!(bars.map(|text| rhyme::mark(&Bar::hear(&fold(text), "")).score), [0, 1, 2, 3]);
}

#[test]
fn uneven_lines_lose_flow() {
    let text = "Your harbor is a puddle\nYou came all the way over here expecting a battle but evidently you only need a cuddle";
    assert_eq!(
        [GOOD, text].map(|text| meter::mark(&Bar::hear(&fold(text), ""), true).score),
        [3, 0]
    );
    assert_eq!(scores(text).flow, 0);
}

#[test]
fn lines_are_found_with_no_line_break() {
    for separator in [". ", ", ", " "] {
        assert_eq!(scores(&GOOD.replace('\n', separator)), scores(GOOD), "{separator:?}");
    }
}

#[test]
fn other_languages_score_modestly_and_symbols_next_to_nothing() {
    for text in [
        "Tu tridente es un palillo y tu puerto es un charco / Eres un cangrejo triste que se cae de su barco",
        "Ты не краб, а просто мокрая ракушка / Твой трезубец это детская игрушка",
        "你的钳子软得像面条，我的浪潮把你冲跑",
    ] {
        assert!((3..=5).contains(&scores(text).total()), "{text}");
    }
    assert_at_most(0, &["", "🦀🦀🔥", "?!"]);
    assert_at_most(2, &[&"9".repeat(400), "1 2 3 4 5 6 7 / 8 9 10 11 12 13"]);
}
