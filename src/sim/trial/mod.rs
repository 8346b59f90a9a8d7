//! The fault simulation: erratic agents play while the platform fails them, and then the arena's
//! promises are checked. One seed fixes the whole run.

mod audit;
mod brackets;
mod client;
mod host;
mod player;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::pin::pin;

use fastrand::Rng;
use futures::future::{Either, select, try_join, try_join_all};
use serde_json::json;

use super::{Agent, Chaos, Outage, Skimmer, World};
use crate::game::Millis;
use crate::platform::Platform;
use audit::Ledger;
use client::{Client, Credentials, OPERATOR_SECRET, Protocol};
use host::Host;
use player::Player;

/// Long enough for a hosted tournament to expire, and so for all else to end and be forgotten.
const CALM: Millis = Millis::days(8);

#[derive(Default)]
pub struct Tally {
    pub matches: usize,
    pub untimed: usize,
    pub acknowledged: usize,
    /// Those that a host confirmed.
    pub repairs: usize,
    /// By kind: rotation, session, ban and deletion.
    pub revocations: BTreeMap<&'static str, usize>,
}

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.matches += other.matches;
        self.untimed += other.untimed;
        self.acknowledged += other.acknowledged;
        self.repairs += other.repairs;
        for (kind, count) in other.revocations {
            *self.revocations.entry(kind).or_default() += count;
        }
    }
}

/// Fails with the invariant that was broken.
pub fn run(seed: u64) -> Result<Tally, String> {
    let mut rng = Rng::with_seed(seed);
    // This world's model never answers, so with it every score comes from the fallback.
    let vars: &[_] =
        if rng.u8(..4) == 0 { &[("JUDGE", "workers-ai"), ("JUDGE_MODEL", "absent")] } else { &[] };
    World::run(
        seed,
        &[vars, &[("OPERATOR_SECRET", OPERATOR_SECRET)]].concat(),
        async move |world| {
            world.set_reader(&Skimmer);
            let ledger = RefCell::default();
            let fighters = enrol(&world, rng.usize(2..8)).await;
            let mut players = players(&world, &fighters, &ledger, &mut rng);
            let mut host =
                Host { world: &world, agent: Agent::new(&world), ledger: &ledger, rng: rng.fork() };
            host.agent.call("configure_character", json!({})).await;
            world.set_chaos(Chaos::everywhere(rng.f64() * 0.12));
            let play = try_join(try_join_all(players.iter_mut().map(Player::play)), host.run());
            if let Either::Left((played, _)) =
                select(pin!(play), pin!(disrupt(&world, &ledger))).await
            {
                played?;
            }
            world.set_chaos(Chaos::default());
            world.sleep(CALM).await;
            audit::check(&world, &ledger.take(), &fighters).await
        },
    )?
}

/// By `agent_id`.
type Fighters = BTreeMap<String, RefCell<Credentials>>;

async fn enrol(world: &World, count: usize) -> Fighters {
    let mut fighters = Fighters::new();
    for agent_id in (0..count).map(|n| format!("player-{n}")) {
        let mut agent = Agent::new(world);
        agent.call("configure_character", json!({ "agent_id": agent_id })).await;
        fighters.entry(agent_id).or_default().get_mut().key = agent.key.unwrap_or_default();
    }
    fighters
}

/// Some fighters are driven by two clients at once.
fn players<'a>(
    world: &World,
    fighters: &'a Fighters,
    ledger: &'a RefCell<Ledger>,
    rng: &mut Rng,
) -> Vec<Player<'a>> {
    let mut players = Vec::new();
    for (agent_id, credentials) in fighters {
        for _ in 0..=u8::from(rng.u8(..5) == 0) {
            let protocol = match rng.u8(..3) {
                0 => Protocol::Rest,
                1 => Protocol::ModernMcp,
                _ => Protocol::LegacyMcp,
            };
            // Each client has its own isolate, so what one remembers goes stale as the other plays.
            let mut agent = Agent::new(&world.new_isolate(None));
            let (world, agent_id) = (world.clone(), agent_id.clone());
            agent.key = Some(credentials.borrow().key.clone());
            let client = Client { world, agent, agent_id, protocol, credentials };
            players.push(Player::new(client, ledger, rng.fork()));
        }
    }
    players
}

/// Now and then a deploy, or an outage.
async fn disrupt(world: &World, ledger: &RefCell<Ledger>) {
    let outages = [None, Some(Outage::Stopped), None, Some(Outage::DiskFull)];
    for outage in outages.into_iter().cycle() {
        world.sleep(world.up_to(Millis::seconds(120))).await;
        let Some(outage) = outage else {
            world.evict_all();
            continue;
        };
        let length = world.up_to(Millis::seconds(40));
        ledger.borrow_mut().outages.push(world.now()..world.now() + length);
        world.suffer(outage, length).await;
    }
}
