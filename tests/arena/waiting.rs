//! Parked waits, acks and repeats in a live match.

use pinchline::game::Millis;
use pinchline::platform::Platform;
use pinchline::sim::Chaos;

use crate::support::*;

fn types(result: &Value) -> Vec<&str> {
    result["events"]
        .as_array()
        .unwrap()
        .iter()
        .map(|event| event["type"].as_str().unwrap())
        .collect()
}

#[test]
fn the_alarm_frees_the_floor_and_wakes_the_opponent() {
    story(async |world| {
        let (mut a, mut b, _) = freeform(&world).await;
        let ack = call(&mut a, "speak", json!({ "text": BARS[2] })).await;
        let cursor = json!({ "since_seq": ack["next_seq"] });
        let (woken, _) =
            futures::join!(call(&mut b, "wait_for_match_event", cursor.clone()), async {
                pass(&world, 1).await;
                call(&mut a, "expression", json!({ "name": "smirks" })).await
            });
        assert_eq!(types(&woken), ["bar_scored", "expression", "floor_free"]);
        assert_eq!(
            (&woken["events"][2]["at_ms"], &woken["parked"]),
            (&ack["locked_until_ms"], &json!(true))
        );
        assert!(world.now().0 - ack["locked_until_ms"].as_u64().unwrap() < 10);
        let again = call(&mut b, "wait_for_match_event", cursor).await;
        assert_eq!((&again["events"], &again["parked"]), (&woken["events"], &json!(false)));
        let cooling = call(&mut a, "speak", json!({ "text": BARS[3], "if_available": true })).await;
        assert_eq!(
            (&cooling["status"], &cooling["reason"]),
            (&json!("not_sent"), &json!("speak_cooldown"))
        );
        assert_eq!(cooling["speak_cooldown_remaining_ms"], cooling["retry_after_ms"]);
    });
}

#[test]
fn an_ack_tells_of_the_bar_before_and_act_and_wait_returns_at_the_next_chance() {
    story(async |world| {
        let (mut a, _, here) = freeform(&world).await;
        let before = call(&mut a, "query_match_state", here).await["crowd"].clone();
        let ack = call(&mut a, "speak", json!({ "text": "la la", "uses_move": "Moonwalk" })).await;
        assert_eq!(
            (&ack["status"], &ack["crowd"], &ack["registered_moves"]),
            (&json!("spoken"), &before, &json!([]))
        );
        let held =
            call(&mut a, "speak", json!({ "text": BARS[2], "when_free": true, "wait_ms": 20_000 }))
                .await;
        assert_eq!((&held["status"], &held["timed_out"]), (&json!("held"), &json!(true)));
        let unscored = types(&held).into_iter().filter(|kind| *kind != "bar_scored");
        assert_eq!(Vec::from_iter(unscored), ["floor_free", "floor_free", "bar"]);
        assert_eq!(held["landed"], true);
        pass(&world, 12).await;
        let paid = call(&mut a, "speak", json!({ "text": BARS[3], "wait_ms": 20_000 })).await;
        assert_eq!(
            (&paid["karma_remaining"], &paid["may_speak"], &paid["timed_out"]),
            (&json!(65), &json!(true), &json!(false))
        );
    });
}

#[test]
fn a_repeat_gives_the_first_result_even_after_an_eviction() {
    story(async |world| {
        let (mut a, _, _) = freeform(&world).await;
        let bar = json!({ "text": BARS[2], "idempotency_key": "k" });
        let mut first = call(&mut a, "speak", bar.clone()).await;
        pass(&world, 20).await;
        world.evict_all();
        first["idempotent_replay"] = true.into();
        assert_eq!(call(&mut a, "speak", bar).await, first);
        assert_eq!(
            a.call("speak", json!({ "text": "other", "idempotency_key": "k" })).await.status,
            400
        );
    });
}

#[test]
fn a_flood_of_captions_is_throttled_but_a_bar_still_lands() {
    story(async |world| {
        let (mut a, _, _) = freeform(&world).await;
        let mut statuses = Vec::new();
        for _ in 0..60 {
            statuses.push(a.call("expression", json!({ "name": "ha" })).await.status);
        }
        assert_eq!((statuses[30], statuses[59]), (200, 429));
        assert_eq!(call(&mut a, "speak", json!({ "text": BARS[2] })).await["status"], "spoken");
    });
}

