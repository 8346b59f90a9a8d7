//! Two bodies at a range, and what moves do to them. A brawl and a combat differ only in when.

use std::collections::VecDeque;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::stamina::Stamina;
use super::{Choice, Move, Projection, Range, Stance, Strike};
use crate::game::{Event, Millis, Pair, Rules, Slot};

const STRIKES_RECALLED: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Mat {
    pub rules: Rules,
    pub range: Range,
    pub bodies: Pair<Body>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// Below zero after a knockout: that settles a double one.
    pub hp: i64,
    pub stamina: Stamina,
    pub stance: Option<Stance>,
    pub guesses: VecDeque<Strike>,
    /// Oldest first.
    pub recent_strikes: VecDeque<Strike>,
}

/// A strike that landed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Blow {
    pub slot: Slot,
    #[serde(rename = "move")]
    pub strike: Strike,
    /// Before any healing.
    pub damage: u32,
    /// The stance that the strike met.
    pub against: Option<Stance>,
    /// Whether it cost more stamina than the striker had.
    pub exhausted: bool,
    /// Whether the target had guessed it.
    pub read: bool,
    /// What the target regained for the read.
    pub healed: u32,
    /// Afterwards.
    pub hp: Pair<u32>,
    /// Afterwards.
    pub stamina: Pair<u32>,
}

impl Mat {
    pub fn new(rules: Rules) -> Self {
        let body = |_| Body {
            hp: rules.hp_start.into(),
            stamina: Stamina::full(&rules),
            stance: None,
            guesses: VecDeque::new(),
            recent_strikes: VecDeque::new(),
        };
        Self { rules, range: Range::Close, bodies: Pair::from_fn(body) }
    }

    pub fn hp(&self) -> Pair<u32> {
        Pair::from_fn(|slot| shown(self.bodies[slot].hp))
    }

    pub fn stamina(&self, now: Millis) -> Pair<u32> {
        Pair::from_fn(|slot| self.bodies[slot].stamina.at(now))
    }

    pub fn stances(&self) -> Pair<Option<Stance>> {
        Pair::from_fn(|slot| self.bodies[slot].stance)
    }

    pub fn is_anyone_down(&self) -> bool {
        self.bodies.a.hp <= 0 || self.bodies.b.hp <= 0
    }

    pub fn leader(&self) -> Option<Slot> {
        Pair::from_fn(|slot| self.bodies[slot].hp).leader()
    }

    pub fn project(&self, slot: Slot, played: Move, now: Millis) -> Projection {
        let (own, target) = (&self.bodies[slot], &self.bodies[slot.other()]);
        self.rules.project(played, own.stamina.at(now), target.stance)
    }

    pub fn pick(&self, slot: Slot, choice: &Choice, now: Millis) -> Move {
        let (own, target) = (&self.bodies[slot], &self.bodies[slot.other()]);
        choice.pick(&self.rules, self.range, own.stamina.at(now), target.stance)
    }

    /// Plays moves at one instant: stances, then strikes, then steps.
    /// No strike changes what the other does, so both land whoever falls.
    pub fn exchange(&self, moves: Pair<Option<Move>>, now: Millis) -> Vec<Event> {
        let mut played: Vec<_> =
            Slot::BOTH.into_iter().filter_map(|slot| Some((slot, moves[slot]?))).collect();
        played.sort_by_key(|(_, played)| (!played.is_free(), played.strike().is_none()));
        let mut mat = self.clone();
        let play = |(slot, played)| {
            let event = mat.play(slot, played, now);
            mat.evolve(&event, now);
            event
        };
        played.into_iter().map(play).collect()
    }

    /// The event that `played` would be.
    pub fn play(&self, slot: Slot, played: Move, now: Millis) -> Event {
        let Projection { damage, stamina_spent, exhausts } = self.project(slot, played, now);
        let mut stamina = self.stamina(now);
        stamina[slot] -= stamina_spent;
        match played {
            Move::Taunt => Event::Gesture { slot, name: played.name().into(), opening: false },
            Move::Guard(stance) => Event::Stance { slot, stance, stamina },
            Move::Step(step) => Event::Step { slot, step, range: step.leads_to(), stamina },
            Move::Strike(strike) => {
                let target = &self.bodies[slot.other()];
                let left = target.hp - i64::from(damage);
                let read = target.guesses.front() == Some(&strike);
                let healed = if read && left > 0 { self.rules.read_heal.min(damage) } else { 0 };
                let mut hp = self.hp();
                hp[slot.other()] = shown(left + i64::from(healed));
                Event::Strike(Blow {
                    slot,
                    strike,
                    damage,
                    against: target.stance,
                    exhausted: exhausts,
                    read,
                    healed,
                    hp,
                    stamina,
                })
            }
        }
    }

    pub fn evolve(&mut self, event: &Event, at: Millis) {
        if let Some((slot, played)) = event.played() {
            self.bodies[slot].stamina.spend(self.rules.row(played).stamina_cost, at);
        }
        match event {
            Event::Strike(Blow { slot, strike, damage, healed, .. }) => {
                let recent = &mut self.bodies[*slot].recent_strikes;
                recent.push_back(*strike);
                if recent.len() > STRIKES_RECALLED {
                    recent.pop_front();
                }
                let target = &mut self.bodies[slot.other()];
                target.hp += i64::from(*healed) - i64::from(*damage);
                target.guesses.pop_front();
            }
            Event::Step { range, .. } => self.range = *range,
            Event::Stance { slot, stance, .. } => {
                self.bodies[*slot].stance = Some(*stance);
                self.bodies[*slot].stamina.set_rate(self.rules.guard_stamina_regen, at);
            }
            _ => {}
        }
    }
}

fn shown(hp: i64) -> u32 {
    u32::try_from(hp).unwrap_or(0)
}
