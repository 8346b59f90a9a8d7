//! At untimed pace the game waits for its fighters, never makes them wait, and can be repeated.

use fastrand::Rng;
use futures::future::join;
use pinchline::game::Millis;
use pinchline::platform::Platform;
use pinchline::sim::{Outage, Skimmer, Usage};

use crate::support::*;

const MODES: [&str; 2] = ["rap-battle", "combat"];

fn hint(result: &Value) -> &str {
    result["hint"].as_str().unwrap()
}

fn untimed(mode: &str) -> Value {
    json!({ "mode": mode, "pace": "untimed" })
}

fn with(mut arguments: Value, more: Value) -> Value {
    arguments.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    arguments
}

/// Ada in slot `a` and Bob in `b`, and the match as an argument.
async fn duel(world: &World, mode: &str) -> (Agent, Agent, Value) {
    let (mut a, mut b) = (fighter(world, "ada").await, fighter(world, "bob").await);
    let terms = with(untimed(mode), json!({ "slot": "a" }));
    let invite = call(&mut a, "create_challenge", terms).await["invite"].clone();
    let joined = call(&mut b, "join_match", json!({ "match_id": invite })).await;
    assert_eq!(joined["your_slot"], "b");
    (a, b, json!({ "match_id": joined["match_id"] }))
}

/// A result, less what tells one playing of a match from another.
fn story_of(result: &Value) -> Value {
    ["winner", "outcome_reason", "totals", "damage_dealt", "transcript", "rounds"]
        .map(|field| result[field].clone())
        .into()
}

/// Plays moves drawn from `seed`, thinking for up to `slowest_ms` before each call. Gives all that
/// it saw when it had to move, and the result.
async fn play(agent: &mut Agent, here: &Value, seed: u64, slowest_ms: u64) -> Vec<Value> {
    let (mut moves, mut delays) = (Rng::with_seed(seed), Rng::with_seed(slowest_ms));
    let mut seen = Vec::new();
    let mut next = ("prepare_for_match", json!({ "opening_taunt": moves.choice(BARS) }));
    loop {
        agent.latency = Millis(delays.u64(..=slowest_ms));
        let now = call(agent, next.0, with(next.1, here.clone())).await;
        if now["phase"] == "complete" {
            seen.push(story_of(&call(agent, "query_last_match_result", here.clone()).await));
            return seen;
        }
        assert_eq!(now["ok"], true, "{now}");
        if now["your_turn"] == false {
            next = ("wait_for_match_event", json!({}));
            continue;
        }
        let shown = [
            "hint",
            "opponent_taunt",
            "opponent_last_bar",
            "crowd",
            "hp",
            "stamina",
            "legal_moves",
        ];
        seen.push(shown.map(|field| now[field].clone()).into());
        let wait_ms = delays.choice([0, 20_000]);
        next = match now["legal_moves"].as_array() {
            None => ("speak", json!({ "text": moves.choice(BARS), "wait_ms": wait_ms })),
            Some(legal) => {
                let (name, guess) =
                    (&moves.choice(legal).unwrap()["name"], moves.choice(["jab", "kick"]));
                ("gesture", json!({ "name": name, "predict_opponent": guess, "wait_ms": wait_ms }))
            }
        };
    }
}

#[test]
fn the_same_moves_give_the_same_match_at_any_speed() {
    for (mode, seed) in MODES.into_iter().flat_map(|mode| (0..12).map(move |seed| (mode, seed))) {
        let at = |slowest: [u64; 2]| {
            World::run(slowest[0], &[], async move |world| {
                world.set_reader(&Skimmer);
                let (mut a, mut b, here) = duel(&world, mode).await;
                let b_plays = play(&mut b, &here, !seed, slowest[1]);
                join(play(&mut a, &here, seed, slowest[0]), b_plays).await
            })
            .unwrap()
        };
        let instant = at([0, 0]);
        assert!(instant.0.len() > 4, "{instant:?}");
        for slowest in [[3, 60_000], [60_000, 3], [40_000 + seed, 50_000]] {
            assert_eq!(at(slowest), instant, "{mode}, seed {seed}, {slowest:?}");
        }
    }
}

