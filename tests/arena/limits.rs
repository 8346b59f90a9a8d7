//! Each limit stops a flood, says its true wait, and leaves honest play alone.

use futures::future::join_all;
use pinchline::game::{MatchId, Millis};
use pinchline::identity::Session;
use pinchline::platform::Platform;

use crate::support::*;

/// How many calls pass before one is refused. That one must write nothing, and its wait be true.
async fn allowed(world: &World, mut send: impl AsyncFnMut(usize) -> Called) -> usize {
    for n in 0..1_000 {
        let called = send(n).await;
        if called.status == 429 {
            let before = (world.stored(), database(world));
            let wait = Millis(send(n).await.body["retry_after_ms"].as_u64().unwrap());
            assert_eq!((world.stored(), database(world)), before);
            world.sleep(wait - Millis(50)).await;
            assert!(wait <= Millis(50) || send(n).await.status == 429);
            world.sleep(Millis(50)).await;
            assert_eq!(send(n).await.body["ok"], true);
            return n;
        }
        assert_eq!(called.body["ok"], true, "{called:?}");
    }
    panic!("no limit");
}

/// A tool call in the legacy MCP session with this number.
async fn in_session(agent: &mut Agent, session: u64, tool: &str) -> Value {
    agent.headers = vec![("Mcp-Session-Id", Session::new_id(Millis(session), [7; 32]))];
    let message =
        json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": tool } });
    agent.request("POST", "/mcp", message).await.body["result"].take()
}

#[test]
fn new_fighters_are_limited_by_address_and_by_ipv6_network() {
    story(async |world| {
        let make = async |address: String| {
            let mut agent = Agent::new(&world);
            agent.headers.push(("CF-Connecting-IP", address));
            agent.call("configure_character", json!({})).await
        };
        let in_network = async |n| {
            if n == 200 {
                assert_eq!(make("2001:db8:0:2::1".into()).await.status, 200);
            }
            make(format!("2001:db8:0:1:{n:x}::1")).await
        };
        for n in 0..=200 {
            assert_eq!(in_network(n).await.status, if n < 200 { 200 } else { 429 });
        }
        assert_eq!(
            allowed(&world, async |n| make(["192.0.2.1", "::ffff:192.0.2.1"][n % 2].into()).await)
                .await,
            200
        );
    });
}

#[test]
fn profile_changes_new_keys_challenges_and_joins_are_limited_for_each_fighter() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        let restyle = async |n| {
            ada.call("configure_character", json!({ "rap_style": format!("style {n}") })).await
        };
        assert_eq!(allowed(&world, restyle).await, 120);
        assert_eq!(
            allowed(&world, async |_| ada
                .request("POST", "/api/fighters/ada/key", json!({}))
                .await)
            .await,
            20
        );
        assert_eq!(allowed(&world, async |_| ada.call("join_match", json!({})).await).await, 100);
        let challenge = async |n| {
            pass(&world, u64::from(n < 120) * 2).await;
            ada.call("create_challenge", json!({})).await
        };
        assert_eq!(allowed(&world, challenge).await, 120);
    });
}

#[test]
fn an_unchanged_profile_or_session_writes_nothing_and_new_sessions_are_limited() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        for session in 0..300 {
            in_session(&mut ada, session, "configure_character").await;
        }
        let before = database(&world);
        for session in [299, 300, 301] {
            assert_ne!(in_session(&mut ada, session, "configure_character").await["isError"], true);
        }
        assert_eq!(
            (database(&world), world.inspect("SELECT * FROM sessions").unwrap().len()),
            (before, 8)
        );
        assert_ne!(
            in_session(&mut Agent::new(&world), 299, "list_fighters").await["isError"],
            true
        );
    });
}

#[test]
fn a_fighter_has_at_most_three_unfinished_tournaments() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        for reason in [None, None, None, Some("too_many_tournaments")] {
            assert_eq!(
                call(&mut ada, "create_tournament", json!({})).await["reason"].as_str(),
                reason
            );
        }
    });
}

#[test]
fn throwaway_fighters_cannot_take_every_place_for_a_tournament() {
    for start in ["host", "full"] {
        story(async move |world| {
            let opens = async |address: usize| {
                let mut agent = Agent::new(&world);
                agent.headers.push(("CF-Connecting-IP", format!("192.0.2.{address}")));
                call(&mut agent, "configure_character", json!({})).await;
                call(&mut agent, "create_tournament", json!({ "start": start })).await["ok"] == true
            };
            for n in 0..=50 {
                assert_eq!(opens(0).await, n < 50);
            }
            world.evict_all();
            for address in 1..=51 {
                assert_eq!([opens(address).await, opens(address).await], [address <= 50, false]);
            }
            let mut person = crate::accounts::browser(&world, "host", "sign_up").await.0;
            assert_eq!(person.request("POST", "/api/hosted", json!({})).await.body["ok"], true);
        });
    }
}

#[test]
fn exhibitions_are_one_at_a_time_and_limited_even_across_restarts() {
    story_with(&[], async |world| {
        let start =
            async || Agent::new(&world).request("POST", "/api/exhibitions", json!({})).await;
        let started = async |_| {
            world.evict_all();
            let called = start().await;
            if called.status == 200 {
                assert_eq!(start().await.body["match_id"], called.body["match_id"]);
                operate(&world, "POST", &match_path(&called.body, "abort"), json!({})).await;
                pass(&world, 1).await;
            }
            called
        };
        assert_eq!(allowed(&world, started).await, 20);
    });
}

