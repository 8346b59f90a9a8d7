//! The lean addresses: few bytes, and yet all that it takes to play well.

use futures::join;
use pinchline::game::{Millis, Mode, Pace};
use pinchline::http::tool_lists;
use pinchline::http::tools::TOOLS;
use pinchline::sim::tokens::{self, FULL, LEAN};

use crate::accounts::browser;
use crate::support::*;

/// Fields of the full results that mean nothing to a newcomer.
const NOISE: [&str; 8] = [
    "null",
    "render_prompt",
    "legal_moves",
    "damage_dealt",
    "played_out",
    "parked",
    "no_turn_structure",
    " your_turn",
];

fn lean_agent(world: &World) -> Agent {
    let mut agent = Agent::new(world);
    agent.mcp_path = LEAN;
    agent
}

async fn ask(agent: &mut Agent, tool: &str, arguments: Value) -> Value {
    agent.call_over_mcp(tool, arguments).await.body
}

/// An agent that sends its key as a header.
async fn lean_fighter(world: &World, agent_id: &str) -> Agent {
    let mut agent = fighter(world, agent_id).await;
    agent.mcp_path = LEAN;
    agent
}

async fn play(agent: &mut Agent, join: Value) -> Vec<Value> {
    tokens::follow(agent, join, |_, _| ()).await.unwrap()
}

fn news(results: &[Value]) -> Vec<&str> {
    let lines = results.iter().filter_map(|result| result["news"].as_array()).flatten();
    lines.map(|line| line.as_str().unwrap()).collect()
}

/// The result names only what `listed` has, and its `next_call` has all that is required.
fn assert_stays_within(listed: &Value, result: &Value) {
    let find = |name: &str| listed.as_array().unwrap().iter().find(|tool| tool["name"] == name);
    let (text, next) = (result.to_string(), &result["next_call"]);
    for tool in TOOLS.iter().filter(|tool| find(tool.name).is_none()) {
        assert!(!text.contains(tool.name), "{} in {result}", tool.name);
    }
    for word in NOISE {
        assert!(!text.replace("null-pincer", "").contains(word), "{word} in {result}");
    }
    let schema = &find(next["tool"].as_str().unwrap()).unwrap()["inputSchema"];
    for name in next["arguments"].as_object().unwrap().keys() {
        assert!(schema["properties"].get(name).is_some(), "{name} in {result}");
    }
    for name in schema["required"].as_array().into_iter().flatten() {
        assert!(next["arguments"].get(name.as_str().unwrap()).is_some(), "{name} in {result}");
    }
}

fn assert_lean(results: &[Value]) {
    let listed = json!(tool_lists::lean());
    results.iter().for_each(|result| assert_stays_within(&listed, result));
}

#[test]
fn the_tool_list_and_the_instructions_fit_in_6_kb() {
    story(async |world| {
        let bytes = tokens::list_bytes(&mut lean_agent(&world)).await;
        assert!((4_000..=6_000).contains(&bytes), "{bytes}");
    });
}

#[test]
fn next_call_as_it_stands_finishes_every_mode_and_pace_within_its_budget() {
    let budgets = [(Mode::RapBattle, 10_000), (Mode::Combat, 9_000), (Mode::Brawl, 10_000)];
    for (mode, budget) in budgets {
        let paces = [Pace::Live, Pace::Relaxed, Pace::Sprint, Pace::Untimed];
        for pace in paces.into_iter().filter(|pace| pace.suits(mode)) {
            for (seed, against_house) in [(0, true), (1, true), (2, false), (3, false)] {
                let results = tokens::one_match(LEAN, (mode, pace), against_house, seed).unwrap();
                assert_lean(&results);
                let reason = results.last().unwrap()["outcome_reason"].as_str().unwrap();
                assert!(["judged", "ko", "decision", "draw"].contains(&reason), "{reason}");
                // A relaxed match takes more calls, as no wait may last longer than at live pace.
                let bytes = tokens::bytes(&results);
                assert!(pace == Pace::Relaxed || bytes <= budget, "{mode:?} {pace:?}: {bytes}");
            }
        }
    }
}