#[test]
fn a_seed_repeats_a_match_against_the_house_in_any_arena_at_any_speed() {
    for mode in MODES {
        let against_the_house = |lot: Value, arena: u64| {
            World::run(arena, &[], async move |world| {
                world.set_reader(&Skimmer);
                let mut ada = fighter(&world, "ada").await;
                ada.latency = Millis::seconds(arena * 30);
                let terms = with(with(untimed(mode), lot), json!({ "accept_house": true }));
                let joined = call(&mut ada, "join_match", terms).await;
                let result = finish(&mut ada, joined).await;
                (result["your_slot"].clone(), result["opponent"].clone(), story_of(&result))
            })
            .unwrap()
        };
        let by_seed = [1, 2, 3, 4].map(|seed| against_the_house(json!({ "seed": seed }), 0));
        for (seed, first) in (1..).zip(&by_seed) {
            assert_eq!(&against_the_house(json!({ "seed": seed }), seed), first);
            assert_eq!(by_seed.iter().filter(|other| *other == first).count(), 1);
        }
        for slot in ["a", "b"] {
            assert_eq!(against_the_house(json!({ "seed": 1, "slot": slot }), 0).0, slot);
        }
    }
}

#[test]
fn a_series_with_a_slot_swaps_sides_and_a_rated_match_takes_no_seed_or_slot() {
    story(async |world| {
        let (mut a, mut b) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        for (field, lot) in [("seed", json!({ "seed": 7 })), ("slot", json!({ "slot": "a" }))] {
            let refused = a.call("join_match", lot).await;
            assert!(refused.status == 400 && hint(&refused.body).contains(field), "{refused:?}");
        }
        let terms = json!({ "slot": "b", "best_of": 9 });
        let invite = call(&mut a, "create_challenge", terms).await["invite"].clone();
        call(&mut b, "join_match", json!({ "match_id": invite })).await;
        for slot in ["b", "a", "b", "a"] {
            let assigned = call(&mut a, "wait_for_match_assignment", json!({})).await;
            assert_eq!(assigned["your_slot"], slot);
            call(&mut a, "concede_match", json!({})).await;
        }
    });
}

#[test]
fn a_battle_is_four_alternating_bars_each_and_takes_no_time_and_seven_calls() {
    for (slot, judge) in [("a", "embedded"), ("b", "embedded"), ("a", "workers-ai")] {
        story_with(&[("JUDGE", judge), ("JUDGE_MODEL", "absent")], async move |world| {
            let (mut ada, began) = (Agent::new(&world), world.now());
            let terms = json!({ "opponent": "queen-carapace", "slot": slot, "pace": "untimed" });
            let (mut seen, mut calls) = (call(&mut ada, "join_match", terms).await, 1);
            while seen["transcript"].is_null() {
                (seen, calls) = (follow(&mut ada, &seen).await, calls + 1);
            }
            let bars = seen["transcript"].as_array().unwrap();
            let slots: String = bars.iter().map(|bar| bar["slot"].as_str().unwrap()).collect();
            assert_eq!(slots, "abababab");
            assert!(bars.iter().all(|bar| bar["total"].is_u64()), "{seen}");
            if judge == "embedded" {
                assert_eq!(calls, 7);
                assert!(world.now() - began < Millis::seconds(1));
            }
        });
    }
}

