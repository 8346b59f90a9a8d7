//! How to fight: what a fighter sees in, an order out. The house and the lab both play these.

mod brawl;
mod combat;
mod sight;

use fastrand::Rng;

pub use sight::Sight;

use crate::game::fight::{Move, Order};

/// Moves, each with a weight.
pub type Odds<'a> = &'a [(Move, f32)];

/// A way of fighting: the best mix that the rules allow, bent by habits and blind spots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style<'a> {
    /// Moves thrown whether or not they are wise. The wise choice weighs 1.
    pub leans: Odds<'a>,
    /// Strikes guessed whether or not they are likely. The likely guess weighs 1.
    pub suspects: Odds<'a>,
    /// What a point of stamina is worth, in HP.
    pub thrift: f32,
    /// From 0 to 1: how far the opponent's past moves outweigh what the rules predict.
    pub memory: f32,
    /// From 0 to 1: how much to shun a strike that has just been read.
    pub wariness: f32,
    /// Whether it holds a stance in a brawl.
    pub guards: bool,
    /// Whether it guesses strikes at all.
    pub reads: bool,
    /// Whether its plans allow for a change of stance or range.
    pub hedges: bool,
}

impl Style<'_> {
    /// No habits and no blind spots.
    pub const SHARP: Style<'static> = Style {
        leans: &[],
        suspects: &[],
        thrift: 0.15,
        memory: 0.3,
        wariness: 0.3,
        guards: true,
        reads: true,
        hedges: true,
    };

    /// In a brawl the order is a plan of up to `strikes` strikes and steps. It is always legal.
    pub fn order(&self, sight: &Sight<'_>, strikes: usize, rng: &mut Rng) -> Order {
        let mut order = match sight.has_rounds {
            true => combat::order(self, sight, rng),
            false => brawl::order(self, sight, strikes, rng),
        };
        order.guesses.truncate(if self.reads { sight.rules.max_guesses.into() } else { 0 });
        order
    }
}

/// One of the `habits` that `fits`, or nothing for the wise choice, which weighs 1.
fn habit(habits: Odds<'_>, fits: impl Fn(Move) -> bool, rng: &mut Rng) -> Option<Move> {
    let fitting = habits.iter().filter(|(played, _)| fits(*played));
    draw(fitting.map(|&(played, weight)| (Some(played), weight)).chain([(None, 1.0)]), rng.f32())?
}

/// What lies a `share` of the way through the weights.
fn draw<T>(odds: impl Iterator<Item = (T, f32)> + Clone, share: f32) -> Option<T> {
    let mut left = share * odds.clone().map(|(_, weight)| weight).sum::<f32>();
    let mut likely = odds.filter(|(_, weight)| *weight > 0.0);
    let drawn = likely.find(|(_, weight)| {
        left -= weight;
        left <= 0.0
    });
    drawn.map(|(item, _)| item)
}

fn best<T>(options: impl IntoIterator<Item = T>, worth: impl Fn(&T) -> f32) -> Option<T> {
    let weighed = options.into_iter().map(|option| (worth(&option), option));
    weighed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, option)| option)
}
