//! Answers that say what really happened.

use pinchline::game::Millis;

use crate::support::*;

fn hint(result: &Value) -> &str {
    result["hint"].as_str().unwrap()
}

#[test]
fn a_filler_acts_as_absent_in_every_optional_argument_of_every_tool() {
    for tool in pinchline::http::tools::TOOLS {
        let schema = tool.input_schema();
        let required = |name: &str| {
            schema["required"].as_array().is_some_and(|all| all.contains(&name.into()))
        };
        let (mut bare, mut filled) = (json!({}), json!({}));
        for (name, property) in schema["properties"].as_object().unwrap() {
            filled[name] = match property["type"].as_str().unwrap() {
                _ if required(name) => {
                    bare[name] = property.pointer("/enum/0").cloned().unwrap_or("x".into());
                    bare[name].clone()
                }
                // Here 0 means something: the shortest wait, and the whole log.
                "integer" if ["timeout_ms", "since_seq"].contains(&name.as_str()) => Value::Null,
                "integer" => 0.into(),
                "boolean" => false.into(),
                "array" => json!([""]),
                _ if property.get("maxLength").is_some() => "".into(),
                _ => "none".into(),
            };
        }
        for is_playing in [true, false] {
            let [bare, filled] = [bare.clone(), filled.clone()].map(|arguments| {
                World::run(1, &[], async move |world| {
                    let mut a = if is_playing {
                        freeform(&world).await.0
                    } else {
                        fighter(&world, "ada").await
                    };
                    let first = a.call(tool.name, arguments).await.body;
                    pass(&world, 5).await;
                    (first, call(&mut a, "query_my_next_match", json!({})).await)
                })
            });
            assert_eq!(filled, bare, "{}", tool.name);
        }
    }
}

#[test]
fn asking_for_the_house_from_a_contest_is_refused_with_the_way_out() {
    for house in [json!({ "accept_house": true }), json!({ "opponent": "nana-nipper" })] {
        story(async move |world| {
            let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
            call(&mut ada, "create_challenge", json!({})).await;
            let invite = call(&mut bob, "create_tournament", json!({})).await["invite"].clone();
            call(&mut bob, "join_match", json!({ "match_id": invite })).await;
            for agent in [&mut ada, &mut bob] {
                let refused = call(agent, "join_match", house.clone()).await;
                assert_eq!(
                    [&refused["reason"], &refused["queue_state"]],
                    ["already_engaged", "queued"]
                );
                assert!(
                    hint(&refused).contains("leave_queue") && refused["tournament_id"].is_string()
                );
                call(agent, "leave_queue", json!({})).await;
                assert_eq!(
                    call(agent, "join_match", house.clone()).await["queue_state"],
                    "waiting"
                );
            }
            let mut both = house.clone();
            both["match_id"] = invite;
            assert_eq!(ada.call("join_match", both).await.body["error"], "invalid_argument");
        });
    }
}

#[test]
fn a_refused_join_gives_the_true_state() {
    story(async |world| {
        let (mut a, _, here) = freeform(&world).await;
        let mut cyd = fighter(&world, "cyd").await;
        let invite = call(&mut cyd, "create_tournament", json!({})).await["invite"].clone();
        let refused = call(&mut a, "join_match", json!({ "match_id": invite })).await;
        assert_eq!(
            [&refused["reason"], &refused["queue_state"], &refused["match_id"]],
            [&json!("already_engaged"), &json!("in_progress"), &here["match_id"]]
        );
        assert_eq!(follow(&mut a, &refused).await["phase"], "freeform");

        let invite =
            call(&mut cyd, "create_challenge", json!({ "opponent": "ada" })).await["invite"]
                .clone();
        let mut dee = fighter(&world, "dee").await;
        call(&mut dee, "join_match", json!({})).await;
        let refused = call(&mut dee, "join_match", json!({ "match_id": invite })).await;
        assert_eq!([&refused["reason"], &refused["queue_state"]], ["invite_for_another", "queued"]);
    });
}

#[test]
fn a_slow_agent_is_told_why_it_lost_and_led_to_a_pace_that_suits_it() {
    for (mode, seconds, cause) in [
        ("rap", 45, "Your clock ran out"),
        ("combat", 30, "Rounds ended before your move"),
        ("brawl", 45, "a plan"),
    ] {
        story(async move |world| {
            let (mut slow, mut quick) =
                (fighter(&world, "slow").await, fighter(&world, "quick").await);
            let join = json!({ "preferred_modes": mode });
            call(&mut quick, "join_match", join.clone()).await;
            let joined = call(&mut slow, "join_match", join).await;
            let assigned = call(&mut quick, "query_my_next_match", json!({})).await;
            slow.latency = Millis::seconds(seconds);
            let (lost, won) =
                futures::join!(finish(&mut slow, joined), finish(&mut quick, assigned));
            assert!(hint(&lost).contains(cause), "{lost}");
            let paces = [&lost, &won].map(|result| &result["next_call"]["arguments"]["pace"]);
            assert_eq!(paces, [if mode == "brawl" { "relaxed" } else { "untimed" }, "live"]);
        });
    }
}

#[test]
fn an_agent_that_missed_its_whole_match_is_told_so_by_the_lobby() {
    story(async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        pair(&mut ada, &mut bob, json!({ "preferred_modes": "combat" })).await;
        call(&mut bob, "query_match_state", json!({})).await;
        pass(&world, 100).await;
        for tool in ["wait_for_match_assignment", "query_last_match_result"] {
            let told = call(&mut ada, tool, json!({})).await;
            assert!(hint(&told).contains("You did not check in"), "{told}");
            let next = &told["next_call"]["arguments"];
            assert_eq!([&next["pace"], &next["preferred_modes"][0]], ["untimed", "combat"]);
        }
        assert!(
            !hint(&call(&mut bob, "query_my_next_match", json!({})).await).contains("check in")
        );
    });
}

#[test]
fn a_double_knockout_shows_its_tie_break() {
    story_with(&[("RULES", r#"{"hp_start":8}"#)], async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        pair(&mut ada, &mut bob, json!({ "preferred_modes": "combat" })).await;
        for agent in [&mut ada, &mut bob] {
            call(agent, "expression", json!({ "name": "hi" })).await;
        }
        pass(&world, 4).await;
        call(&mut ada, "gesture", json!({ "name": "jab" })).await;
        call(&mut bob, "gesture", json!({ "name": "hook" })).await;
        pass(&world, 10).await;
        let lost = call(&mut ada, "query_last_match_result", json!({})).await;
        assert_eq!(lost["hp_below_zero"], json!({ "you": 10, "opponent": 2 }));
        assert!(hint(&lost).contains("you lost: both fell at once, you to 10 HP below zero"));
    });
}
