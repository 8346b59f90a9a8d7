//! The search for an exploit: which policy does best against a given agent?

use fastrand::Rng;
use pinchline::game::Mode;
use pinchline::game::fight::{Move, Strike};
use pinchline::house::ROSTER;

use super::policy::{Holds, Policy, Rapper, Tactics};
use super::sim::{Agent, Lab, Until};

const GENERATIONS: u64 = 4;

impl Lab {
    /// Each round keeps the best third and plays them three times as often. No round uses the
    /// seed of the final measurement, so luck in the search does not carry into the table.
    pub fn strongest(&self, mut pool: Vec<Policy>, response_ms: u64, rival: &Agent) -> Agent {
        let mut trial = Lab { matches: self.matches.div_ceil(80), ..*self };
        let agent = |policy: &Policy| Agent { policy: policy.clone(), response_ms };
        while pool.len() > 1 {
            trial.seed = trial.seed.wrapping_add(1);
            let mut scored: Vec<_> = pool
                .into_iter()
                .map(|one| (trial.measure(&agent(&one), rival).score(), one))
                .collect();
            scored.sort_by(|a, b| b.0.total_cmp(&a.0));
            scored.truncate(scored.len().div_ceil(3));
            pool = scored.into_iter().map(|(_, policy)| policy).collect();
            trial.matches = (trial.matches * 3).min(self.matches);
        }
        agent(pool.first().unwrap_or(&rival.policy))
    }

    /// Every way of rapping with this skill.
    pub fn strongest_rapper(&self, skill: f32, response_ms: u64, rival: &Agent) -> Agent {
        let mut pool = Vec::new();
        for holds in [Holds::Never, Holds::Answers, Holds::Always] {
            for after_a_bar in [Until::News, Until::CanAct, Until::AtOnce] {
                pool.extend((0..8).map(|bits| {
                    let [contests, interrupts, yields] = [1, 2, 4].map(|bit| bits & bit == 0);
                    Policy::Rap(Rapper { skill, holds, contests, interrupts, yields, after_a_bar })
                }));
            }
        }
        pool.truncate(self.candidates);
        Lab { matches: self.matches * 4, ..*self }.strongest(pool, response_ms, rival)
    }

    /// Breeds styles from the sharp one and the house's. Each generation's best stays in the next.
    pub fn strongest_style(&self, response_ms: u64, rival: &Agent) -> Agent {
        let mut rng = Rng::with_seed(self.seed);
        let mut champion = Agent { policy: Policy::Fight(Tactics::sharp()), response_ms };
        for generation in 1..=GENERATIONS {
            let Policy::Fight(parent) = &champion.policy else { break };
            let children = (1..self.candidates).map(|_| Policy::Fight(mutated(parent, &mut rng)));
            let house = ROSTER.iter().map(|fighter| Policy::Fight(Tactics::of(fighter.tactics)));
            let pool = children
                .chain(house.take(self.candidates / 10))
                .chain([champion.policy.clone()])
                .collect();
            let lab = Lab { seed: self.seed.wrapping_add(100 * generation), ..*self };
            champion = lab.strongest(pool, response_ms, rival);
        }
        champion
    }

    /// Cycles shortest first, up to three moves long as `candidates` allows, and random longer ones.
    pub fn strongest_cycle(&self, response_ms: u64, rival: &Agent) -> Agent {
        let is_used =
            |one: &Move| *one != Move::Taunt && (self.mode == Mode::Combat || !one.is_free());
        let moves: Vec<Move> = Move::ALL.into_iter().filter(is_used).collect();
        let longer = |cycles: &Vec<Vec<Move>>| {
            let extended = |cycle: &Vec<Move>| {
                Vec::from_iter(moves.iter().map(|&next| [cycle.as_slice(), &[next]].concat()))
            };
            Some(cycles.iter().flat_map(extended).collect())
        };
        let short = std::iter::successors(Some(vec![Vec::new()]), longer).skip(1).take(3).flatten();
        let mut rng = Rng::with_seed(self.seed);
        let long = (0..2 * self.candidates)
            .map(|_| (0..rng.usize(4..=6)).filter_map(|_| rng.choice(&moves).copied()).collect());
        let pool = short.take(4 * self.candidates).chain(long).map(Policy::Cycle).collect();
        self.strongest(pool, response_ms, rival)
    }
}

fn mutated(parent: &Tactics, rng: &mut Rng) -> Tactics {
    let mut child = parent.clone();
    let reweigh = |habits: &mut Vec<(Move, f32)>, played: Option<Move>, rng: &mut Rng| {
        habits.retain(|(known, _)| Some(*known) != played);
        // From 0.03 to 8, or none at all.
        let weight = (rng.f32() * 8.0 - 5.0).exp2();
        habits.extend(played.filter(|_| rng.u8(..5) > 0).map(|played| (played, weight)));
    };
    for _ in 0..rng.u8(1..=3) {
        match rng.u8(..10) {
            0..4 => reweigh(&mut child.leans, rng.choice(Move::ALL), rng),
            4 | 5 => reweigh(&mut child.suspects, rng.choice(Strike::ALL).map(Move::Strike), rng),
            6 => child.traits.thrift = rng.f32(),
            7 => child.traits.memory = rng.f32(),
            8 => child.traits.wariness = rng.f32(),
            _ => child.traits.hedges ^= true,
        }
    }
    child
}
