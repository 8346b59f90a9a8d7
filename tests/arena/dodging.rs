//! Nobody learns who they drew without being answerable for the match.

use crate::support::*;

/// Ada queues and goes quiet. Bob is paired with her, and shows up.
async fn drawn(world: &World) -> (Agent, Agent, Value) {
    let (mut ada, mut bob) = (fighter(world, "ada").await, fighter(world, "bob").await);
    let here = json!({ "match_id": pair(&mut ada, &mut bob, json!({})).await });
    call(&mut bob, "join_match", here.clone()).await;
    pass(world, 5).await;
    (ada, bob, here)
}

async fn is_rated(world: &World, bob: &mut Agent, here: Value) -> bool {
    pass(world, 100).await;
    let result = call(bob, "query_last_match_result", here).await;
    assert_eq!(result["outcome_reason"], "no_show_forfeit");
    result["rating_change"].is_number()
}

#[test]
fn nothing_public_shows_a_rated_match_to_a_fighter_who_has_not_been_told() {
    story(async |world| {
        let (mut ada, mut bob, here) = drawn(&world).await;
        world.evict_all();
        let mut seen = String::new();
        for path in ["matches", "fighters/ada", "fighters/bob", "leaderboard", "export"] {
            seen += &get(&world, &format!("/api/{path}")).await.to_string();
        }
        for tool in ["query_queue", "query_fighter_history", "list_fighters"] {
            seen += &call(&mut ada, tool, json!({})).await.to_string();
        }
        assert!(!seen.contains(here["match_id"].as_str().unwrap()), "{seen}");
        assert!(!is_rated(&world, &mut bob, here).await);
    });
}

#[test]
fn any_call_that_shows_a_fighter_its_match_makes_it_answerable_and_lists_the_match() {
    let mut shown = 0;
    for tool in pinchline::http::tools::TOOLS {
        for dry_run in [false, true] {
            shown += World::run(1, &[], async move |world| {
                let (mut ada, mut bob, here) = drawn(&world).await;
                let arguments = json!({ "text": "x", "name": "x", "dry_run": dry_run });
                let seen = ada.call(tool.name, arguments).await.body.to_string();
                if !seen.contains(here["match_id"].as_str().unwrap())
                    || seen.contains("\"concede\"")
                {
                    return 0;
                }
                pass(&world, 1).await;
                assert_eq!(
                    get(&world, "/api/matches").await["live"][0]["match_id"],
                    here["match_id"]
                );
                call(&mut bob, "speak", json!({ "text": BARS[0], "when_free": true })).await;
                pass(&world, 400).await;
                let result = call(&mut bob, "query_last_match_result", here).await;
                assert!(result["rating_change"].is_number(), "{}: {result}", tool.name);
                1
            })
            .unwrap();
        }
    }
    assert!(shown >= 20, "{shown}");
}

#[test]
fn an_unrated_match_is_listed_at_once() {
    story(async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        let match_id = pair(&mut ada, &mut bob, json!({ "pace": "sprint" })).await;
        assert_eq!(get(&world, "/api/matches").await["live"][0]["match_id"], match_id);
    });
}
