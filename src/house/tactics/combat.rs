//! Combat tactics. Each round is a small game of its own: both sides are imagined answering each
//! other's play so far, over and over, which settles into a mix that is hard to exploit.

use fastrand::Rng;

use super::{Sight, Style, habit};
use crate::game::fight::{Choice, Move, Order};
use crate::game::{Rules, Sides};

/// The imagined play stops at a random point in here, and that draws a move from the mix.
const REHEARSALS: std::ops::Range<u32> = 30..120;
/// How many rehearsals a move of the opponent's counts for, with perfect memory.
const WEIGHT_OF_A_MEMORY: f32 = 8.0;
const WEIGHT_OF_A_CYCLE: f32 = 150.0;

pub fn order(style: &Style<'_>, sight: &Sight<'_>, rng: &mut Rng) -> Order {
    let view = &sight.view;
    let in_range = |played: Move| played.works_at(view.range);
    let moves: Vec<Move> =
        Move::ALL.into_iter().filter(|&one| one != Move::Taunt && in_range(one)).collect();
    let round = Round {
        rules: sight.rules,
        thrift: style.thrift,
        is_last: view.round >= Some(sight.rules.rounds),
        hp: view.hp,
        stamina: view.stamina,
    };
    let row = |&you: &Move| moves.iter().map(|&opponent| round.payoff(you, opponent)).collect();
    let table: Vec<Vec<Payoff>> = moves.iter().map(row).collect();
    let payoff = |own: usize, their: usize| table.get(own)?.get(their).copied();
    let mut own = Rehearsal::new(moves.len(), payoff, rng);
    let flipped = |their, own| payoff(own, their).map(Payoff::flip);
    let mut theirs = Rehearsal::new(moves.len(), flipped, rng);

    let mut expect = |played: Move, weight| {
        if let Some(place) = moves.iter().position(|&one| one == played) {
            own.face(Play { place, guess: None }, weight);
        }
    };
    for &seen in sight.their_moves() {
        expect(seen, style.memory * WEIGHT_OF_A_MEMORY);
    }
    if let Some((mut coming, proof)) = sight.cycle()
        && let Some(next) = coming.next()
    {
        expect(next, style.memory * WEIGHT_OF_A_CYCLE * proof as f32);
    }
    for _ in 0..rng.u32(REHEARSALS) {
        theirs.face(own.answer(), 1.0);
        own.face(theirs.answer(), 1.0);
    }

    let Play { place, guess } = own.answer();
    let played = moves.get(place).copied().unwrap_or(Move::Taunt);
    let guess = guess.and_then(|place| moves.get(place)?.strike());
    Order {
        first: Choice::Just(habit(style.leans, in_range, rng).unwrap_or(played)),
        then: None,
        guesses: Vec::from_iter(habit(style.suspects, in_range, rng).map_or(guess, Move::strike)),
    }
}

/// A round about to be played, from one side.
struct Round<'a> {
    rules: &'a Rules,
    thrift: f32,
    is_last: bool,
    hp: Sides<u32>,
    stamina: Sides<u32>,
}

/// What a pair of moves is worth to one side.
#[derive(Clone, Copy)]
struct Payoff {
    outlook: f32,
    gain_by_reading: f32,
    loss_if_read: f32,
}

impl Payoff {
    /// One side's gain is the other's loss.
    fn flip(self) -> Self {
        Self {
            outlook: -self.outlook,
            gain_by_reading: self.loss_if_read,
            loss_if_read: self.gain_by_reading,
        }
    }
}