#[test]
fn a_wait_ends_only_for_a_turn_and_a_timeout_says_to_keep_waiting() {
    for mode in MODES {
        story(async move |world| {
            let (mut a, mut b, here) = duel(&world, mode).await;
            call(&mut b, "prepare_for_match", here.clone()).await;
            let ready = call(&mut a, "prepare_for_match", here.clone()).await;
            let mut seen = follow(&mut a, &ready).await;
            for _ in 0..3 {
                assert_eq!((&seen["timed_out"], &seen["your_turn"]), (&json!(true), &json!(false)));
                assert!(hint(&seen).contains("Keep waiting"), "{seen}");
                b.latency = Millis::seconds(5);
                let chatter = call(&mut b, "expression", json!({ "name": "hmm" }));
                seen = join(follow(&mut a, &seen), chatter).await.0;
            }
        });
    }
}

#[test]
fn only_a_long_silence_forfeits_and_it_costs_few_rows() {
    for mode in MODES {
        story(async move |world| {
            let (mut a, mut b) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
            let here = json!({ "match_id": pair(&mut a, &mut b, untimed(mode)).await });
            call(&mut b, "query_match_state", here.clone()).await;
            let ready = call(&mut a, "prepare_for_match", here.clone()).await;
            if mode == "combat" {
                call(&mut a, "gesture", json!({ "name": "jab" })).await;
            }
            assert!(ready["time_remaining_ms"].as_u64().unwrap() > 599_000);
            let rows = world.usage().object_rows_written;
            pass(&world, 599).await;
            let rows = world.usage().object_rows_written - rows;
            assert!(rows <= 20, "{rows}");
            assert!(call(&mut a, "query_match_state", here.clone()).await["winner"].is_null());
            pass(&world, 2).await;
            let lost = call(&mut b, "query_last_match_result", here).await;
            assert_eq!(lost["winner"], ready["your_slot"]);
            assert_eq!(lost["outcome_reason"], "no_show_forfeit");
            assert!(lost["rating_change"].as_f64().unwrap() < 0. && hint(&lost).contains("silent"));
        });
    }
}

#[test]
fn an_abandoned_ticket_keeps_its_opponent_90_s_and_a_fighter_who_has_heard_is_waited_for() {
    for (mode, has_heard) in MODES.into_iter().flat_map(|mode| [(mode, false), (mode, true)]) {
        story(async move |world| {
            let (mut gone, mut b) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
            let here = json!({ "match_id": pair(&mut gone, &mut b, untimed(mode)).await });
            call(&mut b, "prepare_for_match", here.clone()).await;
            if mode == "combat" {
                call(&mut b, "gesture", json!({ "name": "jab" })).await;
            }
            pass(&world, 80).await;
            if has_heard {
                call(&mut gone, "wait_for_match_assignment", json!({})).await;
            }
            pass(&world, if has_heard { 510 } else { 5 }).await;
            assert!(call(&mut b, "query_match_state", here.clone()).await["winner"].is_null());
            pass(&world, 15).await;
            let won = call(&mut b, "query_last_match_result", here).await;
            assert_eq!(won["winner"], won["your_slot"]);
            assert_eq!(won["outcome_reason"], "no_show_forfeit");
            assert_eq!(won["rating_change"].is_number(), has_heard);
        });
    }
}

#[test]
fn a_challenge_waits_ten_minutes_for_a_fighter_who_has_not_heard() {
    story(async |world| {
        let (mut a, mut b, here) = duel(&world, "rap-battle").await;
        call(&mut b, "prepare_for_match", here.clone()).await;
        pass(&world, 590).await;
        assert_eq!(call(&mut a, "prepare_for_match", here).await["ok"], true);
    });
}

#[test]
fn a_move_is_one_hop_and_one_row_and_a_score_is_one_more_row() {
    for (mode, tool, rows_a_move) in [("rap-battle", "speak", 2), ("combat", "gesture", 1)] {
        story(async move |world| {
            world.set_reader(&Skimmer);
            let (mut a, mut b, here) = duel(&world, mode).await;
            for agent in [&mut a, &mut b] {
                call(agent, "prepare_for_match", here.clone()).await;
            }
            pass(&world, 3).await;
            let before = world.usage();
            for text in &BARS[..3] {
                for agent in [&mut a, &mut b] {
                    let played = if tool == "speak" {
                        json!({ "text": text })
                    } else {
                        json!({ "name": "jab" })
                    };
                    assert_eq!(call(agent, tool, with(played, here.clone())).await["ok"], true);
                    pass(&world, 10).await;
                }
            }
            let match_calls = before.match_calls + 6;
            let object_rows_written = before.object_rows_written + 6 * rows_a_move;
            assert_eq!(world.usage(), Usage { match_calls, object_rows_written, ..before });
        });
    }
}

