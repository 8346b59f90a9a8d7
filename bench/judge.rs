//! The judge and the house rapper at full load, as a wasm module for `bench/judge.ts` to time.

use std::hint::black_box;
use std::sync::LazyLock;

use pinchline::house::Level;
use pinchline::house::verse::{Voice, compose};
use pinchline::judge::{self, By, Entry, Line, Move};

const BAR_CHARS: usize = 400;

/// A bar of 400 characters with a declared move, after 16 more of that length.
static ENTRY: LazyLock<Entry> = LazyLock::new(|| {
    let long_bar = |n: u64, voice| {
        let couplets =
            (0..5).map(|i| compose(&Entry::default(), Level::Contender, voice, n * 5 + i));
        couplets.collect::<Vec<_>>().join("\n").chars().take(BAR_CHARS).collect()
    };
    let sides = [(By::Speaker, Voice::Poet), (By::Opponent, Voice::Pirate)];
    let history = (1..=16).zip(sides.into_iter().cycle());
    Entry {
        text: long_bar(0, Voice::Street),
        speaker: "Coral Carla".to_owned(),
        opponent: "Gus Grapnel".to_owned(),
        history: history.map(|(n, (by, voice))| Line { by, text: long_bar(n, voice) }).collect(),
        opponent_intro: Vec::new(),
        signature_move: Some(Move {
            name: "Anchor Drop".to_owned(),
            description: "Drops a heavy anchor on the opponent and pins them down.".to_owned(),
        }),
    }
});

#[unsafe(no_mangle)]
pub extern "C" fn score() -> u32 {
    judge::score(black_box(&ENTRY)).scores.total()
}

#[unsafe(no_mangle)]
pub extern "C" fn compose_as_champion(seed: u32) -> usize {
    compose(black_box(&ENTRY), Level::Champion, Voice::Nerd, seed.into()).len()
}