#[test]
fn the_queue_and_the_live_matches_are_capped_with_rate_limits_off() {
    story_with(
        &[("RATE_LIMITS", "off"), ("MAX_QUEUE", "2"), ("MAX_LIVE_MATCHES", "1")],
        async |world| {
            for state in ["queued", "waiting", "queued", "queued", "queue_full"] {
                let joined = call(&mut Agent::new(&world), "join_match", json!({})).await;
                assert_eq!(joined.get("reason").unwrap_or(&joined["queue_state"]), state);
            }
            assert_eq!(
                Agent::new(&world).request("POST", "/api/exhibitions", json!({})).await.body["reason"],
                "arena_full"
            );
        },
    );
}

#[test]
fn one_wait_too_many_sends_the_oldest_home_as_a_timeout() {
    story(async |world| {
        let sent_home = async |agent: &Agent, count, tool: &str, arguments: Value| {
            let started = world.now();
            let waits = (0..count).map(async |_| {
                let result = call(&mut agent.clone(), tool, arguments.clone()).await;
                assert_eq!(result["timed_out"], true);
                world.now() - started < Millis(500)
            });
            join_all(waits).await.into_iter().filter(|&early| early).count()
        };
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        call(&mut ada, "join_match", json!({})).await;
        assert_eq!(
            sent_home(&ada, 7, "wait_for_match_assignment", json!({ "timeout_ms": 1_000 })).await,
            3
        );
        let wait =
            json!({ "match_id": pair(&mut ada, &mut bob, json!({})).await, "timeout_ms": 1_000 });
        call(&mut ada, "prepare_for_match", json!({})).await;
        assert_eq!(sent_home(&ada, 7, "wait_for_match_event", wait.clone()).await, 3);
        assert_eq!(sent_home(&Agent::new(&world), 205, "wait_for_match_event", wait).await, 5);
    });
}

#[test]
fn free_actions_are_capped_in_every_mode_and_a_legal_bar_or_strike_still_lands() {
    let caption = ("expression", json!({ "name": "ha" }));
    let floods = [
        ("rap-battle", caption.clone()),
        ("rap-battle", ("gesture", json!({ "name": "nod" }))),
        ("rap-battle", ("interrupt", json!({ "text": "out of turn" }))),
        (
            "rap-battle",
            (
                "prepare_for_match",
                json!({ "opening_taunt": "🦀".repeat(400), "opening_gesture": "🦀".repeat(140), "fallback_text": "🦀".repeat(400) }),
            ),
        ),
        ("brawl", caption.clone()),
        ("brawl", ("speak", json!({ "text": "a taunt" }))),
        ("brawl", ("gesture", json!({ "name": "block" }))),
        ("brawl", ("gesture", json!({ "name": "taunt" }))),
        ("brawl", ("gesture", json!({ "name": "dodge", "then": ["block"] }))),
        ("combat", caption),
        ("combat", ("speak", json!({ "text": "a taunt" }))),
    ];
    for (limits, (mode, (tool, arguments))) in
        ["on", "off"].into_iter().flat_map(|on| floods.clone().map(|flood| (on, flood)))
    {
        story_with(&[("RATE_LIMITS", limits)], async move |world| {
            let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
            let here = json!({ "match_id": pair(&mut ada, &mut bob, json!({ "preferred_modes": mode })).await });
            if call(&mut bob, "expression", json!({ "name": "here" })).await["your_slot"] == "a" {
                std::mem::swap(&mut ada, &mut bob);
            }
            for agent in [&mut ada, &mut bob] {
                call(agent, "expression", json!({ "name": "ready" })).await;
            }
            pass(&world, 4).await;
            let rows = || world.stored().remove(here["match_id"].as_str().unwrap()).unwrap();
            for _ in 0..400 {
                ada.call(tool, arguments.clone()).await;
            }
            let (count, bytes) =
                (rows().len(), rows().iter().map(|(_, row)| row.len()).sum::<usize>());
            assert!(
                count < if limits == "on" { 70 } else { 320 } && bytes < 600_000,
                "{mode} {tool}: {count} rows, {bytes} bytes"
            );
            if limits == "off" {
                world.evict_all();
                ada.call(tool, arguments).await;
                assert_eq!(rows().len(), count, "the cap outlives a restart");
            }
            let tool = if mode == "rap-battle" { "speak" } else { "gesture" };
            let played = call(&mut ada, tool, json!({ "text": BARS[0], "name": "jab" })).await;
            assert_eq!(played["ok"], true, "{played}");
        });
    }
}

#[test]
fn floods_of_made_up_matches_keys_and_sessions_store_nothing() {
    story(async |world| {
        let empty = database(&world);
        for n in 0..20 {
            let (mut stranger, made_up) =
                (Agent::new(&world), json!({ "match_id": MatchId::from_bits(n) }));
            for rest in ["", "events", "export"] {
                assert_eq!(
                    stranger
                        .request("GET", &format!("/api/{}", match_path(&made_up, rest)), json!({}))
                        .await
                        .status,
                    404
                );
            }
            for tool in
                ["query_my_next_match", "wait_for_match_assignment", "leave_queue", "concede_match"]
            {
                assert_eq!(in_session(&mut stranger, n, tool).await["isError"], true);
            }
            stranger.request("DELETE", "/mcp", json!({})).await;
            assert_eq!(
                stranger.call("join_match", json!({ "match_id": format!("inv_{n}") })).await.status,
                404
            );
            stranger.key = Some(format!("plk_{n:064}"));
            for tool in pinchline::http::tools::TOOLS {
                stranger.call(tool.name, json!({ "text": "hi", "name": "hi" })).await;
                stranger.call(tool.name, made_up.clone()).await;
            }
        }
        assert_eq!(
            (world.usage().object_rows_written, database(&world), world.logged()),
            (0, empty, vec![])
        );
    });
}
