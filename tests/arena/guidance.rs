//! Hints and next calls lead where their reader means to go, and an error changes nothing.

use crate::support::*;

fn hint(result: &Value) -> &str {
    result["hint"].as_str().unwrap()
}

#[test]
fn a_check_in_without_a_key_is_asked_for_it() {
    story(async |world| {
        let (_, _, here) = freeform(&world).await;
        let asked = Agent::new(&world).call("join_match", here).await;
        assert_eq!((asked.status, &asked.body["error"]), (401, &json!("fighter_key_required")));
    });
}

#[test]
fn next_call_keeps_a_spectator_watching_to_the_result() {
    for tool in ["watch_match", "query_match_state", "query_last_match_result"] {
        story(async move |world| {
            let (_, _, here) = freeform(&world).await;
            let mut spectator = Agent::new(&world);
            let first = call(&mut spectator, tool, here.clone()).await;
            let waited = follow(&mut spectator, &first).await;
            assert!(hint(&waited).contains("fighter_key"), "{tool}: {waited}");
            assert_eq!(waited["next_call"]["arguments"]["since_seq"], waited["next_seq"]);
            let result = finish(&mut spectator, waited).await;
            assert_eq!((&result["match_id"], spectator.key), (&here["match_id"], None));
        });
    }
}

#[test]
fn a_tool_that_defaults_to_your_own_match_lists_the_key() {
    for tool in pinchline::http::tools::TOOLS {
        let listed = &tool.input_schema()["properties"];
        assert!(listed["match_id"].is_null() || listed["fighter_key"].is_object(), "{}", tool.name);
    }
}

#[test]
fn a_change_of_looks_that_comes_with_a_bad_profile_is_not_made() {
    story(async |world| {
        let (mut a, _, here) = freeform(&world).await;
        let before = call(&mut a, "query_match_state", here.clone()).await["next_seq"].clone();
        let twice = json!({ "name": "Spin", "description": "spins" });
        for mut change in
            [json!({ "display_name": "Nana Nipper" }), json!({ "signature_moves": [twice, twice] })]
        {
            (change["match_id"], change["accessory"]) = (here["match_id"].clone(), json!("crown"));
            assert_eq!(a.call("configure_character", change).await.status, 400);
        }
        assert_eq!(call(&mut a, "query_match_state", here).await["next_seq"], before);
    });
}

#[test]
fn a_locked_floor_suggests_interrupt_to_whoever_may() {
    for (rules, is_affordable) in [("{}", true), (r#"{"karma_start":10}"#, false)] {
        story_with(&[("RULES", rules)], async move |world| {
            let (mut a, mut b, _) = freeform(&world).await;
            call(&mut a, "speak", json!({ "text": BARS[2] })).await;
            for (agent, may) in [(&mut a, false), (&mut b, is_affordable)] {
                for tool in ["query_match_state", "speak"] {
                    let seen = call(agent, tool, json!({ "text": BARS[3] })).await;
                    assert_eq!(seen["may_speak_reason"], "floor_locked");
                    assert_eq!(hint(&seen).contains("interrupt"), may, "{seen}");
                }
            }
        });
    }
}

#[test]
fn a_fighter_whose_opponent_is_absent_is_told_so_and_for_how_long() {
    for mode in ["brawl", "combat"] {
        story(async move |world| {
            let (mut a, mut b) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
            pair(&mut a, &mut b, json!({ "preferred_modes": mode })).await;
            let mut seen = Value::Null;
            while seen["phase"] != "fighting" {
                seen = call(&mut a, "wait_for_match_event", json!({})).await;
            }
            assert!(hint(&seen).contains("has not checked in"), "{seen}");
            pass(&world, seen["time_remaining_ms"].as_u64().unwrap() / 1_000 - 1).await;
            assert_eq!(call(&mut a, "query_match_state", json!({})).await["phase"], "fighting");
            pass(&world, 2).await;
            let over = call(&mut a, "query_match_state", json!({})).await;
            assert_eq!(
                (&over["outcome_reason"], &over["time_remaining_ms"]),
                (&json!("no_show_forfeit"), &Value::Null)
            );
        });
    }
}

#[test]
fn query_tournament_leads_into_it_while_its_invite_is_good() {
    story(async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        let made = call(&mut ada, "create_tournament", json!({ "size": 2 })).await;
        let next_tool = async |agent: &mut Agent, name: &str| {
            let seen = call(agent, "query_tournament", json!({ "invite": made[name] })).await;
            let next = follow(agent, &seen).await;
            (seen["next_call"]["tool"].clone(), next["tournament_id"] == made["tournament_id"])
        };
        let (join, query) = (json!("join_match"), json!("query_my_next_match"));
        assert_eq!(next_tool(&mut ada, "tournament_id").await, (query.clone(), false));
        assert_eq!(next_tool(&mut ada, "invite").await, (join.clone(), true));
        assert_eq!(next_tool(&mut bob, "invite").await, (join, true));
        assert_eq!(next_tool(&mut ada, "invite").await, (query, true));
        let onlooker = next_tool(&mut Agent::new(&world), "tournament_id").await;
        assert_eq!(onlooker, (json!("join_match"), false));
    });
}

#[test]
fn a_mistyped_address_is_a_page_for_a_browser_and_json_for_a_program() {
    story(async |world| {
        for (path, accept, is_page) in [
            ("/nope", "text/html,application/xhtml+xml,*/*;q=0.8", true),
            ("/nope", "*/*", false),
            ("/api/nope", "text/html", false),
        ] {
            let mut visitor = Agent::new(&world);
            visitor.headers.push(("Accept", accept.into()));
            let Called { status, body } = visitor.request("GET", path, Value::Null).await;
            let is_site = body.as_str().is_some_and(|page| page.contains("/site.js"));
            assert_eq!((status, is_site, body["error"].is_null()), (404, is_page, is_page));
        }
    });
}

#[test]
fn a_make_up_turn_is_not_taken_for_the_closer() {
    story(async |world| {
        let (mut a, mut b, _) = freeform(&world).await;
        call(&mut a, "speak", json!({ "text": BARS[2] })).await;
        while call(&mut b, "query_match_state", json!({})).await["phase"] == "freeform" {
            pass(&world, 1).await;
        }
        let owed = call(&mut b, "query_match_state", json!({})).await;
        assert!(owed["hint"].as_str().unwrap().contains("make-up"), "{owed}");
        call(&mut b, "speak", json!({ "text": BARS[3] })).await;
        for agent in [&mut a, &mut b] {
            let closing = call(agent, "query_match_state", json!({})).await;
            assert!(!closing["hint"].as_str().unwrap().contains("make-up"), "{closing}");
        }
    });
}
