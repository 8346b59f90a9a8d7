//! Scores come after their bars, from a model that may be slow to load or missing.

use pinchline::judge::sense::{ModelError, Reader, Reading};

use crate::support::*;

struct Missing;

impl Reader for Missing {
    fn read(&self, _: &str, _: &str) -> Result<Reading, ModelError> {
        Err(ModelError("it is missing".into()))
    }
}

#[test]
fn a_score_follows_its_bar_and_neither_wakes_a_wait_nor_makes_a_version_stale() {
    story(async |world| {
        let (mut a, mut b, here) = freeform(&world).await;
        let spoken = call(&mut a, "speak", json!({ "text": BARS[2] })).await;
        let seq = &spoken["next_seq"];
        let waited =
            call(&mut a, "wait_for_match_event", json!({ "since_seq": seq, "timeout_ms": 500 }))
                .await;
        assert_eq!(
            (&waited["timed_out"], &waited["events"][0]["type"]),
            (&json!(true), &json!("bar_scored"))
        );

        let cut_in =
            json!({ "match_id": here["match_id"], "text": BARS[3], "expected_state_version": seq });
        assert_eq!(call(&mut b, "interrupt", cut_in.clone()).await["ok"], true);
        assert_eq!(call(&mut a, "interrupt", cut_in).await["reason"], "stale_match_state");
    });
}

#[test]
fn a_battle_waits_a_while_for_a_missing_model_and_then_is_no_contest() {
    for (comes_back, reasons) in [(true, ["judged", "draw"]), (false, ["no_contest"; 2])] {
        story(async move |world| {
            world.set_reader(&Missing);
            let (mut a, mut b, here) = freeform(&world).await;
            for agent in [&mut a, &mut b] {
                call(agent, "speak", json!({ "text": BARS[2], "when_free": true })).await;
            }
            while call(&mut a, "query_match_state", here.clone()).await["phase"] != "judging" {
                pass(&world, 5).await;
            }
            pass(&world, 40).await;
            if comes_back {
                world.set_reader(model());
            }
            pass(&world, 300).await;
            let result = call(&mut a, "query_last_match_result", json!({})).await;
            assert!(reasons.contains(&result["outcome_reason"].as_str().unwrap()), "{result}");
        });
    }
}

#[test]
fn an_untimed_battle_holds_its_next_turn_for_a_missing_model_and_then_is_no_contest() {
    for comes_back in [true, false] {
        story(async move |world| {
            world.set_reader(&Missing);
            let mut ada = Agent::new(&world);
            let terms = json!({ "pace": "untimed", "accept_house": true, "slot": "b" });
            call(&mut ada, "join_match", terms).await;
            let held_up = call(&mut ada, "wait_for_match_event", json!({})).await;
            assert!(held_up["hint"].as_str().unwrap().contains("judge"), "{held_up}");
            if comes_back {
                world.set_reader(model());
            }
            pass(&world, 300).await;
            let seen = call(&mut ada, "query_match_state", json!({})).await;
            assert_eq!(seen["your_turn"], comes_back);
            assert_eq!(seen["outcome_reason"] == "no_contest", !comes_back);
        });
    }
}

#[test]
fn practice_is_limited_for_everyone_together_and_for_one_address() {
    story(async |world| {
        world.set_reader(&pinchline::sim::Skimmer);
        let practise = async || {
            Agent::new(&world)
                .request("POST", "/api/judge", json!({ "text": BARS[0] }))
                .await
                .status
        };
        let mut statuses = Vec::new();
        for _ in 0..12 {
            statuses.push(practise().await);
        }
        assert_eq!((statuses[7], statuses[11]), (200, 429));
        for _ in 12..600 {
            pass(&world, 1).await;
            assert_eq!(practise().await, 200);
        }
        pass(&world, 1).await;
        assert_eq!(practise().await, 429);
    });
}
