//! An event's room: its door, its cheers and its vote.

use futures::future::join_all;
use pinchline::game::Millis;
use pinchline::game::verify::{Flaw, verify};
use pinchline::platform::Platform;
use pinchline::sim::{Chaos, Outage};

use crate::support::*;

/// An event of untimed battles between house crabs, which are over as soon as they begin.
struct Event {
    world: World,
    host: Agent,
    id: String,
    screen_key: Value,
}

fn secret(phone: usize) -> String {
    format!("{phone:032x}")
}

impl Event {
    async fn new(world: &World, name: &str, decided_by: &str, size: usize) -> Self {
        let mut host = fighter(world, name).await;
        let terms = json!({ "start": "host", "size": size, "pace": "untimed" });
        let made = call(&mut host, "create_tournament", terms).await;
        let id = made["tournament_id"].as_str().unwrap().into();
        let mut event = Self { world: world.clone(), host, id, screen_key: Value::Null };
        event.order(json!({ "action": "decide", "decided_by": decided_by })).await;
        event.order(json!({ "action": "fill" })).await;
        event.screen_key = event.control(json!({})).await["screen_key"].clone();
        event
    }

    async fn order(&self, order: Value) {
        let path = format!("/api/tournaments/{}/controls", self.id);
        let called = self.host.clone().request("POST", &path, order).await;
        assert_eq!(called.body["ok"], true, "{called:?}");
    }

    /// As a browser does, it repeats a call that the arena failed to answer.
    async fn post(&self, mut caller: Agent, path: &str, body: Value) -> Value {
        loop {
            let called = caller.request("POST", &format!("/api/rooms{path}"), body.clone()).await;
            if called.status != 503 {
                return called.body;
            }
            pass(&self.world, 1).await;
        }
    }

    async fn anyone(&self, route: &str, body: Value) -> Value {
        self.post(Agent::new(&self.world), &format!("/{}/{route}", self.id), body).await
    }

    async fn control(&self, controls: Value) -> Value {
        self.post(self.host.clone(), &format!("/{}/host", self.id), controls).await
    }

    async fn show(&self, match_id: &Value, is_shown: bool) -> Value {
        let cue =
            json!({ "screen_key": self.screen_key, "match_id": match_id, "is_shown": is_shown });
        self.anyone("screen", cue).await
    }

    async fn code(&self) -> Value {
        self.show(&Value::Null, false).await["door_code"].clone()
    }

    async fn enter(&self, code: &Value, phone: usize) -> Value {
        let entry = json!({ "door_code": code, "phone": secret(phone) });
        self.post(Agent::new(&self.world), "", entry).await
    }

    async fn admit(&self, phones: usize) {
        let code = self.code().await;
        for admitted in join_all((0..phones).map(|phone| self.enter(&code, phone))).await {
            assert_eq!(admitted["tournament_id"], self.id);
        }
    }

    async fn vote(&self, match_id: &Value, phone: usize, slot: &str) -> Value {
        self.anyone("vote", json!({ "phone": secret(phone), "match_id": match_id, "slot": slot }))
            .await
    }

    async fn fixtures(&self) -> Value {
        get(&self.world, &format!("/api/tournaments/{}", self.id)).await["fixtures"].clone()
    }

    /// Gives the first battle, whose last bar has been scored.
    async fn start(&self) -> Value {
        self.order(json!({ "action": "start" })).await;
        pass(&self.world, 2).await;
        let first = &self.fixtures().await[0];
        first["matches"][0].get("match_id").unwrap_or(&first["live_match_id"]).clone()
    }

    async fn get(&self, match_id: &Value, rest: &str) -> Value {
        get(&self.world, &format!("/api/matches/{}{rest}", match_id.as_str().unwrap())).await
    }

    /// The judge's choice, and then the other corner.
    async fn sides(&self, match_id: &Value) -> [&'static str; 2] {
        let totals = &self.get(match_id, "").await["rap"]["totals"];
        assert_ne!(totals["a"], totals["b"]);
        if totals["a"].as_u64() > totals["b"].as_u64() { ["a", "b"] } else { ["b", "a"] }
    }

    /// The winner, the reason and the logged vote of a battle whose export verifies.
    async fn result(&self, match_id: &Value) -> (Value, Value) {
        pass(&self.world, 1).await;
        let export = self.get(match_id, "/export").await;
        let verified = verify(serde_json::from_value(export).unwrap(), model()).unwrap();
        let outcome = json!([verified.outcome.winner, verified.outcome.outcome_reason]);
        let events = self.get(match_id, "/events").await["events"].clone();
        let vote = events.as_array().unwrap().iter().find(|it| it["type"] == "room_voted");
        (outcome, vote.unwrap().clone())
    }
}

