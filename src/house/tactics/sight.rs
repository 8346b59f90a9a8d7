//! All that tactics may know: one fighter's view, the rules, and the latest public events.

use std::cell::OnceCell;

use crate::game::fight::{Blow, FightView, Move};
use crate::game::{Event, Match, Millis, Mode, Rules, Slot};

/// Bounded, so that a decision costs the same however long the log is.
const EVENTS_RECALLED: usize = 64;
const MOVES_RECALLED: usize = 12;
const LONGEST_CYCLE: usize = 6;

pub struct Sight<'a> {
    /// Whether both fighters move at once, in rounds, as in a combat.
    pub has_rounds: bool,
    pub rules: &'a Rules,
    pub view: FightView,
    /// How many strikes the opponent will throw before an order arrives.
    pub lag: usize,
    game: &'a Match,
    slot: Slot,
    /// Read from the log only by tactics that learn.
    past: OnceCell<Past<'a>>,
}

/// Newest first.
#[derive(Default)]
struct Past<'a> {
    their_moves: Vec<Move>,
    own_blows: Vec<&'a Blow>,
}

impl<'a> Sight<'a> {
    /// Nothing in a rap battle.
    pub fn of(game: &'a Match, slot: Slot, now: Millis) -> Option<Self> {
        let has_rounds = match game.setup().game_mode {
            Mode::RapBattle => return None,
            Mode::Brawl => false,
            Mode::Combat => true,
        };
        let rules = &game.setup().rules;
        let view = game.fight()?.view(slot, game.play_time(now));
        Some(Self { has_rounds, rules, view, lag: 0, game, slot, past: OnceCell::new() })
    }

    /// Newest first. In a brawl, only strikes and steps.
    pub(super) fn their_moves(&self) -> &[Move] {
        &self.past().their_moves
    }

    pub(super) fn own_blows(&self) -> impl Iterator<Item = &Blow> {
        self.past().own_blows.iter().copied()
    }

    /// The opponent's coming moves, if its recent ones repeat, and how many moves bear that out.
    pub(super) fn cycle(&self) -> Option<(impl Iterator<Item = Move> + Clone, usize)> {
        let seen = self.their_moves();
        let repeats =
            |&period: &usize| seen.iter().zip(seen.iter().skip(period)).all(|(a, b)| a == b);
        let period = (1..seen.len().min(LONGEST_CYCLE + 1)).find(repeats)?;
        Some((seen.iter().take(period).rev().copied().cycle(), seen.len() - period))
    }

    fn past(&self) -> &Past<'a> {
        self.past.get_or_init(|| {
            let (game, mut past) = (self.game, Past::default());
            let recent = (0..game.next_seq()).rev().take(EVENTS_RECALLED);
            for event in recent.filter_map(|seq| game.event(seq)).map(|numbered| numbered.event) {
                match (event, event.played()) {
                    (Event::Strike(blow), _) if blow.slot == self.slot => past.own_blows.push(blow),
                    (_, Some((by, played)))
                        if by != self.slot && (self.has_rounds || !played.is_free()) =>
                    {
                        past.their_moves.push(played);
                    }
                    _ => {}
                }
            }
            past.their_moves.truncate(MOVES_RECALLED);
            past
        })
    }
}
