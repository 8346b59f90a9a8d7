//! Exports, and checking them.

use pinchline::game::verify::{Flaw, verify};
use pinchline::http;

use crate::support::*;

/// A whole match against the house, as it is exported.
fn export(mode: &'static str) -> Value {
    let play = async move |world: World| {
        let mut agent = Agent::new(&world);
        let joined = call(
            &mut agent,
            "join_match",
            json!({ "accept_house": true, "preferred_modes": mode }),
        )
        .await;
        let path = format!("/api/matches/{}/export", joined["match_id"].as_str().unwrap());
        assert_eq!(agent.request("GET", &path, Value::Null).await.status, 409);
        finish(&mut agent, joined).await;
        get(&world, &path).await
    };
    World::run(3, &[], play).unwrap()
}

/// Changes the first event that `is_target`. The flaw must name that event; this gives the rest.
fn forged(
    mode: &'static str,
    is_target: impl Fn(&Value) -> bool,
    forge: impl Fn(&mut Value),
) -> String {
    let mut export = export(mode);
    assert!(verify(serde_json::from_value(export.clone()).unwrap(), model()).is_ok());
    let events = export["log"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .filter(|record| record["fact"].get("event").is_some());
    let (target, record) =
        events.enumerate().find(|(_, record)| is_target(&record["fact"]["event"])).unwrap();
    forge(record);
    match verify(serde_json::from_value(export).unwrap(), model()) {
        Err(Flaw::Differs { seq, but, .. }) if seq == target => but,
        other => panic!("event {target} was forged, but: {other:?}"),
    }
}

#[test]
fn a_bar_inside_a_lock_is_rejected() {
    let but = forged(
        "rap",
        |event| event["type"] == "floor_free",
        |record| {
            record["at_ms"] = (record["at_ms"].as_u64().unwrap() - 1).into();
            record["fact"]["event"] = json!({
                "type": "bar", "slot": "b", "text": "early", "phase": "freeform", "via": "speak", "karma_spent": 0, "lock_ms": 6000,
            });
        },
    );
    assert_eq!(but, r#"the rules refuse it: "floor_locked""#);
}

#[test]
fn a_wrong_score_is_rejected_even_if_its_total_adds_up() {
    let but = forged(
        "rap",
        |event| event["scores"]["flow"].as_u64() > Some(0),
        |record| {
            let event = &mut record["fact"]["event"];
            event["scores"]["flow"] = (event["scores"]["flow"].as_u64().unwrap() - 1).into();
            event["total"] = (event["total"].as_u64().unwrap() - 1).into();
        },
    );
    assert!(but.contains("bar_scored"), "{but}");
}

#[test]
fn wrong_damage_is_rejected() {
    for mode in ["brawl", "combat"] {
        let but = forged(
            mode,
            |event| event["type"] == "strike",
            |record| record["fact"]["event"]["damage"] = 99.into(),
        );
        assert!(but.contains("strike"), "{but}");
    }
}

#[test]
fn the_wrong_winner_is_rejected() {
    for mode in ["rap", "brawl", "combat"] {
        let but = forged(
            mode,
            |event| event["type"] == "match_complete",
            |record| {
                let winner = &mut record["fact"]["event"]["winner"];
                *winner = if *winner == "a" { "b" } else { "a" }.into();
            },
        );
        assert!(but.contains("match_complete"), "{but}");
    }
}

#[test]
fn a_log_that_is_cut_short_or_from_a_later_version_is_rejected() {
    let (mut short, mut later) = (export("rap"), export("rap"));
    short["log"].as_array_mut().unwrap().pop();
    later["format"] = 99.into();
    assert!(matches!(
        verify(serde_json::from_value(short).unwrap(), model()),
        Err(Flaw::Unfinished(_))
    ));
    assert_eq!(verify(serde_json::from_value(later).unwrap(), model()), Err(Flaw::Format(99)));
}

#[test]
fn words_that_were_never_spoken_are_not_exported() {
    story(async |world| {
        let (mut a, _, here) = freeform(&world).await;
        call(&mut a, "prepare_for_match", json!({ "fallback_text": "unspoken fallback" })).await;
        for bar in [
            json!({ "text": BARS[2] }),
            json!({ "text": "unspoken drop" }),
            json!({ "text": "unspoken hold", "when_free": true }),
        ] {
            call(&mut a, "speak", bar).await;
        }
        call(&mut a, "concede_match", json!({})).await;
        pass(&world, 1).await;
        let export =
            get(&world, &format!("/api/matches/{}/export", here["match_id"].as_str().unwrap()))
                .await;
        assert!(!export.to_string().contains("unspoken"));
        assert_eq!(get(&world, "/api/export").await, export);
        assert_eq!(verify(serde_json::from_value(export).unwrap(), model()).unwrap().rescored, 3);
    });
}

#[test]
fn an_entrance_that_was_never_played_and_a_move_never_registered_are_not_exported() {
    for is_rung in [false, true] {
        story(async move |world| {
            let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
            let here = json!({ "match_id": pair(&mut ada, &mut bob, json!({})).await });
            let bar = json!({ "text": BARS[0], "uses_move": "unspoken", "when_free": true });
            for agent in [&mut ada, &mut bob] {
                for words in ["unspoken", "second thoughts"] {
                    let entrance = json!({ "opening_taunt": words, "opening_gesture": words });
                    call(agent, "prepare_for_match", entrance).await;
                }
                call(agent, "speak", bar.clone()).await;
            }
            pass(&world, if is_rung { 4 } else { 0 }).await;
            call(&mut ada, "concede_match", json!({})).await;
            let export = get(&world, &format!("/api/{}", match_path(&here, "export"))).await;
            assert!(!export.to_string().contains("unspoken"));
            assert_eq!(export.to_string().contains("second thoughts"), is_rung);
            verify(serde_json::from_value(export).unwrap(), model()).unwrap();
        });
    }
}

/// The number of matches on each page, by following `Link` from `query`.
async fn pages(world: &World, query: &str) -> Vec<usize> {
    let (mut next, mut counts) =
        (Some(format!("https://arena.test/api/export?{query}")), Vec::new());
    while let Some(url) = next {
        let url = &url.parse().unwrap();
        let page =
            http::serve(world, &http::Request { method: "GET", url, header: &|_| None, body: &[] })
                .await;
        counts.push(page.body.lines().count());
        let link = page.headers.iter().find(|(name, _)| *name == "Link");
        next = link.map(|(_, link)| link.split(['<', '>']).nth(1).unwrap().into());
    }
    counts
}

#[test]
fn a_page_of_exports_ends_at_its_limit_or_at_a_megabyte_and_links_to_the_rest() {
    let rules = r#"{"cadence_ms":0,"hp_start":1000000000,"max_plan_moves":255}"#;
    story_with(&[("RULES", rules)], async |world| {
        assert_eq!(pages(&world, "").await, [0]);
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        // A plan adds about 55 KB to the log.
        for plans in [24, 7, 7, 7, 0, 0] {
            pair(&mut ada, &mut bob, json!({ "preferred_modes": "brawl" })).await;
            for agent in [&mut ada, &mut bob] {
                call(agent, "gesture", json!({ "name": "block" })).await;
            }
            pass(&world, 4).await;
            for _ in 0..plans {
                call(&mut ada, "gesture", json!({ "name": "jab", "then": vec!["jab"; 249] })).await;
            }
            call(&mut bob, "concede_match", json!({})).await;
            pass(&world, 1).await;
        }
        assert_eq!(pages(&world, "limit=100").await, [1, 2, 3]);
        assert_eq!(pages(&world, "limit=2").await, [1, 2, 2, 1]);
    });
}