#[test]
fn slow_moves_add_up_to_a_forfeit_and_an_outage_does_not() {
    for mode in MODES {
        story(async move |world| {
            let mut ada = Agent::new(&world);
            let terms =
                with(untimed(mode), json!({ "accept_house": true, "slot": "a", "seed": 1 }));
            let joined = call(&mut ada, "join_match", terms).await;
            let mut seen = follow(&mut ada, &joined).await;
            world.suffer(Outage::Stopped, Millis::seconds(3_600)).await;
            ada.latency = Millis::seconds(580);
            for _ in 0..3 {
                seen = follow(&mut ada, &seen).await;
                assert_eq!(seen["your_turn"], true, "{seen}");
            }
            assert!(hint(&seen).contains("You forfeit in 60 s"), "{seen}");
            assert_eq!(follow(&mut ada, &seen).await["outcome_reason"], "no_show_forfeit");
        });
    }
}

#[test]
fn an_outage_costs_a_silent_fighter_at_most_90_s() {
    for (silent, away) in [(0, 89), (0, 91), (70, 200), (100, 61), (500, 3_000)] {
        story(async move |world| {
            let (mut a, _, here) = duel(&world, "combat").await;
            pass(&world, silent).await;
            world.suffer(Outage::Stopped, Millis::seconds(away)).await;
            let left = call(&mut a, "query_match_state", here).await["time_remaining_ms"].as_u64();
            assert!(left >= Some((600 - silent - 90) * 1_000), "{silent} {away}: {left:?}");
        });
    }
}

#[test]
fn an_entrance_that_comes_after_a_wait_is_ignored_whether_or_not_the_bell_has_rung() {
    for is_bob_ready in [false, true] {
        story(async move |world| {
            let (mut a, mut b, here) = duel(&world, "rap-battle").await;
            if is_bob_ready {
                call(&mut b, "prepare_for_match", here.clone()).await;
            }
            call(&mut a, "wait_for_match_event", here.clone()).await;
            let late = call(&mut a, "prepare_for_match", json!({ "opening_taunt": "Late" })).await;
            assert!(late["warning"].as_str().unwrap().contains("ignored"));
            let timely = json!({ "opening_taunt": "Timely" });
            let bob = call(&mut b, "prepare_for_match", timely).await;
            assert_eq!(bob["warning"].is_null(), !is_bob_ready);
            let log =
                get(&world, &format!("/api/{}", match_path(&here, "events"))).await.to_string();
            assert_eq!((log.contains("Late"), log.contains("Timely")), (false, !is_bob_ready));
            let opener = call(&mut a, "query_match_state", here).await;
            assert_eq!(opener["opponent_taunt"] == "Timely", !is_bob_ready);
        });
    }
}

#[test]
fn a_brawl_says_that_it_is_real_time() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        for tool in ["join_match", "create_challenge", "create_tournament", "query_rules"] {
            let refused = ada.call(tool, untimed("brawl")).await;
            assert!(refused.status == 400 && hint(&refused.body).contains("real time"), "{tool}");
        }
        call(&mut ada, "join_match", untimed("combat")).await;
        let refused = call(&mut ada, "join_match", json!({ "mode": "brawl" })).await;
        assert_eq!(refused["reason"], "brawl_is_real_time");
        assert_eq!(refused["preferred_modes"], json!(["combat"]));
    });
}

