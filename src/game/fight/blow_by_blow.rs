//! A finished fight blow by blow, with the guesses that were secret while it lasted.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Fight, Move, Stance, Strike};
use crate::game::{Event, Fact, Match, Millis, Pair, Record, Slot};

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct BlowByBlow {
    /// Combat only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<Vec<PlayedRound>>,
    /// Brawl only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strikes: Option<Vec<ThrownStrike>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct PlayedRound {
    round: u8,
    a: RoundSide,
    b: RoundSide,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
struct RoundSide {
    #[serde(rename = "move")]
    played: Move,
    /// The strike that this fighter expected.
    guess: Option<Strike>,
    /// Dealt, before any healing.
    damage: u32,
    /// Regained by a right guess.
    healed: u32,
    /// After the round.
    hp: u32,
    /// It sent no move, and so blocked.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    missed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ThrownStrike {
    at_ms: Millis,
    slot: Slot,
    #[serde(rename = "move")]
    strike: Strike,
    /// The stance that it met.
    against: Option<Stance>,
    /// Before any healing.
    damage: u32,
    /// The strike that its target expected.
    guess: Option<Strike>,
    /// What its target regained by a right guess.
    healed: u32,
    /// Afterwards.
    hp: Pair<u32>,
}

impl BlowByBlow {
    /// Empty for a rap battle, and until a fight is over. No event has a guess, so this folds the log again.
    pub fn of(game: &Match) -> Self {
        if game.fight().is_none() || game.outcome().is_none() {
            return Self::default();
        }
        let mut fight = Fight::new(game.setup());
        let (mut rounds, mut strikes, mut earlier) = (Vec::new(), Vec::new(), 0);
        for Record { at_ms, fact } in game.log() {
            let guess = |slot: Slot| fight.mat.bodies[slot].guesses.front().copied();
            match fact {
                Fact::Event(Event::Strike(blow)) => strikes.push(ThrownStrike {
                    at_ms: *at_ms,
                    slot: blow.slot,
                    strike: blow.strike,
                    against: blow.against,
                    damage: blow.damage,
                    guess: guess(blow.slot.other()),
                    healed: blow.healed,
                    hp: blow.hp,
                }),
                Fact::Event(Event::RoundOver { round, moves, missed }) => {
                    let by = |slot| strikes.iter().skip(earlier).find(|it| it.slot == slot);
                    let Pair { a, b } = Pair::from_fn(|slot| RoundSide {
                        played: moves[slot],
                        guess: by(slot.other()).map_or(guess(slot), |taken| taken.guess),
                        damage: by(slot).map_or(0, |thrown| thrown.damage),
                        healed: by(slot.other()).map_or(0, |taken| taken.healed),
                        hp: fight.hp()[slot],
                        missed: missed.contains(&slot),
                    });
                    rounds.push(PlayedRound { round: *round, a, b });
                    earlier = strikes.len();
                }
                _ => {}
            }
            fight.evolve(fact, *at_ms);
        }
        Self { rounds: fight.combat().map(|_| rounds), strikes: fight.brawl().map(|_| strikes) }
    }

    /// The strikes that `slot` expected, in order.
    pub fn guesses_by(&self, slot: Slot) -> Vec<Strike> {
        let in_rounds = (self.rounds.iter().flatten())
            .filter_map(|PlayedRound { a, b, .. }| Pair { a: a.guess, b: b.guess }[slot]);
        let taken = self.strikes.iter().flatten().filter(|thrown| thrown.slot != slot);
        in_rounds.chain(taken.filter_map(|thrown| thrown.guess)).collect()
    }
}
