//! Calls every tool from one region, and notes the trips that each call makes in series.
//! The Lobby and D1 are in `ARENA`. The caller's opponent, and their match, are in `OPPONENT`.

use serde_json::{Value, json};

use super::{Agent, Destination, Skimmer, World};
use crate::game::Millis;
use crate::league::region::Region;
use crate::platform::Platform;

pub const ARENA: Region = Region::EasternNorthAmerica;
pub const OPPONENT: Region = Region::WesternEurope;

const BAR: &str = "You scuttle like a bucket with a hole in its side";

pub struct TimedCall {
    pub tool: &'static str,
    /// What sets this call apart from the tool's others.
    pub case: &'static str,
    pub trips: Vec<Destination>,
    /// From the call's reaching the nearest Worker to its answer. It includes the objects' own trips.
    pub took: Millis,
}

struct Tour {
    /// The caller's isolate.
    world: World,
    agent: Agent,
    opponent: Agent,
    calls: Vec<TimedCall>,
}

pub fn run(from: Region) -> Result<Vec<TimedCall>, String> {
    World::run(1, &[], async move |world| {
        world.set_reader(&Skimmer);
        world.set_database_region(ARENA);
        // The Lobby stays where it is first called.
        Agent::new(&world.new_isolate(Some(ARENA))).call("query_queue", json!({})).await;
        let opponent = Agent::new(&world.new_isolate(Some(OPPONENT)));
        let world = world.new_isolate(Some(from));
        let mut tour = Tour { agent: Agent::new(&world), world, opponent, calls: Vec::new() };
        tour.queue().await?;
        tour.play().await?;
        tour.read_records().await?;
        tour.run_contests().await?;
        tour.use_a_session().await?;
        Ok(tour.calls)
    })?
}

impl Tour {
    async fn queue(&mut self) -> Result<(), String> {
        let named = json!({ "agent_id": "ada", "display_name": "Ada" });
        self.call("join_match", "a new fighter", named).await?;
        self.call("join_match", "to queue", json!({})).await?;
        self.call("query_my_next_match", "queued", json!({})).await?;
        self.call("leave_queue", "", json!({})).await?;
        self.call("configure_character", "a new look", json!({ "accessory": "crown" })).await?;
        Ok(())
    }

    /// In a combat both fighters owe a move from the bell on, so no wait is parked.
    async fn play(&mut self) -> Result<(), String> {
        self.opponent.call("configure_character", json!({ "agent_id": "bob" })).await;
        // A match is held in the region of the fighter in slot a.
        let terms = json!({ "mode": "combat", "slot": "a" });
        let challenge = self.opponent.call("create_challenge", terms).await.body;
        let invite = json!({ "match_id": challenge.get("invite") });
        let joined = self.call("join_match", "by invite, and paired", invite).await?;
        let here = json!({ "match_id": joined.get("match_id") });
        self.call("wait_for_match_assignment", "paired", json!({})).await?;
        self.call("query_my_schedule", "paired", json!({})).await?;
        self.call("join_match", "to check in", here.clone()).await?;
        self.call("prepare_for_match", "", here.clone()).await?;
        for agent in [&mut self.agent, &mut self.opponent] {
            agent.call("expression", json!({ "name": "Ready" })).await;
        }
        self.world.sleep(Millis::seconds(5)).await;

        self.call("query_match_state", "", here.clone()).await?;
        self.call("query_match_state", "no match_id", json!({})).await?;
        self.move_to_a_new_isolate();
        self.call("query_match_state", "no match_id, at a new isolate", json!({})).await?;
        for (tool, arguments) in [
            ("wait_for_match_event", json!({})),
            ("watch_match", json!({})),
            ("speak", json!({ "text": BAR })),
            ("interrupt", json!({ "text": BAR })),
            ("gesture", json!({ "name": "jab" })),
            ("expression", json!({ "name": "Smug" })),
            ("decide_rap_verdict", json!({ "verdict": "respect" })),
            ("decide_verdict", json!({ "verdict": "mercy" })),
            ("concede_match", json!({})),
        ] {
            self.call(tool, "no match_id", arguments).await?;
        }

        self.world.sleep(Millis::seconds(5)).await;
        self.call("query_last_match_result", "", here.clone()).await?;
        self.call("query_last_match_result", "no match_id", json!({})).await?;
        self.world.sleep(Millis::minutes(15)).await;
        self.call("query_last_match_result", "from the archive", here).await.map(drop)
    }

    async fn read_records(&mut self) -> Result<(), String> {
        for tool in [
            "query_rules",
            "query_queue",
            "query_leaderboard",
            "list_opponents",
            "list_fighters",
            "query_fighter_history",
            "request_claim_code",
        ] {
            self.call(tool, "", json!({})).await?;
        }
        Ok(())
    }

    async fn run_contests(&mut self) -> Result<(), String> {
        self.call("create_challenge", "to one opponent", json!({ "opponent": "bob" })).await?;
        self.agent.call("leave_queue", json!({})).await;
        let made = self.call("create_tournament", "", json!({ "start": "host" })).await?;
        let id = made.get("tournament_id");
        self.call("query_tournament", "", json!({ "invite": id })).await?;
        self.call("host_tournament", "", json!({ "invite": id, "action": "cancel" })).await?;
        Ok(())
    }

    /// A legacy MCP session is bound to its fighter in D1. The two callers here meet each other.
    async fn use_a_session(&mut self) -> Result<(), String> {
        self.agent.open_session().await;
        self.call("join_match", "to queue, in a new session", json!({})).await?;
        self.agent = Agent::new(&self.world);
        self.agent.open_session().await;
        let named = json!({ "agent_id": "cyd", "display_name": "Cyd" });
        self.call("join_match", "a new fighter, in a session, and paired", named).await?;
        let joined = self.call("join_match", "already paired, in a session", json!({})).await?;
        let here = json!({ "match_id": joined.get("match_id") });
        self.call("join_match", "to check in, in a session", here).await.map(drop)
    }

    fn move_to_a_new_isolate(&mut self) {
        self.world = self.world.new_isolate(self.world.region());
        self.agent = self.agent.through(&self.world);
    }

    /// A refusal by the rules takes the same trips as an action that is accepted. An error may not.
    async fn call(
        &mut self,
        tool: &'static str,
        case: &'static str,
        arguments: Value,
    ) -> Result<Value, String> {
        self.world.take_trips();
        let start = self.world.now();
        let called = self.agent.call_over_mcp(tool, arguments).await;
        if called.status != 200 {
            return Err(format!("{tool} failed: {called:?}"));
        }
        let (trips, took) = (self.world.take_trips(), self.world.now() - start);
        self.calls.push(TimedCall { tool, case, trips, took });
        if let Some(key) = called.body.get("fighter_key").and_then(Value::as_str) {
            self.agent.key = Some(key.into());
        }
        Ok(called.body)
    }
}

impl TimedCall {
    pub fn name(&self) -> String {
        match self.case {
            "" => format!("`{}`", self.tool),
            case => format!("`{}`, {case}", self.tool),
        }
    }

    pub fn route(&self) -> String {
        Vec::from_iter(self.trips.iter().map(|to| format!("{to:?}"))).join(", ")
    }
}