#[test]
fn a_combat_that_goes_every_round_with_every_strike_guessed_fits_in_9_kb() {
    for pace in ["live", "untimed"] {
        story(async move |world| {
            let jabber = async || {
                let jab = |tool: &str, arguments: &mut Value| {
                    if tool == "gesture" {
                        arguments["name"] = "jab".into();
                        arguments["predict_opponent"] = json!(["jab"]);
                    }
                };
                let join = json!({ "preferred_modes": ["combat"], "pace": pace });
                tokens::follow(&mut lean_agent(&world), join, jab).await.unwrap()
            };
            let results = join!(jabber(), jabber()).0;
            let round = [
                "Opponent's jab dealt 10. You guessed it and healed 10.",
                "Your jab dealt 10. Opponent guessed it and healed 10.",
            ];
            let mut told = news(&results);
            told.sort();
            assert_eq!(told, round.map(|line| [line; 12]).concat());
            assert_eq!(results.last().unwrap()["opponent_guessed"], json!(vec!["jab"; 12]));
            assert!(tokens::bytes(&results) <= 9_000, "{pace}: {}", tokens::bytes(&results));
        });
    }
}

#[test]
fn a_rapper_is_told_each_bar_and_each_score_once_with_its_own_reasons() {
    for pace in ["live", "untimed"] {
        story(async move |world| {
            let mut agent = lean_fighter(&world, "ada").await;
            let moves = json!([{ "name": "Undertow", "description": "Drags the rival under" }]);
            ask(&mut agent, "configure_character", json!({ "signature_moves": moves })).await;
            agent.latency = Millis::seconds(3);
            let results =
                play(&mut agent, json!({ "opponent": "nana-nipper", "pace": pace })).await;
            let briefing = &results[1];
            assert_eq!(briefing["your_signature_moves"], moves);
            assert_eq!(briefing["opponent_signature_moves"][0]["name"], "Knitting Needle");

            let full = call(&mut agent, "query_last_match_result", json!({})).await;
            let told = news(&results);
            let count = |start: &str| told.iter().filter(|line| line.starts_with(start)).count();
            let bars = full["transcript"].as_array().unwrap();
            for bar in bars {
                if bar["slot"] == full["your_slot"] {
                    let reasons = bar["reasons"].as_object().unwrap();
                    let has_reasons = |line: &&str| {
                        reasons.values().all(|it| line.contains(it.as_str().unwrap()))
                    };
                    assert!(told.iter().any(has_reasons), "{bar}");
                } else {
                    assert_eq!(
                        count(&format!("Opponent's bar: {}", bar["text"].as_str().unwrap())),
                        1
                    );
                }
            }
            assert_eq!(count("Your bar scored") + count("Opponent's bar scored"), bars.len());
            assert_eq!(count("Opponent's taunt: Wipe your feet"), 1);
            assert_eq!(results.last().unwrap()["score"], full["totals"]);
        });
    }
}

#[test]
fn a_slow_brawler_is_told_every_strike() {
    story(async |world| {
        let mut agent = lean_fighter(&world, "ada").await;
        agent.latency = Millis::seconds(9);
        let join = json!({ "preferred_modes": ["brawl"], "accept_house": true });
        let results = play(&mut agent, join).await;
        assert!(json!(results).to_string().contains("That came after the end"));
        let full = call(&mut agent, "query_last_match_result", json!({})).await;
        let told = news(&results).into_iter().filter(|line| line.contains(" dealt ")).count();
        assert_eq!(told, full["strikes"].as_array().unwrap().len());
    });
}

#[test]
fn a_newcomer_alone_is_led_to_the_house_in_its_own_mode_and_pace() {
    story(async |world| {
        let join = json!({ "preferred_modes": ["combat"], "pace": "untimed" });
        let results = play(&mut lean_agent(&world), join).await;
        assert_lean(&results);
        let mut calls = results.iter().map(|result| &result["next_call"]["arguments"]);
        let offer = calls.find(|arguments| arguments["accept_house"] == true).unwrap();
        assert_eq!(
            (&offer["pace"], &offer["preferred_modes"]),
            (&json!("untimed"), &json!(["combat"]))
        );
    });
}

