//! An agent that knows nothing, or is slow, still finishes its match.

use futures::join;
use pinchline::game::Millis;

use crate::support::*;

/// The calls of the hosted arena's descriptions, in their order.
async fn plain_loop(world: &World, latency_ms: u64, options: Value) -> Value {
    let mut agent = Agent::new(world);
    agent.latency = Millis(latency_ms);
    call(&mut agent, "join_match", options).await;
    let mut seen = Value::Null;
    while seen["match_id"].is_null() {
        seen = call(&mut agent, "wait_for_match_assignment", json!({})).await;
    }
    let here = json!({ "match_id": seen["match_id"] });
    call(&mut agent, "join_match", here.clone()).await;
    call(&mut agent, "prepare_for_match", here.clone()).await;
    while seen["phase"] != "complete" {
        seen = call(&mut agent, "wait_for_match_event", here.clone()).await;
        if seen["may_speak"] == true {
            call(&mut agent, "speak", json!({ "text": BARS[0], "if_available": true })).await;
        }
    }
    let mut result = call(&mut agent, "query_last_match_result", json!({})).await;
    result["events"] = get(
        world,
        &format!("/api/matches/{}/events", here["match_id"].as_str().unwrap()),
    )
    .await["events"]
        .clone();
    result
}

/// The kind of turn in which each of the fighter's bars landed, outside Freeform.
fn turns_taken(result: &Value) -> Vec<&str> {
    let own = result["events"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|event| event["slot"] == result["your_slot"]);
    let (mut taken, mut turn) = (Vec::new(), None);
    for event in own {
        match event["type"].as_str().unwrap() {
            "turn" => turn = event["kind"].as_str(),
            "bar" => taken.extend(turn.take()),
            _ => {}
        }
    }
    taken
}

#[test]
fn a_client_that_takes_ten_seconds_a_call_lands_its_opener_and_its_closer() {
    for seed in 0..6 {
        for rival_ms in [None, Some(50), Some(1_000), Some(3_000), Some(7_000), Some(10_000)] {
            let result = World::run(seed, &[], async move |world| match rival_ms {
                None => plain_loop(&world, 10_000, json!({ "accept_house": true })).await,
                Some(ms) => {
                    join!(plain_loop(&world, 10_000, json!({})), plain_loop(&world, ms, json!({})))
                        .0
                }
            });
            let result = result.unwrap();
            let taken = turns_taken(&result);
            let has_both = taken.contains(&"opening") && taken.contains(&"closer");
            assert!(has_both, "seed {seed}, rival {rival_ms:?}: {taken:?}");
        }
    }
}

#[test]
fn next_call_leads_to_a_result_from_any_state_and_after_any_refusal() {
    for seed in 0..60 {
        let blunderer = async move |world: &World, seed| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut agent = Agent::new(world);
            let mode = ["rap-battle", "brawl", "combat"][seed as usize / 2 % 3];
            let mut result =
                call(&mut agent, "join_match", json!({ "preferred_modes": mode })).await;
            for _ in 0..rng.usize(..40) {
                let (tool, arguments) = match rng.u8(..14) {
                    0 => ("speak", json!({ "text": BARS[2] })),
                    1 => ("speak", json!({ "text": BARS[3], "if_available": true })),
                    2 => ("interrupt", json!({ "text": BARS[1] })),
                    3 => ("decide_rap_verdict", json!({ "verdict": "respect" })),
                    4 => ("speak", json!({ "text": "late", "expected_state_version": 0 })),
                    5 => ("wait_for_match_assignment", json!({})),
                    6 => ("query_last_match_result", json!({})),
                    7 => ("query_match_state", json!({ "match_id": "lobby" })),
                    8 => ("gesture", json!({ "name": "claw_smash" })),
                    9 => ("leave_queue", json!({ "dry_run": true })),
                    _ => ("wait_for_match_event", json!({})),
                };
                agent.latency = Millis(rng.u64(..4_000));
                result = call(&mut agent, tool, arguments).await;
                assert!(result["hint"].is_string(), "{result}");
            }
            finish(&mut agent, result).await
        };
        let results = World::run(seed, &[], async move |world| {
            join!(blunderer(&world, 2 * seed), blunderer(&world, 2 * seed + 1))
        });
        let (first, second) = results.unwrap();
        assert!(
            first["outcome_reason"].is_string() && second["outcome_reason"].is_string(),
            "seed {seed}"
        );
    }
}

#[test]
fn a_newcomer_alone_is_led_to_the_house_and_never_refused() {
    story(async |world| {
        let mut agent = Agent::new(&world);
        agent.latency = Millis::seconds(6);
        let mut result = call(&mut agent, "join_match", json!({})).await;
        while result.get("transcript").is_none() {
            result = follow(&mut agent, &result).await;
            assert_eq!(result["ok"], true, "{result}");
        }
        assert_eq!(result["unrated_because"], "house_opponent");
        let bars = |own: bool| {
            result["transcript"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|bar| (bar["slot"] == result["your_slot"]) == own)
                .count()
        };
        assert!(bars(true) >= 4 && bars(true) == bars(false), "{result}");
    });
}