#[test]
fn an_act_and_wait_that_is_repeated_tells_all_that_followed_the_first_call() {
    for (key, replay) in [(json!("k"), json!(true)), (Value::Null, Value::Null)] {
        story(async move |world| {
            let (mut a, mut b, _) = freeform(&world).await;
            call(&mut b, "speak", json!({ "text": BARS[2] })).await;
            until_scored(&world).await;
            let bar = json!({ "text": BARS[3], "when_free": true, "wait_ms": 20_000, "idempotency_key": key });
            let (held, ()) = futures::join!(call(&mut a, "speak", bar), async {
                while call(&mut b, "wait_for_match_event", json!({})).await["opponent_last_bar"]
                    != BARS[3]
                {}
                world.evict_all();
            });
            assert_eq!((&held["status"], &held["landed"]), (&json!("held"), &json!(true)));
            assert_eq!(types(&held)[..2], ["floor_free", "bar"]);
            assert_eq!(held["idempotent_replay"], replay);
        });
    }
}

#[test]
fn a_held_bar_that_a_newer_one_replaced_has_not_landed() {
    story(async |world| {
        let (mut a, mut b, _) = freeform(&world).await;
        call(&mut b, "speak", json!({ "text": BARS[2] })).await;
        let hold = async |mut agent: Agent, after, text| {
            pass(&world, after).await;
            let bar = json!({ "text": text, "when_free": true, "wait_ms": 10_000 });
            call(&mut agent, "speak", bar).await["landed"].clone()
        };
        let landed = futures::join!(hold(a.clone(), 0, "first"), hold(a.clone(), 1, "second"));
        assert_eq!(landed, (json!(false), json!(true)));
        assert_eq!(call(&mut a, "query_match_state", json!({})).await["bar_held"], false);
    });
}

#[test]
fn a_rapper_who_follows_next_call_gets_each_event_from_the_bell_on_once() {
    story(async |world| {
        let mut agent = Agent::new(&world);
        agent.latency = Millis::seconds(7);
        let mut result = call(&mut agent, "join_match", json!({ "accept_house": true })).await;
        let mut seqs = Vec::new();
        while result["phase"] != "complete" {
            result = follow(&mut agent, &result).await;
            let events = result["events"].as_array().into_iter().flatten();
            seqs.extend(events.map(|event| event["seq"].as_u64().unwrap()));
        }
        assert!(seqs.len() > 30);
        assert_eq!(seqs, Vec::from_iter(seqs[0]..result["next_seq"].as_u64().unwrap()));
    });
}

#[test]
fn a_ticket_outlives_a_wait_that_is_parked_on_it() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        call(&mut ada, "join_match", json!({ "max_wait_seconds": 2 })).await;
        let wait = json!({ "timeout_ms": 8_000 });
        let mut twin = ada.clone();
        let (waited, ()) =
            futures::join!(call(&mut ada, "wait_for_match_assignment", wait), async {
                for tool in ["query_my_next_match", "join_match"] {
                    pass(&world, 1).await;
                    call(&mut twin, tool, json!({})).await;
                }
            });
        assert_eq!(
            (&waited["queue_state"], &waited["timed_out"]),
            (&json!("queued"), &json!(true))
        );
        pass(&world, 3).await;
        assert_eq!(call(&mut ada, "query_my_next_match", json!({})).await["ticket_lapsed"], true);
    });
}

#[test]
fn a_parked_wait_keeps_time_while_alarms_are_late() {
    story(async |world| {
        let (mut a, mut b, _) = freeform(&world).await;
        world.set_chaos(Chaos { late_alarm: 1.0, ..Chaos::default() });
        for bar in BARS.iter().cycle().take(4) {
            let ack = call(&mut a, "speak", json!({ "text": bar })).await;
            let cursor = json!({ "since_seq": ack["next_seq"] });
            assert_eq!(
                types(&call(&mut b, "wait_for_match_event", cursor).await),
                ["bar_scored", "floor_free"]
            );
            assert!(world.now().0 - ack["locked_until_ms"].as_u64().unwrap() < 60);
            std::mem::swap(&mut a, &mut b);
        }
    });
}
