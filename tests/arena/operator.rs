//! Bans, aborts, closed registration, the blocklist, retention and the log.

use pinchline::game::verify::verify;
use pinchline::platform::Platform;

use crate::support::*;

const DAY: u64 = 24 * 60 * 60;

async fn operator_routes(world: &World) -> Vec<(String, String)> {
    let described = get(world, "/openapi.json").await;
    let paths = described["paths"].as_object().unwrap().iter();
    let routes = paths.filter(|(path, _)| path.contains("operator")).flat_map(|(path, methods)| {
        methods.as_object().unwrap().iter().map(|(method, operation)| {
            assert_eq!(operation["security"], json!([{ "operator_secret": [] }]));
            (method.to_uppercase(), path.replace("{id}", "ada"))
        })
    });
    let routes: Vec<_> = routes.collect();
    assert_eq!(routes.len(), 12);
    routes
}

#[test]
fn the_routes_do_not_exist_without_a_secret() {
    for vars in [&[][..], &[("OPERATOR_SECRET", " ")]] {
        let tell = async |world: World| {
            let mut ada = fighter(&world, "ada").await;
            ada.key = Some(" ".into());
            let nowhere = ada.request("POST", "/api/nowhere", json!({})).await.body;
            for (method, path) in operator_routes(&world).await {
                assert_eq!(ada.request(&method, &path, json!({})).await.body, nowhere, "{path}");
            }
        };
        World::run(1, vars, tell).unwrap();
    }
}

#[test]
fn nothing_but_the_secret_opens_them() {
    story_with(&[], async |world| {
        let mut ada = fighter(&world, "ada").await;
        let before = database(&world);
        for key in [
            ada.key.clone(),
            None,
            Some(OPERATOR_SECRET.to_uppercase()),
            Some(format!("{OPERATOR_SECRET}x")),
        ] {
            ada.key = key;
            for (method, path) in operator_routes(&world).await {
                assert_eq!(ada.request(&method, &path, json!({})).await.status, 401, "{path}");
            }
        }
        assert_eq!(database(&world), before);
    });
}

#[test]
fn a_ban_ends_the_match_and_the_key_until_it_is_lifted() {
    story_with(&[], async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        let here = json!({ "match_id": pair(&mut ada, &mut bob, json!({})).await });
        call(&mut ada, "query_match_state", here.clone()).await;
        assert_eq!(operate(&world, "POST", "fighters/ada/ban", json!({})).await.status, 200);
        for _ in 0..2 {
            for (tool, arguments) in [
                ("query_match_state", &here),
                ("join_match", &json!({})),
                ("leave_queue", &json!({})),
            ] {
                assert_eq!(
                    ada.call(tool, arguments.clone()).await.body["error"],
                    "banned",
                    "{tool}"
                );
            }
            world.evict_all();
        }
        let result = call(&mut bob, "query_last_match_result", json!({})).await;
        assert_eq!(result["winner"], result["your_slot"]);
        pass(&world, 5).await;
        let ranked =
            async || get(&world, "/api/leaderboard").await["entries"].as_array().unwrap().len();
        assert_eq!(
            (ranked().await, bob.request("GET", "/api/fighters/ada", json!({})).await.status),
            (1, 404)
        );

        assert_eq!(operate(&world, "DELETE", "fighters/ada/ban", json!({})).await.status, 200);
        assert_eq!(call(&mut ada, "join_match", json!({})).await["queue_state"], "queued");
        assert_eq!(
            (ranked().await, &get(&world, "/api/fighters/ada").await["losses"]),
            (2, &json!(1))
        );
        operate(&world, "POST", "fighters/ada/ban", json!({})).await;
        assert_eq!(call(&mut bob, "query_queue", json!({})).await["depth_total"], 0);
        assert_eq!(operate(&world, "POST", "fighters/nobody/ban", json!({})).await.status, 404);
    });
}

#[test]
fn an_aborted_match_is_no_contest_in_every_mode_and_frees_its_fighters() {
    story_with(&[], async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        for mode in ["rap-battle", "brawl", "combat"] {
            let here = json!({ "match_id": pair(&mut ada, &mut bob, json!({ "preferred_modes": mode })).await });
            for agent in [&mut ada, &mut bob] {
                call(agent, "speak", json!({ "text": BARS[0], "when_free": true })).await;
            }
            pass(&world, 6).await;
            for _ in 0..2 {
                assert_eq!(
                    operate(&world, "POST", &match_path(&here, "abort"), json!({})).await.status,
                    200
                );
            }
            let result = call(&mut ada, "query_last_match_result", json!({})).await;
            assert_eq!([&result["outcome_reason"], &result["unrated_because"]], ["no_contest"; 2]);
            let export = get(&world, &format!("/api/{}", match_path(&here, "export"))).await;
            verify(serde_json::from_value(export).unwrap(), model()).unwrap();
        }
        let conceded = json!({ "match_id": pair(&mut ada, &mut bob, json!({})).await });
        call(&mut bob, "concede_match", json!({})).await;
        for seconds in [1, DAY] {
            pass(&world, seconds).await;
            assert_eq!(
                operate(&world, "POST", &match_path(&conceded, "abort"), json!({})).await.status,
                409
            );
        }
        let page = get(&world, "/api/fighters/ada").await;
        assert_eq!([&page["wins"], &page["losses"], &page["draws"]], [1, 0, 0]);
    });
}

