//! The three ways in which agents are known to lose a match without playing it. In each, the
//! very next result puts the agent right.

use pinchline::game::Millis;
use pinchline::platform::Platform;

use crate::support::*;

#[test]
fn an_agent_that_never_learned_of_its_match_is_told_by_whatever_it_calls_next() {
    for (tool, arguments) in [
        ("join_match", json!({ "match_id": "lobby" })),
        ("query_my_next_match", json!({})),
        ("query_my_schedule", json!({})),
        ("leave_queue", json!({})),
        ("query_match_state", json!({ "match_id": "lobby" })),
        ("wait_for_match_event", json!({})),
        ("query_last_match_result", json!({})),
    ] {
        story(async move |world| {
            let (mut a, mut b) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
            let match_id = pair(&mut a, &mut b, json!({})).await;
            let next = call(&mut a, tool, arguments).await;
            assert_eq!(next["next_call"]["arguments"]["match_id"], match_id, "{tool}: {next}");
            assert_eq!(finish(&mut a, next).await["outcome_reason"], "no_show_forfeit", "{tool}");
        });
    }
}

#[test]
fn an_agent_that_learned_of_its_match_and_keeps_waiting_is_sent_to_it_at_once() {
    story(async |world| {
        let (mut a, mut b) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        let match_id = pair(&mut a, &mut b, json!({})).await;
        let before = world.now();
        for _ in 0..3 {
            let again = call(&mut b, "wait_for_match_assignment", json!({})).await;
            assert_eq!(again["next_call"]["tool"], "join_match");
            assert_eq!(again["next_call"]["arguments"]["match_id"], match_id);
            assert!(again["hint"].as_str().unwrap().contains("stop waiting"));
        }
        assert!(world.now() - before < Millis::seconds(1), "no wait was parked");
    });
}

#[test]
fn an_agent_that_waits_for_its_turn_in_freeform_is_told_to_speak() {
    story(async |world| {
        let (mut a, _, here) = freeform(&world).await;
        for tool in ["wait_for_match_event", "query_match_state"] {
            let seen = call(&mut a, tool, here.clone()).await;
            assert_eq!((&seen["phase"], &seen["your_turn"]), (&json!("freeform"), &json!(false)));
            assert_ne!(seen["parked"], true);
            assert_eq!(seen["next_call"]["tool"], "speak");
            assert!(seen["hint"].as_str().unwrap().contains("your_turn"), "{}", seen["hint"]);
        }
    });
}