#[test]
fn the_room_overturns_the_judge_once_it_has_seen_the_last_bar() {
    story(async |world| {
        let event = Event::new(&world, "host", "room", 2).await;
        event.admit(4).await;
        let battle = event.start().await;
        let [favourite, underdog] = event.sides(&battle).await;
        for _ in 0..10 {
            event.show(&battle, false).await;
            pass(&world, 30).await;
        }
        assert_eq!(event.get(&battle, "").await["phase"], "voting");
        assert_eq!(event.vote(&battle, 0, underdog).await["error"], "vote_not_open");

        event.show(&battle, true).await;
        for (phone, slot) in [(0, underdog), (1, underdog), (2, favourite)] {
            assert_eq!(event.vote(&battle, phone, slot).await["slot"], slot);
        }
        assert_eq!(event.vote(&battle, 0, favourite).await["slot"], underdog);
        assert_eq!(event.vote(&battle, 9, favourite).await["error"], "not_admitted");
        assert_eq!(event.control(json!({})).await["votes"], json!({ underdog: 2, favourite: 1 }));
        let screen = event.show(&battle, true).await;
        assert_eq!((&screen["voted"], screen.get("votes")), (&json!(3), None));
        pass(&world, 20).await;
        assert_eq!(event.vote(&battle, 3, favourite).await["error"], "vote_not_open");

        let (outcome, vote) = event.result(&battle).await;
        assert_eq!(outcome, json!([underdog, "voted"]));
        assert_eq!([&vote["judge"], &vote["votes"][underdog]], [&json!(favourite), &json!(2)]);
        let winner = &event.get(&battle, "").await["fighters"][underdog]["agent_id"];
        assert_eq!(&event.fixtures().await[0]["winner"], winner);

        let export = event.get(&battle, "/export").await.to_string();
        for (honest, forged) in [
            (r#""decider":"room""#.into(), r#""decider":"judge""#.into()),
            (r#""is_void":false"#.into(), r#""is_void":true"#.into()),
            (format!(r#""judge":"{favourite}""#), format!(r#""judge":"{underdog}""#)),
        ] {
            let forged = serde_json::from_str(&export.replace::<&String>(&honest, &forged));
            assert!(matches!(verify(forged.unwrap(), model()), Err(Flaw::Differs { .. })));
        }
    });
}

#[test]
fn the_judge_decides_if_the_host_says_so_or_the_vote_is_tied_empty_or_void() {
    for (decided_by, [agree, differ], order) in [
        ("judge", [0, 2], "close_vote"),
        ("room", [1, 1], "close_vote"),
        ("room", [0, 0], "close_vote"),
        ("room", [0, 2], "void_vote"),
    ] {
        story(async move |world| {
            let event = Event::new(&world, "host", decided_by, 2).await;
            event.admit(3).await;
            let battle = event.start().await;
            let [favourite, underdog] = event.sides(&battle).await;
            event.show(&battle, true).await;
            for phone in 0..agree + differ {
                event.vote(&battle, phone, if phone < agree { favourite } else { underdog }).await;
            }
            event.control(json!({ "order": order })).await;
            let (outcome, vote) = event.result(&battle).await;
            assert_eq!(outcome, json!([favourite, "judged"]));
            assert_eq!(vote["votes"], json!({ favourite: agree, underdog: differ }));
            assert_eq!(vote["is_void"], order == "void_vote");
        });
    }
}

#[test]
fn a_battle_waits_only_for_a_screen_that_is_on() {
    for (has_screen, seconds) in [(false, 0), (true, 75)] {
        story(async move |world| {
            let event = Event::new(&world, "host", "room", 2).await;
            if has_screen {
                event.admit(1).await;
            }
            let battle = event.start().await;
            assert_eq!(event.get(&battle, "").await["phase"] == "voting", has_screen);
            pass(&world, seconds).await;
            assert_eq!(event.result(&battle).await.0[1], "judged");
        });
    }
}

#[test]
fn battles_played_at_once_wait_their_turn_only_if_the_room_decides() {
    for (decided_by, phase) in [("room", "voting"), ("judge", "complete")] {
        story(async move |world| {
            let event = Event::new(&world, "host", decided_by, 4).await;
            event.order(json!({ "action": "all_at_once" })).await;
            event.admit(1).await;
            let first = event.start().await;
            let second = event.fixtures().await[1]["live_match_id"].clone();
            event.show(&first, false).await;
            pass(&world, 1).await;
            assert_eq!(event.get(&first, "").await["phase"], "voting");
            assert_eq!(event.get(&second, "").await["phase"], phase);
        });
    }
}

#[test]
fn the_door_takes_only_a_recent_code_and_obeys_the_host() {
    story(async |world| {
        let event = Event::new(&world, "host", "room", 2).await;
        let code = event.code().await;
        let (start, end) = code.as_str().unwrap().split_at(4);
        pass(&world, 85).await;
        assert_ne!(event.code().await, code);
        let typed = json!(format!(" {}-{end} ", start.to_lowercase()));
        assert_eq!(event.enter(&typed, 0).await["ok"], true);
        pass(&world, 35).await;
        for wrong in [code, json!("🦀🦀"), json!("x".repeat(9_000))] {
            assert_eq!(event.enter(&wrong, 1).await["error"], "wrong_door_code");
        }

        let code = event.code().await;
        for (controls, refusal) in [
            (json!({ "is_door_open": false }), "door_closed"),
            (json!({ "is_door_open": true, "cap": 1 }), "room_full"),
        ] {
            event.control(controls).await;
            assert_eq!(event.code().await, Value::Null);
            assert_eq!(event.enter(&code, 1).await["error"], refusal);
            assert_eq!(event.enter(&code, 0).await["ok"], true);
        }
        event.control(json!({ "order": "empty_room" })).await;
        world.evict_all();
        assert_eq!(event.enter(&code, 1).await["ok"], true);
        assert_eq!(event.control(json!({})).await["phones"], 1);

        pass(&world, 32 * 24 * 60 * 60).await;
        assert!(!world.stored().contains_key(&event.id));
    });
}

#[test]
fn only_the_host_works_the_room_and_only_its_screen_learns_the_code() {
    story(async |world| {
        let event = Event::new(&world, "host", "room", 2).await;
        let other = Event::new(&world, "other", "room", 2).await;
        let (path, close) = (format!("/{}/host", event.id), json!({ "is_door_open": false }));
        for stranger in [Agent::new(&world), other.host.clone()] {
            assert_eq!(event.post(stranger, &path, close.clone()).await["ok"], false);
        }
        let refused = event.anyone("screen", json!({ "screen_key": other.screen_key })).await;
        assert_eq!(refused["error"], "wrong_screen_key");

        event.admit(1).await;
        let battle = event.start().await;
        let secrets =
            [event.show(&battle, true).await["door_code"].clone(), event.screen_key.clone()];
        let mut public = everything_public(&world, &json!({ "match_id": battle })).await;
        for list in ["rooms", "tournaments"] {
            public += &get(&world, &format!("/api/{list}/{}", event.id)).await.to_string();
        }
        assert!(secrets.iter().all(|secret| !public.contains(secret.as_str().unwrap())));
        assert_eq!(other.vote(&battle, 0, "a").await["error"], "not_admitted");
    });
}

#[test]
fn a_room_at_one_address_gets_in_and_cheers_with_no_row_and_no_call_to_the_match() {
    story(async |world| {
        let event = Event::new(&world, "host", "judge", 2).await;
        event.admit(500).await;
        let battle = event.start().await;
        event.show(&battle, false).await;
        let before = world.usage();
        let cheer =
            |phone| event.anyone("cheer", json!({ "phone": secret(phone), "a": 2, "b": 1 }));
        // The second from each phone comes too soon.
        join_all((0..500).chain(0..500).map(cheer)).await;
        let after = world.usage();
        assert_eq!(after.object_rows_written, before.object_rows_written);
        assert_eq!(after.room_calls - before.room_calls, 1_000);
        assert_eq!(after, pinchline::sim::Usage { room_calls: after.room_calls, ..before });
        assert_eq!(event.show(&battle, false).await["cheers"], json!({ "a": 1_000, "b": 500 }));
    });
}

#[test]
fn no_vote_is_lost_or_doubled_by_faults_or_an_outage() {
    for seed in 0..8 {
        let night = async |world: World| {
            let event = Event::new(&world, "host", "room", 2).await;
            event.admit(60).await;
            let battle = event.start().await;
            event.show(&battle, true).await;
            world.set_chaos(Chaos::everywhere(0.03));
            let vote = async |phone| {
                world.sleep(world.up_to(Millis::seconds(4))).await;
                let slot = if phone < 25 { "a" } else { "b" };
                for _ in 0..2 {
                    assert_eq!(event.vote(&battle, phone, slot).await["slot"], slot);
                }
            };
            let outage = async {
                pass(&world, 2).await;
                world.suffer(Outage::Stopped, Millis::seconds(60)).await;
            };
            futures::join!(join_all((0..60).map(vote)), outage);
            world.set_chaos(Chaos::default());
            pass(&world, 60).await;
            let (outcome, vote) = event.result(&battle).await;
            assert_eq!(
                (outcome, &vote["votes"]),
                (json!(["b", "voted"]), &json!({ "a": 25, "b": 35 }))
            );
        };
        World::run(seed, &[], night).unwrap();
    }
}