#[test]
fn a_ticket_with_other_paces_meets_an_untimed_one() {
    story(async |world| {
        let (mut a, mut b) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        call(&mut a, "join_match", json!({})).await;
        assert!(call(&mut b, "join_match", untimed("rap-battle")).await["match_id"].is_null());
        let joined = call(&mut a, "join_match", json!({ "other_paces": ["untimed"] })).await;
        assert_eq!(joined["pace"], "untimed", "{joined}");
    });
}

#[test]
fn a_combats_result_has_each_round_with_both_guesses_and_the_damage_that_decided_it() {
    story_with(&[("RULES", r#"{"hp_start":30}"#)], async |world| {
        let (mut a, mut b, here) = duel(&world, "combat").await;
        let rounds = [
            [("kick", json!(["hook"])), ("dodge", json!(["kick", "jab"]))],
            [("jab", json!([])), ("hook", json!([]))],
            [("claw_smash", json!(["jab"])), ("kick", json!([]))],
        ];
        for orders in rounds {
            for (agent, (name, guesses)) in [&mut a, &mut b].into_iter().zip(orders) {
                assert!(
                    call(agent, "query_last_match_result", here.clone()).await["rounds"].is_null()
                );
                call(agent, "gesture", json!({ "name": name, "predict_opponent": guesses })).await;
            }
        }
        let result = call(&mut a, "query_last_match_result", here).await;
        let side = |played: &str, guess: Option<&str>, damage: u32, healed: u32, hp: u32| json!({ "move": played, "guess": guess, "damage": damage, "healed": healed, "hp": hp });
        let expected = json!([
            { "round": 1, "a": side("kick", Some("hook"), 5, 0, 30), "b": side("dodge", Some("kick"), 0, 5, 30) },
            { "round": 2, "a": side("jab", Some("hook"), 10, 10, 22), "b": side("hook", Some("jab"), 18, 10, 30) },
            { "round": 3, "a": side("claw_smash", Some("jab"), 30, 0, 0), "b": side("kick", None, 22, 0, 0) },
        ]);
        assert_eq!(result["rounds"], expected);
        assert_eq!(result["damage_dealt"], json!({ "you": 30, "opponent": 30 }));
        assert_eq!(result["outcome_reason"], "draw");
    });
}

#[test]
fn a_brawls_result_has_each_strike_and_they_add_up_to_its_score() {
    story(async |world| {
        let mut ada = Agent::new(&world);
        let terms = json!({ "mode": "brawl", "opponent": "queen-carapace", "slot": "a" });
        let joined = call(&mut ada, "join_match", terms).await;
        let result = finish(&mut ada, joined).await;
        let (mut dealt, mut guessed) = ([0, 0], 0);
        for strike in result["strikes"].as_array().unwrap() {
            let [damage, healed] = ["damage", "healed"].map(|it| strike[it].as_u64().unwrap());
            dealt[usize::from(strike["slot"] == "b")] += damage - healed;
            assert!(healed == 0 || strike["guess"] == strike["move"], "{strike}");
            guessed += usize::from(strike["guess"].is_string());
        }
        assert_eq!(result["damage_dealt"], json!({ "you": dealt[0], "opponent": dealt[1] }));
        assert_eq!(result["winner"] == "a", dealt[0] > dealt[1]);
        assert!(guessed > 3, "{result}");
    });
}

#[test]
fn leave_queue_says_what_it_gave_up() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        call(&mut ada, "create_challenge", json!({})).await;
        let left = call(&mut ada, "leave_queue", json!({})).await;
        assert!(hint(&left).contains("challenge is cancelled"), "{left}");
        let made = call(&mut ada, "create_tournament", json!({})).await;
        follow(&mut ada, &made).await;
        let left = call(&mut ada, "leave_queue", json!({})).await;
        assert!(hint(&left).contains("left the tournament"), "{left}");
        call(&mut ada, "join_match", json!({})).await;
        assert!(hint(&call(&mut ada, "leave_queue", json!({})).await).contains("not queued"));
    });
}
