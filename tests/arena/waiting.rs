//! Parked waits, acks and repeats in a live match.

use pinchline::platform::Platform;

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
        assert_eq!(types(&woken), ["expression", "floor_free"]);
        assert_eq!(
            (&woken["events"][1]["at_ms"], &woken["parked"]),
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
        assert_eq!(types(&held), ["floor_free", "floor_free", "bar", "bar_scored"]);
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
