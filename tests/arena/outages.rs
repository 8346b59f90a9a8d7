//! Time that the arena is away for counts against nobody.

use pinchline::game::Millis;
use pinchline::platform::Platform;
use pinchline::sim::Outage;

use crate::support::*;

const KINDS: [Outage; 2] = [Outage::Stopped, Outage::DiskFull];

/// Two fighters just after the bell, in slot order.
async fn at_the_bell(world: &World, options: Value) -> (Agent, Agent, Value) {
    let (mut a, mut b) = (fighter(world, "ada").await, fighter(world, "bob").await);
    let here = json!({ "match_id": pair(&mut a, &mut b, options).await });
    if call(&mut b, "expression", json!({ "name": "hi" })).await["your_slot"] == "a" {
        std::mem::swap(&mut a, &mut b);
    }
    for agent in [&mut a, &mut b] {
        call(agent, "expression", json!({ "name": "hi" })).await;
    }
    call(&mut a, "wait_for_match_event", json!({ "timeout_ms": 20_000 })).await;
    (a, b, here)
}

async fn time_left(agent: &mut Agent, here: &Value) -> i64 {
    let state = call(agent, "query_match_state", here.clone()).await;
    state["time_remaining_ms"].as_i64().unwrap_or_else(|| panic!("{state}"))
}

async fn pauses(world: &World, here: &Value) -> usize {
    let log = get(world, &format!("/api/{}", match_path(here, "events"))).await;
    log["events"].as_array().unwrap().iter().filter(|event| event["type"] == "paused").count()
}

#[test]
fn an_outage_of_any_length_moves_a_clock_by_at_most_5_s_or_a_twentieth() {
    let modes = [("rap", 90), ("brawl", 90), ("combat", 15)];
    for ((mode, clock), kind) in modes.into_iter().flat_map(|mode| KINDS.map(|kind| (mode, kind))) {
        for (pace, scale) in [("live", 1), ("relaxed", 4)] {
            for (quiet_ms, away_s) in
                [(0, 3), (3_900, 6), (1_000, 76), (4_100, 88), (7_000, 86_400)]
            {
                story(async move |world| {
                    let options = json!({ "preferred_modes": mode, "pace": pace });
                    let (mut a, _, here) = at_the_bell(&world, options).await;
                    world.sleep(Millis(quiet_ms)).await;
                    let before = time_left(&mut a, &here).await;
                    world.suffer(kind, Millis::seconds(away_s)).await;
                    let moved = before - time_left(&mut a, &here).await;
                    let most = (clock * scale * 1_000 / 20).max(5_000);
                    assert!(moved.abs() <= most, "{mode} {pace} {kind:?} {away_s} s: {moved} ms");
                });
            }
        }
    }
}

#[test]
fn a_quiet_spell_or_a_restart_is_no_outage() {
    story(async |world| {
        let (mut a, _, here) = at_the_bell(&world, json!({})).await;
        for _ in 0..8 {
            pass(&world, 10).await;
            world.evict_all();
        }
        assert_eq!(time_left(&mut a, &here).await / 1_000, 9);
        assert_eq!(pauses(&world, &here).await, 0);
    });
}

#[test]
fn every_outage_is_given_back_until_the_hundredth_and_then_there_is_no_contest() {
    story(async |world| {
        let (mut a, _, here) = at_the_bell(&world, json!({})).await;
        for _ in 0..100 {
            world.suffer(Outage::Stopped, Millis::seconds(60)).await;
            assert!(time_left(&mut a, &here).await > 89_000);
        }
        world.suffer(Outage::Stopped, Millis::seconds(60)).await;
        let result = call(&mut a, "query_last_match_result", here.clone()).await;
        assert_eq!(result["outcome_reason"], "no_contest");
        let export = get(&world, &format!("/api/{}", match_path(&here, "export"))).await;
        pinchline::game::verify::verify(serde_json::from_value(export).unwrap(), model()).unwrap();
    });
}

#[test]
fn the_lobby_s_time_stops_too() {
    for (kind, minutes) in KINDS.into_iter().zip([11, 180]) {
        story(async move |world| {
            let mut agents = Vec::new();
            for name in ["entrant", "challenger", "queuer"] {
                agents.push(fighter(&world, name).await);
            }
            let invite =
                call(&mut agents[0], "create_tournament", json!({})).await["invite"].clone();
            call(&mut agents[0], "join_match", json!({ "match_id": invite })).await;
            call(&mut agents[1], "create_challenge", json!({})).await;
            call(&mut agents[2], "join_match", json!({})).await;
            pass(&world, 9 * 60).await;
            world.suffer(kind, Millis::seconds(minutes * 60)).await;
            pass(&world, 30).await;
            for agent in &mut agents {
                let status = call(agent, "query_my_next_match", json!({})).await;
                assert_eq!(status["queue_state"], "queued", "{status}");
                assert!(status["waited_ms"].as_u64() < Some(600_000));
            }
            let bracket =
                call(&mut agents[0], "query_tournament", json!({ "invite": invite })).await;
            assert_eq!(bracket["status"], "open");
            pass(&world, 11 * 60).await;
            assert_eq!(
                call(&mut agents[2], "query_my_next_match", json!({})).await["ticket_lapsed"],
                true
            );
        });
    }
}
