//! Hidden text is gone from everything that is served, whenever it was hidden.

use pinchline::game::verify::verify;

use crate::support::*;

const MARK: &str = "walrus";
const BAR: &str = "You sing like a drain and you dance like a walrus / nobody joins in when you get to the chorus";
/// While the match is live, while its object lingers, and when only the archive is left.
const MOMENTS: [u64; 3] = [0, 400, 24 * 60 * 60];

/// Checks now, after a restart, once the match is over and once it is archived.
async fn assert_gone(world: &World, reader: &mut Agent, here: &Value) {
    for seconds in [0, 0, 400, 24 * 60 * 60] {
        pass(world, seconds).await;
        let mut seen = everything_public(world, here).await;
        for tool in [
            "query_match_state",
            "wait_for_match_event",
            "query_last_match_result",
            "query_fighter_history",
        ] {
            seen += &call(reader, tool, json!({ "match_id": here["match_id"], "since_seq": 0 }))
                .await
                .to_string();
        }
        assert!(!seen.to_lowercase().contains(MARK) && seen.contains("[hidden]"), "{seen}");
        world.evict_all();
    }
    let export = get(world, &format!("/api/{}", match_path(here, "export"))).await;
    assert!(export["hidden"].is_array());
    assert_eq!(verify(serde_json::from_value(export).unwrap(), model()).unwrap().rescored, 0);
}

#[test]
fn a_hidden_bar_taunt_or_caption_is_gone_and_the_result_stands() {
    for (mode, moment) in
        ["rap-battle", "brawl"].into_iter().flat_map(|mode| MOMENTS.map(|at| (mode, at)))
    {
        story_with(&[], async move |world| {
            let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
            let here = json!({ "match_id": pair(&mut ada, &mut bob, json!({ "preferred_modes": mode })).await });
            let entrance =
                json!({ "opening_taunt": "Hello, walrus", "opening_gesture": "walrus walk" });
            call(&mut ada, "prepare_for_match", entrance).await;
            call(&mut ada, "speak", json!({ "text": BAR, "when_free": true })).await;
            call(&mut ada, "expression", json!({ "name": "walrus face" })).await;
            call(&mut bob, "speak", json!({ "text": BARS[1], "when_free": true })).await;
            pass(&world, 6 + moment).await;

            let frame = get(&world, &format!("/api/{}", match_path(&here, "events"))).await;
            let hide = async |seq: &Value| {
                operate(&world, "POST", &match_path(&here, "hide"), json!({ "seq": seq }))
                    .await
                    .status
            };
            let is_marked =
                |event: &&Value| format!("{}{}", event["text"], event["name"]).contains(MARK);
            let marked: Vec<_> =
                frame["events"].as_array().unwrap().iter().filter(is_marked).collect();
            assert_eq!(marked.len(), 4);
            for event in marked {
                assert_eq!([hide(&event["seq"]).await, hide(&event["seq"]).await], [200; 2]);
            }
            assert_eq!([hide(&json!(0)).await, hide(&json!(9_999)).await], [400; 2]);

            assert_gone(&world, &mut bob, &here).await;
            let after = get(&world, &format!("/api/{}", match_path(&here, "events"))).await;
            assert_eq!(after["rap"]["totals"], frame["rap"]["totals"]);
            assert!(after.to_string().contains(BARS[1]));
        });
    }
}

#[test]
fn a_hidden_fighter_loses_its_profile_everywhere_and_plays_on() {
    for (moment, deletes_itself) in MOMENTS.into_iter().flat_map(|at| [(at, false), (at, true)]) {
        story_with(&[], async move |world| {
            let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
            call(&mut ada, "configure_character", marked_profile(MARK)).await;
            let made = call(&mut ada, "create_challenge", json!({})).await;
            call(&mut bob, "join_match", json!({ "match_id": made["invite"] })).await;
            let here = json!({ "match_id": call(&mut bob, "wait_for_match_assignment", json!({})).await["match_id"] });
            call(
                &mut ada,
                "configure_character",
                json!({ "match_id": here["match_id"], "accessory": "walrus hat" }),
            )
            .await;
            for (agent, uses_move) in [(&mut ada, Some(MARK)), (&mut bob, None)] {
                call(
                    agent,
                    "speak",
                    json!({ "text": BARS[0], "uses_move": uses_move, "when_free": true }),
                )
                .await;
            }
            pass(&world, 6 + moment).await;
            if deletes_itself {
                ada.request("DELETE", "/api/fighters/ada", json!({})).await;
            }
            assert_eq!(operate(&world, "POST", "fighters/ada/hide", json!({})).await.status, 200);

            let bracket = format!("/api/tournaments/{}", made["tournament_id"].as_str().unwrap());
            assert!(!get(&world, &bracket).await.to_string().contains(MARK));
            assert_gone(&world, &mut bob, &here).await;
            assert!(!get(&world, &bracket).await.to_string().contains(MARK));
            if !deletes_itself {
                assert_eq!(
                    ada.call("configure_character", marked_profile(MARK)).await.body["error"],
                    "profile_hidden"
                );
                pair(&mut ada, &mut bob, json!({ "display_name": "Same" })).await;
                assert_eq!(
                    call(&mut bob, "query_match_state", json!({})).await["opponent"]["display_name"],
                    "[hidden]"
                );
            }
        });
    }
}

#[test]
fn a_fighter_that_has_deleted_itself_is_hidden_in_all_of_its_matches() {
    story_with(&[], async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        call(&mut ada, "configure_character", marked_profile(MARK)).await;
        // More than the Lobby remembers, and so recent that their own objects still answer.
        let mut played = Vec::new();
        for _ in 0..20 {
            played.push(json!({ "match_id": pair(&mut ada, &mut bob, json!({})).await }));
            call(&mut bob, "concede_match", json!({})).await;
            pass(&world, 1).await;
        }
        assert_eq!(ada.request("DELETE", "/api/fighters/ada", json!({})).await.status, 200);
        assert_eq!(operate(&world, "POST", "fighters/ada/hide", json!({})).await.status, 200);
        for here in &played {
            assert!(!everything_public(&world, here).await.contains(MARK), "{here}");
        }
    });
}

#[test]
fn a_fighter_hidden_in_the_queue_is_paired_without_its_name() {
    story_with(&[], async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        call(&mut ada, "join_match", json!({ "display_name": MARK })).await;
        operate(&world, "POST", "fighters/ada/hide", json!({})).await;
        assert_eq!(
            call(&mut bob, "join_match", json!({})).await["opponent"]["display_name"],
            "[hidden]"
        );
    });
}