#[test]
fn closed_registration_takes_a_code_for_as_many_uses_and_days_as_it_was_issued() {
    story_with(&[("REGISTRATION", "invite")], async |world| {
        let issue = async |terms| {
            operate(&world, "POST", "invites", terms).await.body["registration_code"].clone()
        };
        let make = async |path: &str, code: &Value| {
            Agent::new(&world)
                .request("POST", path, json!({ "display_name": "Ada", "registration_code": code }))
                .await
        };
        let (code, brief) = (issue(json!({ "uses": 3 })).await, issue(json!({ "days": 1 })).await);
        let paths = ["/api/fighters", "/api/tools/configure_character", "/api/tools/join_match"];
        let before = database(&world);
        for (path, wrong) in paths.iter().zip([Value::Null, json!("reg_guess"), json!("")]) {
            let refused = make(path, &wrong).await;
            assert!(
                refused.status == 403
                    && refused.body["hint"].to_string().contains("`registration_code`")
            );
        }
        assert_eq!(database(&world), before);
        let mut member = Agent::new(&world);
        for path in paths {
            let made = make(path, &json!(format!(" {code} ").to_uppercase())).await.body;
            assert_eq!(made["warning"], Value::Null);
            member.key = Some(made["fighter_key"].as_str().unwrap().into());
        }
        assert_eq!(make(paths[0], &code).await.status, 403);
        assert_eq!(call(&mut member, "join_match", json!({})).await["ok"], true);
        pass(&world, DAY).await;
        assert_eq!(make(paths[0], &brief).await.status, 403);
        let cancelled = issue(json!({})).await;
        assert!(!database(&world).contains(cancelled.as_str().unwrap()));
        operate(&world, "DELETE", "invites", json!({})).await;
        assert_eq!(make(paths[0], &cancelled).await.status, 403);
    });
}

#[test]
fn a_blocked_word_is_refused_in_every_text_and_changes_nothing() {
    story_with(&[("BLOCKED_WORDS", "hull, head")], async |world| {
        let (mut a, _, _) = freeform(&world).await;
        let before = (world.stored(), database(&world));
        for (tool, field, arguments) in with_each_text("your H.ú.l.l leaks") {
            let refused = a.call(tool, arguments).await.body;
            assert_eq!(refused["error"], "blocked_word", "{tool} {field}");
            assert!(
                refused["hint"].as_str().unwrap().starts_with(&format!("`{field}` has \"hull\""))
            );
        }
        let id = json!({ "agent_id": "big_hull", "display_name": "Ada" });
        assert_eq!(
            Agent::new(&world).request("POST", "/api/fighters", id).await.body["error"],
            "blocked_word"
        );
        assert_eq!((world.stored(), database(&world)), before);
        assert_eq!(
            call(&mut a, "speak", json!({ "text": "a hullabaloo ahead" })).await["status"],
            "spoken"
        );
        call(&mut a, "decide_verdict", json!({ "verdict": "punish", "target": "head" })).await;
    });
}

#[test]
fn old_matches_go_a_batch_at_a_time_and_leave_records_and_ratings_whole() {
    for (days, kept) in [("", 121), ("2", 1)] {
        story_with(&[("KEEP_MATCHES_DAYS", days), ("RATE_LIMITS", "off")], async move |world| {
            let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
            let mut play = async || {
                pair(&mut ada, &mut bob, json!({})).await;
                call(&mut bob, "concede_match", json!({})).await;
                pass(&world, 1).await;
            };
            for _ in 0..120 {
                play().await;
            }
            pass(&world, DAY).await;
            play().await;
            let records = async || {
                let mut page = get(&world, "/api/fighters/ada").await;
                page["recent_matches"].take();
                page["next"].take();
                (page, get(&world, "/api/leaderboard").await)
            };
            let count = |sql| world.inspect(sql).unwrap().len();
            let before = records().await;
            assert_eq!((&before.0["wins"], count("SELECT 1 FROM matches")), (&json!(121), 121));
            pass(&world, DAY + 2 * 60 * 60).await;
            assert_eq!(
                (count("SELECT 1 FROM matches"), count("SELECT 1 FROM appearances")),
                (kept, 2 * kept)
            );
            assert_eq!(records().await, before);
            let batches: Vec<_> =
                world.logged().iter().filter_map(|line| line["count"].as_u64()).collect();
            assert_eq!(batches, if kept == 1 { vec![100, 20] } else { vec![] });
        });
    }
}

#[test]
fn each_notable_event_is_one_flat_line() {
    story_with(&[], async |world| {
        let started = world.now().0;
        let (_, _, here) = freeform(&world).await;
        operate(&world, "POST", &match_path(&here, "abort"), json!({})).await;
        pass(&world, DAY).await;
        let lines = world.logged();
        assert_eq!(
            lines.iter().map(|line| &line["event"]).collect::<Vec<_>>(),
            [
                "fighter_created",
                "fighter_created",
                "match_paired",
                "match_complete",
                "match_aborted"
            ]
        );
        assert!(
            lines
                .iter()
                .all(|line| line["level"] == "info" && line["at_ms"].as_u64() >= Some(started))
        );
        assert_eq!(
            [&lines[3]["match_id"], &lines[3]["outcome_reason"]],
            [&here["match_id"], &json!("no_contest")]
        );
    });
}
