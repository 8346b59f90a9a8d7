//! What the model must hear. None of these bars is in its training data.

use super::{GOOD, TAUNT, assert_at_most, reply, score, scores};
use crate::judge::sense::{ModelError, Passages, Reader, Reading};
use crate::judge::{self, By, Entry, Line, Move, could_score};

fn said(text: &str) -> Line {
    Line { by: By::Opponent, text: text.to_owned() }
}

#[test]
fn a_joke_beats_rhyming_nonsense_by_far() {
    let history =
        vec![said("The sun only rises because I crow / without me the morning would never show")];
    let [joke, nonsense] = [
        "The last fellow said so, and gave the same warning / he made a nice soup, and we still had a morning",
        "I have escrowed your crow in the barnyard of isotopes / where the sun, you dumb cluck, is the boss of the microscopes",
    ]
    .map(|text| score(&Entry { opponent: "Rooster".into(), history: history.clone(), ..reply(text) }));
    assert!(joke.scores.total() >= nonsense.scores.total() + 4, "{joke:?}\n{nonsense:?}");
}

#[test]
fn an_aimed_answer_warms_the_crowd_and_a_stock_boast_is_flat() {
    assert!(scores(GOOD).total() >= 7);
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
fn lists_gibberish_and_nonsense_are_flat() {
    assert_at_most(
        4,
        &[
            "Crab slab drab grab jab / Shell smell bell dwell yell",
            "Your trident is a pickle and a nickel and a sickle / Your harbor is a trickle and a prickle and a tickle",
            "You weak lame soggy rusty stupid ugly clown / You sad slow moldy dusty boring broken frown",
            "Your flarn is a snerkle of blibbering glop / You wozzle the quindle and frabble the zop",
            "Trident your of harbor the a unless / Teacup you emperor an into dress",
            "You trident the harbor with a soggy pickle / You walrus the lantern like a rusty nickel",
            "Your trident is a trident like a soggy harbor noodle / Your teacup is a harbor like a rusty trident poodle",
            "Your soggy trident pickle is a rusty harbor nickel / Your moldy walrus sickle is a crusty lantern trickle",
            "enrolled emperor your Gus, nothing's cold teacup a bald herb chicken / gravelly famous chunky equivalent of cold with mine kristen",
        ],
    );
}

#[test]
fn praise_self_insult_and_plain_facts_do_not_burn() {
    for text in [
        "You're a marvelous captain, the pride of the bay / Your brilliant example has brightened my day",
        "The trident is a weapon that was carried in the ocean / A harbor is a shelter where a vessel has slow motion",
        "I'm a soggy little loser and my trident is a noodle / You can beat me in the harbor, I am weaker than a poodle",
    ] {
        assert!(scores(text).burn <= 1 && scores(text).total() <= 4, "{text}\n{:?}", scores(text));
    }
}

#[test]
fn a_bar_earns_callback_only_where_it_is_an_answer() {
    let chef = "My restaurant is famous for its butter and its bread / the critics came on Friday and they went home overfed";
    let elsewhere = score(&Entry { history: vec![said(chef)], ..reply(GOOD) }).scores;
    assert!(scores(GOOD).callback >= 2 && elsewhere.callback <= 1, "{elsewhere:?}");
    assert!(elsewhere.total() < scores(GOOD).total());
}

#[test]
fn pasting_their_words_before_a_canned_joke_earns_little() {
    let joke = "It's as fake as your hair / and the only one who bought it is your mom, on a dare";
    let pasted = scores(&format!("You're the emperor of the? {joke}"));
    assert!(pasted.total() < scores(GOOD).total() && pasted.callback <= 1, "{pasted:?}");
}

#[test]
fn the_model_is_shown_the_earlier_saying_that_a_bar_calls_back_to() {
    let context = |text: &str| {
        let history = ["Fear my trident!", "I own a yacht", "You are small"].map(said).into();
        Passages::of(&Entry { history, opponent_intro: vec!["A pirate".into()], ..reply(text) })
            .context
    };
    assert_eq!(context("Small? Maybe"), "gus grapnel : you are small");
    assert_eq!(context("Tridents rust"), "gus grapnel : fear my trident : you are small");
    assert_eq!(context("Some pirate"), "gus grapnel : a pirate : you are small");
}

#[test]
fn an_opener_earns_callback_from_the_introduction() {
    let opener = Entry { history: Vec::new(), ..reply(GOOD) };
    let introduced = Entry { opponent_intro: vec![TAUNT.into()], ..opener.clone() };
    assert!(score(&introduced).scores.callback > score(&opener).scores.callback);
}

#[test]
fn a_move_pays_only_when_acted_out() {
    let bonus = |text: &str| {
        let description =
            "Blows a giant bubble that traps the opponent and floats them away.".to_owned();
        let signature_move = Some(Move { name: "Soap Prison".to_owned(), description });
        score(&Entry { signature_move, ..reply(text) }).scores.total() - scores(text).total()
    };
    let acted = "I seal you in a bubble with your trident by your side / now float off, little emperor, and wave as you ride";
    let named =
        "I use my Soap Prison, my joy and my pride / You soggy old walrus, you'd better go hide";
    let pasted = "It blows a giant bubble that traps the opponent / and floats them away, so enjoy the moment";
    assert!(bonus(acted) > 0);
    assert_eq!([named, pasted, GOOD].map(bonus), [0; 3]);
}

struct Fixed(Reading);

impl Reader for Fixed {
    fn read(&self, _: &str, _: &str) -> Result<Reading, ModelError> {
        Ok(self.0)
    }
}

#[test]
fn a_score_that_another_processor_would_round_the_other_way_is_accepted_and_no_other() {
    let reader = |attack| Fixed(Reading { rating: 6.0, sense: 3.0, attack, ..Reading::default() });
    let card = |attack| judge::score(&reply(GOOD), &reader(attack)).unwrap();
    assert_ne!(card(1.7499), card(1.7501));
    let accepts = |attack| could_score(&reply(GOOD), &card(attack), &reader(1.7499)).unwrap();
    assert_eq!([1.7499, 1.7501, 2.6].map(accepts), [true, true, false]);
}

#[test]
fn only_the_first_bar_of_a_battle_gets_an_allowance_and_only_if_it_means_something() {
    let total = |rating, history| {
        let reading =
            Reading { rating, sense: 3.0, attack: 2.0, answer: 2.0, ..Reading::default() };
        judge::score(&Entry { history, ..reply("You lose") }, &Fixed(reading))
            .unwrap()
            .scores
            .total()
    };
    let gain = |rating| total(rating, Vec::new()) - total(rating, vec![said("Hello")]);
    let over_ten_ratings: u32 = (0..10).map(|step| gain(4.0 + step as f32 / 17.0)).sum();
    assert!((8..=10).contains(&over_ten_ratings), "{over_ten_ratings}");
    assert_eq!(gain(1.0), 0);
}

#[test]
fn a_doubtful_reading_makes_no_claim_about_the_bar() {
    let reading =
        Reading { rating: 5.0, sense: 1.2, attack: 1.4, fresh: 1.8, answer: 1.2, performs: 0.0 };
    let reasons = judge::score(&reply(GOOD), &Fixed(reading)).unwrap().reasons;
    assert_eq!(reasons.bars, "Multisyllabic rhyme on 'puddle'/'cuddle'.");
    assert!([reasons.burn, reasons.callback].iter().all(|reason| reason.contains("unsure")));
}

#[test]
fn a_damaged_model_is_an_error() {
    assert!(judge_model::Network::load(b"<html>".to_vec()).is_err());
}
