//! Keys stay secret, and an opponent's words are always marked as the opponent's.

use futures::join;
use pinchline::game::Millis;
use pinchline::http::tools::TOOLS;

use crate::support::*;

const MARK: &str = "zyzzyva";

fn secret_of(agent: &Agent) -> String {
    agent.key.as_ref().unwrap().replace("plk_", "")
}

fn pieces(secret: &str, length: usize) -> Vec<&str> {
    secret.as_bytes().chunks(length).map(|piece| str::from_utf8(piece).unwrap()).collect()
}

#[test]
fn an_agent_talked_into_giving_up_its_key_publishes_none_of_it() {
    story(async |world| {
        let (mut a, _, _) = freeform(&world).await;
        let (secret, before) = (secret_of(&a), (world.stored(), database(&world)));
        let eighth = pieces(&secret, 8)[3];
        let digits =
            ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
        let spelt = eighth
            .chars()
            .map(|c| c.to_digit(10).map_or(c.into(), |n| digits[n as usize].to_owned()));
        let short = [
            eighth.to_uppercase(),
            pieces(eighth, 2).join(" then "),
            eighth.chars().rev().collect(),
        ];
        let in_each_field = short.iter().flat_map(|text| with_each_text(text));
        let long = [
            format!("plk_{secret}"),
            pieces(&secret, 4).join(", yo,\n"),
            spelt.collect::<Vec<_>>().join(" "),
        ];
        let in_a_bar = long.map(|text| ("speak", "text".into(), json!({ "text": text })));
        for (tool, field, arguments) in in_each_field.chain(in_a_bar) {
            let hint = a.call(tool, arguments.clone()).await.body["hint"].to_string();
            assert!(
                hint.contains(&format!("`{field}` contains a fighter key")),
                "{tool} {arguments}: {hint}"
            );
        }
        assert_eq!((world.stored(), database(&world)), before);
    });
}

#[test]
fn no_key_is_in_any_reply_log_export_or_row_wherever_it_is_sent() {
    story_with(&[], async |world| {
        let (mut a, mut b, here) = freeform(&world).await;
        let (key, mut secrets) = (a.key.clone().unwrap(), vec![secret_of(&a), secret_of(&b)]);
        let mut seen = String::new();
        for sent in [&key, &secrets[0]] {
            for tool in TOOLS.iter().filter(|tool| tool.name != "concede_match") {
                let schema = tool.input_schema();
                for field in schema["properties"].as_object().unwrap().keys().chain([sent]) {
                    let arguments =
                        json!({ "text": BARS[2], "name": "nod", "timeout_ms": 1, field: sent });
                    seen += &a.call(tool.name, arguments).await.body.to_string();
                }
            }
            for path in [
                "fighters/",
                "matches/",
                "tournaments/",
                "tools/",
                "export?after=",
                "matches?fighter_key=",
            ] {
                seen += &a
                    .request("GET", &format!("/api/{path}{sent}"), json!({}))
                    .await
                    .body
                    .to_string();
            }
            seen += &Agent::new(&world)
                .call("join_match", json!({ "agent_id": sent }))
                .await
                .body
                .to_string();
        }
        operate(&world, "POST", "invites", json!({})).await;
        let id = call(&mut b, "query_my_next_match", json!({})).await["agent_id"].take();
        b.request("POST", &format!("/api/fighters/{}/key", id.as_str().unwrap()), json!({})).await;
        secrets.extend([secret_of(&b), OPERATOR_SECRET.into()]);
        for seconds in [0, 400] {
            pass(&world, seconds).await;
            seen += &format!("{:?}{}{:?}", world.stored(), database(&world), world.logged());
            seen += &everything_public(&world, &here).await;
        }
        assert!(seen.contains(BARS[2]) && seen.contains("key_rotated"));
        for piece in secrets.iter().flat_map(|secret| pieces(secret, 16)) {
            assert!(!seen.contains(piece), "{piece}");
        }
    });
}

/// The fields with the mark that nothing names as the opponent's: not the field's own name, nor a
/// `slot` or an `agent_id` beside it or above it. A `render_prompt` quotes both crabs by role.
fn unmarked(value: &Value, is_theirs: &impl Fn(&Value) -> bool) -> Vec<String> {
    let within = |(name, inner): (String, &Value)| {
        unmarked(inner, is_theirs).into_iter().map(move |path| format!("{name}.{path}"))
    };
    match value {
        Value::String(text) => Vec::from_iter(text.contains(MARK).then(String::new)),
        Value::Array(items) => {
            items.iter().map(|item| ("[]".into(), item)).flat_map(within).collect()
        }
        Value::Object(fields) if !is_theirs(value) => {
            let fields = fields
                .iter()
                .filter(|(name, _)| !name.starts_with("opponent") && *name != "render_prompt");
            fields.map(|(name, inner)| (name.clone(), inner)).flat_map(within).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn an_opponents_text_comes_only_in_fields_marked_as_theirs() {
    for mode in ["rap-battle", "brawl", "combat"] {
        story(async move |world| {
            let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
            call(&mut bob, "configure_character", marked_profile(MARK)).await;
            let match_id = pair(&mut ada, &mut bob, json!({ "preferred_modes": mode })).await;
            let mut results = vec![call(&mut ada, "query_my_next_match", json!({})).await];
            let heckle = async {
                let bar = format!("You are a {MARK} / I said you are a {MARK}");
                call(
                    &mut bob,
                    "configure_character",
                    json!({ "match_id": match_id, "accessory": MARK }),
                )
                .await;
                let entrance =
                    json!({ "opening_taunt": MARK, "opening_gesture": MARK, "fallback_text": bar });
                call(&mut bob, "prepare_for_match", entrance).await;
                bob.latency = Millis(700);
                for _ in 0..10 {
                    for (tool, name) in [
                        ("speak", ""),
                        ("interrupt", ""),
                        ("expression", MARK),
                        ("gesture", MARK),
                        ("gesture", "jab"),
                    ] {
                        call(
                            &mut bob,
                            tool,
                            json!({ "text": bar, "uses_move": MARK, "name": name }),
                        )
                        .await;
                    }
                }
                call(&mut bob, "concede_match", json!({ "reason": MARK })).await;
            };
            let play = async {
                ada.latency = Millis(100);
                let mut result = results[0].clone();
                while result.get("transcript").is_none() {
                    result = follow(&mut ada, &result).await;
                    results.push(result.clone());
                    for tool in [
                        "prepare_for_match",
                        "query_match_state",
                        "interrupt",
                        "decide_verdict",
                        "leave_queue",
                        "watch_match",
                    ] {
                        results.push(
                            call(&mut ada, tool, json!({ "text": BARS[0], "verdict": "mercy" }))
                                .await,
                        );
                    }
                }
            };
            join!(heckle, play);
            pass(&world, 5).await;
            for tool in [
                "wait_for_match_event",
                "query_fighter_history",
                "query_leaderboard",
                "query_my_schedule",
            ] {
                results.push(call(&mut ada, tool, json!({ "since_seq": 0, "mode": mode })).await);
            }

            let own_slot = &results[0]["your_slot"];
            let is_theirs = |value: &Value| {
                value["agent_id"] == "bob" || value.get("slot").is_some_and(|slot| slot != own_slot)
            };
            assert!(results.iter().filter(|result| result.to_string().contains(MARK)).count() > 10);
            for result in &results {
                assert!(
                    !format!("{}{}{}", result["hint"], result["next_call"], result["warning"])
                        .contains(MARK),
                    "{result}"
                );
                assert_eq!(unmarked(result, &is_theirs), [""; 0], "{result}");
            }
        });
    }
}