impl Round<'_> {
    fn payoff(&self, you: Move, opponent: Move) -> Payoff {
        let moves = Sides { you, opponent };
        let outlook = self.outlook(moves, Sides { you: false, opponent: false });
        // Only a strike can be read.
        let if_read = |played: Move, was_read| {
            played.strike().map_or(outlook, |_| self.outlook(moves, was_read))
        };
        Payoff {
            outlook,
            gain_by_reading: if_read(opponent, Sides { you: false, opponent: true }) - outlook,
            loss_if_read: outlook - if_read(you, Sides { you: true, opponent: false }),
        }
    }

    /// From -1, a loss, to 1, a win.
    fn outlook(&self, moves: Sides<Move>, was_read: Sides<bool>) -> f32 {
        let rules = self.rules;
        // What a move leaves: its target's HP, and its own side's stamina.
        let after = |played: Move, stamina: u32, reply: Move, hp: u32, was_read| {
            let projected = rules.project(played, stamina, reply.stance());
            let left = hp as f32 - projected.damage as f32;
            let healed =
                if was_read && left > 0.0 { rules.read_heal.min(projected.damage) } else { 0 };
            let regen = played
                .stance()
                .map_or(rules.round_stamina_regen, |_| rules.round_guard_stamina_regen);
            let pool =
                (stamina - projected.stamina_spent).saturating_add(regen).min(rules.stamina_start);
            (left + healed as f32, pool as f32)
        };
        let (their_hp, own_pool) =
            after(moves.you, self.stamina.you, moves.opponent, self.hp.opponent, was_read.you);
        let (own_hp, their_pool) =
            after(moves.opponent, self.stamina.opponent, moves.you, self.hp.you, was_read.opponent);
        if self.is_last || own_hp.min(their_hp) <= 0.0 {
            return (own_hp - their_hp).clamp(-1.0, 1.0);
        }
        // Stamina beyond what would finish the opponent is worth nothing.
        let usable = |pool: f32, target_hp: f32| pool.min(40.0 + target_hp);
        let lead = own_hp - their_hp
            + self.thrift * (usable(own_pool, their_hp) - usable(their_pool, own_hp));
        lead / lead.hypot(10.0 + 0.2 * (own_hp + their_hp))
    }
}

/// One side's running score for each of its moves, against all that it has faced.
/// A read of a combat runs this, so a move here is only its place among the round's moves.
struct Rehearsal {
    candidates: Vec<Candidate>,
    /// By the other side's move, and then by this side's: its payoff, and what guessing it has gained in all.
    replies: Vec<Vec<(Payoff, f32)>>,
}

struct Candidate {
    total: f32,
    /// The guess that would have gained most alongside this move, and how much.
    guess: (Option<usize>, f32),
}

/// A move, and the guess that goes with it.
#[derive(Clone, Copy, Default)]
struct Play {
    place: usize,
    guess: Option<usize>,
}

impl Rehearsal {
    /// `payoff` takes this side's move and the other's.
    fn new(moves: usize, payoff: impl Fn(usize, usize) -> Option<Payoff>, rng: &mut Rng) -> Self {
        let candidate = |_| Candidate { total: rng.f32(), guess: (None, 0.0) };
        let against =
            |reply| (0..moves).filter_map(|own| Some((payoff(own, reply)?, 0.0))).collect();
        Self {
            candidates: (0..moves).map(candidate).collect(),
            replies: (0..moves).map(against).collect(),
        }
    }

    fn face(&mut self, reply: Play, weight: f32) {
        let Some(against) = self.replies.get_mut(reply.place) else { return };
        for (place, (candidate, (payoff, total_gain))) in
            self.candidates.iter_mut().zip(against).enumerate()
        {
            let loss = if reply.guess == Some(place) { payoff.loss_if_read } else { 0.0 };
            candidate.total += weight * (payoff.outlook - loss);
            *total_gain += weight * payoff.gain_by_reading;
            if *total_gain > candidate.guess.1 {
                candidate.guess = (Some(reply.place), *total_gain);
            }
        }
    }

    fn answer(&self) -> Play {
        let (mut best, mut most) = (Play::default(), f32::MIN);
        for (place, &Candidate { total, guess: (guess, gain) }) in
            self.candidates.iter().enumerate()
        {
            if total + gain >= most {
                (best, most) = (Play { place, guess }, total + gain);
            }
        }
        best
    }
}
