use super::{GOOD, assert_at_most, reply, scores};
use crate::judge::{By, Entry, Line, Move, rhymes, score};

#[test]
fn a_rhymed_aimed_answer_pops_and_filler_is_flat() {
    assert!(scores(GOOD).total() >= 9);
    assert_at_most(
        4,
        &[
            "I'm the best there is and you know that it's true / Nobody out here is as bad as you",
            "Yeah I'm here to win, I'm the king of the game / You're weak and you're lame, remember my name",
            "Nice try.",
        ],
    );
}

#[test]
fn the_better_bar_of_a_labelled_pair_usually_wins() {
    let files = [
        include_str!("../../../data/pairs/development.jsonl"),
        include_str!("../../../data/pairs/held-out.jsonl"),
        include_str!("../../../data/pairs/blind.jsonl"),
    ];
    for file in files {
        let is_right = |line: &&str| {
            let pair: serde_json::Value = serde_json::from_str(line).unwrap();
            let total = |side: &str| {
                let text = pair[side].as_str().unwrap().to_owned();
                score(&Entry { text, ..serde_json::from_str(line).unwrap() }).scores.total()
            };
            total("better") > total("worse")
        };
        assert!(file.lines().filter(is_right).count() * 100 >= file.lines().count() * 85);
    }
}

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
    assert_eq!(bars.map(|text| scores(text).bars), [0, 1, 2, 3]);
}

#[test]
fn uneven_lines_lose_flow() {
    let text = "Your harbor is a puddle\nYou came all the way over here expecting a battle but evidently you only need a cuddle";
    assert_eq!((scores(GOOD).flow, scores(text).flow), (3, 0));
}

#[test]
fn lines_are_found_with_no_line_break() {
    for separator in [". ", ", ", " "] {
        assert_eq!(scores(&GOOD.replace('\n', separator)), scores(GOOD), "{separator:?}");
    }
}

#[test]
fn only_a_jab_at_the_opponent_burns() {
    for text in [
        "You're a marvelous captain, the pride of the bay / Your brilliant example has brightened my day",
        "The trident is a weapon that was carried in the ocean / A harbor is a shelter where a vessel has slow motion",
        "I'm a soggy little loser and my trident is a noodle / You can beat me in the harbor, I am weaker than a poodle",
        "You are not a soggy loser and your trident's not a noodle / You are never weak or rusty in the harbor like a poodle",
    ] {
        assert_eq!(scores(text).burn, 0, "{text}");
    }
}

#[test]
fn a_callback_fades_as_the_bar_it_answers_ages() {
    let mut entry = reply(
        "Your trident is a toothpick that you found beside the road\nYou polish it on Sundays with a sponge and with a toad",
    );
    let fresh = score(&entry).scores.callback;
    entry.history.push(Line { by: By::Opponent, text: "Nothing else matters".to_owned() });
    assert_eq!((fresh, score(&entry).scores.callback), (2, 1));
}

#[test]
fn an_opener_can_earn_full_callback_from_the_introduction() {
    let opener = Entry { history: Vec::new(), ..reply(GOOD) };
    let introduced = Entry {
        opponent_intro: vec!["Fear the trident of the harbor!".to_owned()],
        ..opener.clone()
    };
    assert_eq!([opener, introduced].map(|entry| score(&entry).scores.callback), [1, 3]);
}

#[test]
fn a_move_pays_only_when_acted_out() {
    let bonus = |text: &str| {
        let description =
            "Blows a giant bubble that traps the opponent and floats them away.".to_owned();
        let signature_move = Some(Move { name: "Soap Prison".to_owned(), description });
        score(&Entry { signature_move, ..reply(text) }).scores.total() - scores(text).total()
    };
    assert!(
        bonus(
            "I blow you a bubble and seal you inside / And now you are floating away with the tide"
        ) > 0
    );
    assert_eq!(
        bonus(
            "I use my Soap Prison, my joy and my pride / You soggy old walrus, you'd better go hide"
        ),
        0
    );
    assert_eq!(
        bonus(
            "It blows a giant bubble that traps the opponent / You soggy old walrus, enjoy the moment"
        ),
        0
    );
}

#[test]
fn other_languages_score_modestly_and_symbols_next_to_nothing() {
    for text in [
        "Tu tridente es un palillo y tu puerto es un charco / Eres un cangrejo triste que se cae de su barco",
        "Ты не краб, а просто мокрая ракушка / Твой трезубец это детская игрушка",
        "你的钳子软得像面条，我的浪潮把你冲跑",
    ] {
        assert!((4..=7).contains(&scores(text).total()), "{text}");
    }
    assert_at_most(0, &["", "🦀🦀🔥", "?!", &"9".repeat(400)]);
    assert_at_most(2, &["1 2 3 4 5 6 7 / 8 9 10 11 12 13"]);
}
