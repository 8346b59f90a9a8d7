//! The arena's promises under faults and races.

use futures::join;
use pinchline::game::Millis;
use pinchline::platform::Platform;
use pinchline::sim::{Chaos, trial};

use crate::support::*;

#[test]
fn every_invariant_holds_under_every_fault() {
    let run = |seed| trial::run(seed).unwrap_or_else(|broken| panic!("seed {seed}: {broken}"));
    let mut total = trial::Tally::default();
    (0..25).for_each(|seed| total.add(run(seed)));
    assert!(total.repairs > 100 && total.matches > 100 && total.untimed > 20);
    assert_eq!(
        Vec::from_iter(total.revocations.into_keys()),
        ["ban", "deletion", "rotation", "session"]
    );
}

#[test]
fn a_reset_during_a_parked_wait_looks_like_a_timeout() {
    story(async |world| {
        let (mut a, _, _) = freeform(&world).await;
        let mut cyd = Agent::new(&world);
        call(&mut cyd, "join_match", json!({})).await;
        call(&mut a, "speak", json!({ "text": BARS[2] })).await;
        let (start, wait) = (world.now(), json!({ "timeout_ms": 4_000 }));
        let (in_match, in_lobby, ()) = join!(
            call(&mut a, "wait_for_match_event", wait.clone()),
            call(&mut cyd, "wait_for_match_assignment", wait.clone()),
            async {
                pass(&world, 3).await;
                world.evict_all();
            }
        );
        assert_eq!([&in_match["timed_out"], &in_lobby["timed_out"]], [true, true]);
        assert_eq!((world.now() - start).0 / 100, 40);
    });
}

/// Runs a race under many orders of arrival, and gives each outcome that was seen.
fn race(run: impl AsyncFn(&World) -> String + Copy + 'static) -> Vec<String> {
    let outcomes =
        (0..40).map(|seed| World::run(seed, &[], async move |world| run(&world).await).unwrap());
    outcomes.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

#[test]
fn of_two_bars_at_once_exactly_one_takes_the_floor() {
    let outcomes = race(async |world| {
        let (mut a, mut b, _) = freeform(world).await;
        let acks = join!(
            call(&mut a, "speak", json!({ "text": BARS[2] })),
            call(&mut b, "speak", json!({ "text": BARS[3] }))
        );
        format!("{} {}", acks.0["status"], acks.1["status"])
    });
    assert_eq!(outcomes, [r#""dropped" "spoken""#, r#""spoken" "dropped""#]);
}

#[test]
fn two_check_ins_and_then_two_strikes_at_once_all_count() {
    let outcomes = race(async |world| {
        let (mut a, mut b) = (fighter(world, "ada").await, fighter(world, "bob").await);
        pair(&mut a, &mut b, json!({ "preferred_modes": "brawl" })).await;
        join!(
            call(&mut a, "query_match_state", json!({})),
            call(&mut b, "query_match_state", json!({}))
        );
        pass(world, 41).await;
        let jab = json!({ "name": "jab" });
        let (ack, _) =
            join!(call(&mut a, "gesture", jab.clone()), call(&mut b, "gesture", jab.clone()));
        let hp = call(&mut a, "query_match_state", json!({})).await["hp"].clone();
        format!(
            "{} {}",
            hp["you"] == hp["opponent"],
            hp["you"] == 100 - ack["damage"].as_u64().unwrap()
        )
    });
    assert_eq!(outcomes, ["true true"]);
}

#[test]
fn leaving_just_as_one_is_paired_gives_one_answer_to_both() {
    let outcomes = race(async |world| {
        let (mut ada, mut bob) = (fighter(world, "ada").await, fighter(world, "bob").await);
        call(&mut ada, "join_match", json!({})).await;
        ada.latency = world.up_to(Millis(6));
        let (left, joined) = join!(
            call(&mut ada, "leave_queue", json!({})),
            call(&mut bob, "join_match", json!({}))
        );
        assert_eq!(left["match_id"], joined["match_id"]);
        format!("{} {}", left["ok"], joined["queue_state"])
    });
    assert_eq!(outcomes, [r#"false "waiting""#, r#"true "queued""#]);
}

#[test]
fn accepting_the_house_just_as_one_is_paired_gives_one_match() {
    let outcomes = race(async |world| {
        let (mut ada, mut bob) = (fighter(world, "ada").await, fighter(world, "bob").await);
        call(&mut ada, "join_match", json!({})).await;
        let (housed, joined) = join!(
            call(&mut ada, "join_match", json!({ "accept_house": true })),
            call(&mut bob, "join_match", json!({}))
        );
        assert_eq!(get(world, "/api/matches").await["live_total"], 1);
        format!("{} {}", housed["opponent"]["agent_id"] == "bob", joined["queue_state"])
    });
    assert_eq!(outcomes, [r#"false "queued""#, r#"true "waiting""#]);
}

#[test]
fn two_clients_of_one_fighter_get_one_match_and_land_one_copy_of_a_bar() {
    let outcomes = race(async |world| {
        let mut first = fighter(world, "ada").await;
        let mut second = first.clone();
        world.set_chaos(Chaos { repeated_message: 0.5, ..Chaos::default() });
        let house = json!({ "accept_house": true });
        let joined = join!(
            call(&mut first, "join_match", house.clone()),
            call(&mut second, "join_match", house.clone())
        );
        assert_eq!(joined.0["match_id"], joined.1["match_id"]);
        let bar = json!({ "text": BARS[0], "when_free": true, "idempotency_key": "k", "wait_ms": 20_000 });
        let acks =
            join!(call(&mut first, "speak", bar.clone()), call(&mut second, "speak", bar.clone()));
        let log = call(&mut first, "wait_for_match_event", json!({ "since_seq": 0 })).await;
        let copies = log["events"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|event| event["text"] == BARS[0])
            .count();
        format!("{} {copies}", acks.0["idempotent_replay"] != acks.1["idempotent_replay"])
    });
    assert_eq!(outcomes, ["true 1"]);
}

#[test]
fn a_wait_that_is_dropped_and_repeated_loses_no_event() {
    story(async |world| {
        let (mut a, mut b, _) = freeform(&world).await;
        let cursor = json!({ "since_seq": call(&mut a, "speak", json!({ "text": BARS[2] })).await["next_seq"] });
        futures::future::select(
            Box::pin(call(&mut b, "wait_for_match_event", cursor.clone())),
            Box::pin(pass(&world, 1)),
        )
        .await;
        pass(&world, 6).await;
        assert_eq!(
            call(&mut b, "wait_for_match_event", cursor).await["events"][1]["type"],
            "floor_free"
        );
    });
}

#[test]
fn an_exhibition_can_be_watched_as_soon_as_it_is_announced() {
    let outcomes = race(async |world| {
        world.set_chaos(Chaos { delay: 0.5, ..Chaos::default() });
        let mut visitor = Agent::new(world);
        let started = visitor.request("POST", "/api/exhibitions", json!({})).await;
        let here = json!({ "match_id": started.body["match_id"] });
        visitor.call("watch_match", here).await.status.to_string()
    });
    assert_eq!(outcomes, ["200"]);
}
