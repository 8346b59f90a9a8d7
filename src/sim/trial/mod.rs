//! The fault simulation: erratic agents play while the platform fails them, and then the arena's
//! promises are checked. One seed fixes the whole run.

mod audit;
mod player;

use std::cell::RefCell;
use std::pin::pin;

use fastrand::Rng;
use futures::future::{Either, select, try_join_all};
use serde_json::json;

use super::{Agent, Chaos, World};
use crate::game::Millis;
use crate::platform::Platform;
use audit::Ledger;
use player::Player;

/// Long enough for any match to end, settle and be wiped, and for the Lobby to forget its fighters.
const CALM: Millis = Millis::seconds(8 * 60 * 60);

pub struct Tally {
    pub matches: usize,
    pub acknowledged: usize,
}

/// Fails with the invariant that was broken.
pub fn run(seed: u64) -> Result<Tally, String> {
    let mut rng = Rng::with_seed(seed);
    // This world's model never answers, so with it every score takes the long way round.
    let vars: &[_] =
        if rng.u8(..4) == 0 { &[("JUDGE", "workers-ai"), ("JUDGE_MODEL", "absent")] } else { &[] };
    World::run(seed, vars, async move |world| {
        let ledger = RefCell::default();
        let mut players = enrol(&world, &ledger, &mut rng).await;
        world.set_chaos(Chaos::everywhere(rng.f64() * 0.12));
        let play = try_join_all(players.iter_mut().map(Player::play));
        if let Either::Left((played, _)) =
            select(pin!(play), pin!(deploy_now_and_then(&world))).await
        {
            played?;
        }
        world.set_chaos(Chaos::default());
        world.sleep(CALM).await;
        audit::check(&world, &ledger.take()).await
    })?
}

/// Some fighters are driven by two clients at once.
async fn enrol<'a>(world: &World, ledger: &'a RefCell<Ledger>, rng: &mut Rng) -> Vec<Player<'a>> {
    let mut players = Vec::new();
    for _ in 0..rng.usize(2..8) {
        let mut agent = Agent::new(world);
        agent.call("configure_character", json!({})).await;
        for _ in 0..=u8::from(rng.u8(..5) == 0) {
            players.push(Player::new(agent.clone(), ledger, rng.fork()));
        }
    }
    players
}

async fn deploy_now_and_then(world: &World) {
    loop {
        world.sleep(world.up_to(Millis::seconds(120))).await;
        world.evict_all();
    }
}