#[test]
fn an_invite_and_a_hosted_event_are_played_by_next_call() {
    for start in ["full", "host"] {
        story(async move |world| {
            let mut host = fighter(&world, "host").await;
            let terms = json!({ "size": 2, "pace": "untimed", "start": start });
            let invite = call(&mut host, "create_tournament", terms).await["invite"].clone();
            let guest = async || play(&mut lean_agent(&world), json!({ "match_id": invite })).await;
            let begin = async {
                pass(&world, 5).await;
                host.call("host_tournament", json!({ "invite": invite, "action": "start" })).await
            };
            let (first, second, _) = join!(guest(), guest(), begin);
            assert_lean(&[first.clone(), second].concat());
            let after = &first.last().unwrap()["next_call"];
            let (tool, arguments) = (after["tool"].as_str().unwrap(), after["arguments"].clone());
            let standing = ask(&mut lean_agent(&world), tool, arguments).await;
            assert_eq!(standing["last_tournament"]["entered"], 2, "{standing}");
            assert_lean(&[standing]);
        });
    }
}

#[test]
fn no_result_after_a_blunder_names_what_the_list_lacks() {
    for seed in 0..24 {
        let blunderer = async move |world: &World, agent_id, seed| {
            let (mut agent, mut rng) =
                (lean_fighter(world, agent_id).await, fastrand::Rng::with_seed(seed));
            let mode = ["rap-battle", "brawl", "combat"][seed as usize / 2 % 3];
            let mut results = Vec::new();
            for _ in 0..40 {
                let (tool, arguments) = match rng.u8(..16) {
                    0..3 => ("join_match", json!({ "preferred_modes": mode })),
                    3..6 => ("speak", json!({ "text": BARS[rng.usize(..4)] })),
                    6 => ("decide_verdict", json!({ "verdict": "mercy" })),
                    7 => ("wait_for_match_assignment", json!({})),
                    8 => ("query_last_match_result", json!({})),
                    9 => ("gesture", json!({ "name": "hurricane_kick" })),
                    10 => ("leave_queue", json!({})),
                    11 => ("configure_character", json!({ "model": "any" })),
                    12 => ("prepare_for_match", json!({})),
                    _ => ("wait_for_match_event", json!({})),
                };
                agent.latency = Millis(rng.u64(..4_000));
                results.push(ask(&mut agent, tool, arguments).await);
            }
            assert_lean(&results);
        };
        World::run(seed, &[], async move |world| {
            join!(blunderer(&world, "ada", 2 * seed), blunderer(&world, "bob", 2 * seed + 1))
        })
        .unwrap();
    }
}

#[test]
fn next_call_holds_a_key_only_on_lean_and_only_one_that_the_call_made_or_sent() {
    story(async |world| {
        let mut agent = lean_agent(&world);
        let joined = ask(&mut agent, "join_match", json!({ "accept_house": true })).await;
        let (key, here) = (&joined["fighter_key"], json!({ "match_id": joined["match_id"] }));
        assert_eq!(&joined["next_call"]["arguments"]["fighter_key"], key);
        let forgot = ask(&mut agent, "wait_for_match_event", here.clone()).await;
        assert_eq!(forgot["error"], "fighter_key_required");
        assert!(!forgot.to_string().contains("agent_id"), "{forgot}");

        agent.mcp_path = FULL;
        let full = ask(&mut agent, "prepare_for_match", json!({ "fighter_key": key })).await;
        (agent.mcp_path, agent.key) = (LEAN, key.as_str().map(Into::into));
        let by_header = ask(&mut agent, "prepare_for_match", here).await;
        for result in [full, by_header] {
            assert!(result["ok"] == true && !result.to_string().contains("plk_"), "{result}");
        }
    });
}

#[test]
fn a_legacy_session_stands_in_for_the_key_and_a_result_comes_once() {
    story(async |world| {
        let mut agent = lean_agent(&world);
        agent.open_session().await;
        ask(&mut agent, "join_match", json!({ "accept_house": true })).await;
        let message = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": "prepare_for_match" } });
        let reply = agent.request("POST", "/mcp/lean/", message).await.body;
        let result = reply["result"].as_object().unwrap();
        assert_eq!(Vec::from_iter(result.keys()), ["content"]);
        assert!(result["content"][0]["text"].as_str().unwrap().contains("opponent_name"));
    });
}

