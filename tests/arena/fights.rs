//! Brawl and combat through the tools.

use futures::join;
use pinchline::game::Millis;

use crate::support::*;

/// Two fighters just after the bell.
async fn fighting(world: &World, mode: &str) -> (Agent, Agent) {
    let (mut a, mut b) = (fighter(world, "ada").await, fighter(world, "bob").await);
    pair(&mut a, &mut b, json!({ "preferred_modes": mode })).await;
    let until_the_bell = async |agent: &mut Agent| {
        while call(agent, "wait_for_match_event", json!({})).await["phase"] == "waiting" {}
    };
    join!(until_the_bell(&mut a), until_the_bell(&mut b));
    (a, b)
}

/// Follows `next_call` alone, and is never refused but by the fight's end. Gives the whole log too.
async fn follower(world: &World, latency_ms: u64, options: Value) -> (Value, Vec<Value>) {
    let mut agent = Agent::new(world);
    agent.latency = Millis(latency_ms);
    let mut result = call(&mut agent, "join_match", options).await;
    while result.get("transcript").is_none() {
        result = follow(&mut agent, &result).await;
        let is_over = result["phase"] == "verdict" || result["phase"] == "complete";
        assert!(result["ok"] == true || is_over, "{result}");
    }
    let path = format!("/api/matches/{}/events", result["match_id"].as_str().unwrap());
    (result, get(world, &path).await["events"].as_array().unwrap().clone())
}

#[test]
fn next_call_has_a_slow_brawler_strike_at_the_bell_and_at_every_cadence() {
    for (seed, latency_ms) in [50, 3_000, 8_000, 10_000, 13_000].into_iter().enumerate() {
        let options = json!({ "preferred_modes": "brawl", "opponent": "null-pincer" });
        let played = World::run(seed as u64, &[], async move |world| {
            follower(&world, latency_ms, options).await
        });
        let (result, events) = played.unwrap();
        let at = |event: &Value| event["at_ms"].as_u64().unwrap();
        let start = at(events.iter().find(|event| event["type"] == "fight_started").unwrap());
        let own = events
            .iter()
            .filter(|event| event["type"] == "strike" && event["slot"] == result["your_slot"]);
        let times: Vec<_> = own.map(|event| at(event) - start).collect();
        assert!(times.len() > 5, "{latency_ms}: {times:?}");
        assert_eq!(times, Vec::from_iter((0..).step_by(4_000).take(times.len())), "{latency_ms}");
    }
}

#[test]
fn next_call_has_both_sides_of_a_combat_move_in_every_round() {
    for (seed, latency_ms) in [50, 7_000, 12_000].into_iter().enumerate() {
        let played = World::run(seed as u64, &[], async move |world| {
            let options = json!({ "preferred_modes": "combat" });
            join!(follower(&world, latency_ms, options.clone()), follower(&world, 500, options)).0
        });
        let (_, events) = played.unwrap();
        let rounds: Vec<_> = events.iter().filter(|event| event["type"] == "round_over").collect();
        assert!(
            rounds.len() >= 4 && rounds.iter().all(|round| round["missed"] == json!([])),
            "{rounds:?}"
        );
    }
}

#[test]
fn a_plan_is_read_however_it_is_typed() {
    story(async |world| {
        let (mut a, _) = fighting(&world, "brawl").await;
        let loose = json!({ "move": "Claw Smash", "then": "Hook | KICK, hurricane-kick", "predictOpponent": "Jab" });
        let ack = call(&mut a, "gesture", loose).await;
        assert_eq!((&ack["move"], &ack["damage"]), (&json!("claw_smash"), &json!(30)));
        assert_eq!(
            (&ack["plan"], &ack["predictions"]),
            (&json!(["hook|kick", "hurricane_kick"]), &json!(["jab"]))
        );
    });
}

#[test]
fn an_unknown_move_is_answered_with_the_moves_that_there_are() {
    story(async |world| {
        let (mut a, _) = fighting(&world, "brawl").await;
        for arguments in
            [json!({ "name": "uppercut" }), json!({ "name": "uppercut", "then": ["jab"] })]
        {
            let refusal = call(&mut a, "gesture", arguments).await;
            assert_eq!(refusal["reason"], "unknown_move");
            assert!(
                refusal["hint"].as_str().unwrap().contains("jab, hook, kick, claw_smash, retreat")
            );
        }
        for (field, names) in
            [("then", "hurricane_kick, claw_smash, advance"), ("predict_opponent", "jab, hook")]
        {
            let error =
                a.call("gesture", json!({ "name": "jab", field: ["jab", "uppercut"] })).await;
            let hint = error.body["hint"].as_str().unwrap();
            assert!(
                error.status == 400
                    && hint.contains(&format!("`{field}[1]`"))
                    && hint.contains(names),
                "{hint}"
            );
        }
        assert_eq!(call(&mut a, "query_match_state", json!({})).await["hp"]["opponent"], 100);
    });
}

#[test]
fn spent_free_actions_never_cost_a_strike_or_a_first_plan() {
    story(async |world| {
        let (mut a, _) = fighting(&world, "brawl").await;
        while call(&mut a, "gesture", json!({ "name": "block" })).await["ok"] == true {}
        let plan = json!({ "name": "jab", "then": [] });
        assert_eq!(call(&mut a, "gesture", plan.clone()).await["status"], "resolved");
        assert_eq!(call(&mut a, "gesture", plan.clone()).await["status"], "queued");
        assert_eq!(call(&mut a, "gesture", plan).await["reason"], "rate_limited");
    });
}

#[test]
fn a_committed_move_changes_nothing_in_the_opponents_results() {
    story(async |world| {
        let (mut a, mut b) = fighting(&world, "combat").await;
        let mut look = async || {
            let dry = json!({ "name": "kick", "dry_run": true });
            let mut seen =
                [("query_match_state", json!({})), ("gesture", dry), ("watch_match", json!({}))]
                    .to_vec();
            for (tool, result) in &mut seen {
                *result = call(&mut b, tool, result.clone()).await;
                (result["time_remaining_ms"], result["now_ms"]) = (Value::Null, Value::Null);
            }
            seen
        };
        let before = look().await;
        let ack = call(
            &mut a,
            "gesture",
            json!({ "name": "dodge", "predict_opponent": "kick", "then": "jab" }),
        )
        .await;
        assert!(ack["status"] == "committed" && ack["warning"].as_str().unwrap().contains("then"));
        assert_eq!(look().await, before);
    });
}