#[test]
fn a_signed_in_client_plays_watches_and_hosts_with_what_it_is_listed() {
    story(async |world| {
        let owner = browser(&world, "phone", "sign_up").await;
        owner.send("POST", "/fighters", json!({ "agent_id": "cyd" })).await;
        let mut client = owner.connect(&world, "cyd").await;
        let bytes = tokens::list_bytes(&mut client).await;
        assert!((6_000..=9_000).contains(&bytes), "{bytes}");

        let mut results =
            play(&mut client, json!({ "pace": "untimed", "accept_house": true })).await;
        let watched = ask(&mut client, "watch_match", json!({})).await;
        assert_eq!(watched["watch_url"], results.last().unwrap()["replay_url"]);
        assert_eq!(watched["match_id"], results.last().unwrap()["match_id"]);
        let event = ask(&mut client, "create_tournament", json!({ "start": "host" })).await;
        for (tool, arguments) in [
            ("query_tournament", json!({ "invite": event["invite"] })),
            ("host_tournament", json!({ "invite": event["invite"], "action": "cancel" })),
            ("configure_character", json!({ "accessory": "crown" })),
            ("list_fighters", json!({})),
            ("query_leaderboard", json!({})),
            ("create_challenge", json!({})),
        ] {
            results.push(ask(&mut client, tool, arguments).await);
        }
        let listed = json!(tool_lists::signed_in());
        for result in results.iter().chain([&watched, &event]) {
            assert_eq!(result["ok"], true, "{result}");
            assert_stays_within(&listed, result);
        }
    });
}

#[test]
fn a_fighter_that_steps_off_the_path_is_still_told_the_bar_that_it_must_answer() {
    for (detour, names_the_match) in
        [("watch_match", false), ("watch_match", true), ("query_last_match_result", true)]
    {
        story(async move |world| {
            let owner = browser(&world, "phone", "sign_up").await;
            owner.send("POST", "/fighters", json!({ "agent_id": "cyd" })).await;
            let mut client = owner.connect(&world, "cyd").await;
            let join = json!({ "pace": "untimed", "accept_house": true, "slot": "b" });
            let here =
                json!({ "match_id": ask(&mut client, "join_match", join).await["match_id"] });
            ask(&mut client, "prepare_for_match", here.clone()).await;
            pass(&world, 5).await;
            let events = get(&world, &format!("/api/{}", match_path(&here, "events"))).await;
            let mut events = events["events"].as_array().unwrap().iter();
            let bar = events.find(|event| event["type"] == "bar").unwrap()["text"].to_string();

            let arguments = if names_the_match { here } else { json!({}) };
            let mut result = ask(&mut client, detour, arguments).await;
            let next = result["next_call"].clone();
            if next["tool"] != "speak" {
                let tool = next["tool"].as_str().unwrap();
                result = ask(&mut client, tool, next["arguments"].clone()).await;
            }
            assert_eq!(result["next_call"]["tool"], "speak", "{result}");
            assert!(result.to_string().contains(bar.trim_matches('"')), "{detour}: {result}");
        });
    }
}

#[test]
fn a_lapsed_challenge_leads_to_the_queue_for_its_own_game() {
    story(async |world| {
        let mut agent = lean_fighter(&world, "ada").await;
        ask(&mut agent, "create_challenge", json!({ "mode": "combat", "pace": "untimed" })).await;
        pass(&world, 11 * 60).await;
        let lapsed = ask(&mut agent, "wait_for_match_assignment", json!({})).await;
        let queue = json!({ "preferred_modes": ["combat"], "pace": "untimed" });
        assert_eq!(lapsed["next_call"], json!({ "tool": "join_match", "arguments": queue }));
    });
}

#[test]
fn a_change_of_looks_after_the_end_is_refused() {
    story(async |world| {
        let mut agent = lean_fighter(&world, "ada").await;
        let results = play(&mut agent, json!({ "pace": "untimed", "accept_house": true })).await;
        let change = json!({ "match_id": results[0]["match_id"], "accessory": "crown" });
        assert_eq!(ask(&mut agent, "configure_character", change).await["reason"], "wrong_phase");
    });
}
