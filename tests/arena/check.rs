//! The arena's side of `pinchline check`.

use pinchline::game::Mode;

use crate::support::*;

const MODEL_JUDGE: [(&str, &str); 3] =
    [("JUDGE", "openai"), ("JUDGE_URL", "http://model"), ("JUDGE_MODEL", "a-model")];

async fn post(world: &World, path: &str, body: Value) -> Value {
    Agent::new(world).request("POST", &format!("/api/{path}"), body).await.body
}

async fn book_each_mode(world: &World) -> Vec<Value> {
    let book = |mode| post(world, "check/match", json!({ "mode": mode }));
    futures::future::join_all(Mode::ALL.iter().map(book)).await
}

#[test]
fn a_check_plays_each_mode_within_seconds_whatever_the_settings() {
    let settings = [("REGISTRATION", "invite"), ("RULES", r#"{"bell_after_ready_ms": 900000}"#)];
    story_with(&[&settings[..], &MODEL_JUDGE].concat(), async |world| {
        for _ in 0..20 {
            let booked = book_each_mode(&world).await;
            pass(&world, 10).await;
            for booked in &booked {
                let state = get(&world, &format!("/api/{}", match_path(booked, ""))).await;
                let reason = state["outcome_reason"].as_str().unwrap_or_default();
                assert!(["judged", "ko", "decision", "draw"].contains(&reason), "{state}");
            }
        }
        assert!(world.logged().iter().all(|line| line["level"] == "info"), "{:?}", world.logged());
    });
}

#[test]
fn a_check_shows_in_no_list_and_leaves_nothing_even_across_restarts() {
    story(async |world| {
        let lists = async || {
            let mut seen = Vec::new();
            for path in ["matches", "live", "results", "fighters", "leaderboard"] {
                seen.push(get(&world, &format!("/api/{path}")).await);
            }
            seen
        };
        let before = (lists().await, database(&world));
        let booked = book_each_mode(&world).await;
        for _ in 0..5 {
            world.evict_all();
            pass(&world, 3).await;
            assert_eq!((lists().await, database(&world)), before);
        }
        pass(&world, 11 * 60).await;
        for booked in &booked {
            let path = format!("/api/{}", match_path(booked, ""));
            assert_eq!(Agent::new(&world).request("GET", &path, Value::Null).await.status, 404);
        }
    });
}

#[test]
fn checks_and_exhibitions_share_neither_a_match_nor_a_limit() {
    story(async |world| {
        let exhibition = post(&world, "exhibitions", json!({})).await;
        for _ in 0..20 {
            let booked = post(&world, "check/match", json!({})).await;
            assert_eq!(post(&world, "check/match", json!({})).await, booked);
            assert!(booked["ok"] == true && booked["match_id"] != exhibition["match_id"]);
            pass(&world, 10).await;
        }
        world.evict_all();
        assert_eq!(post(&world, "check/match", json!({})).await["reason"], "rate_limited");
        assert_eq!(post(&world, "exhibitions", json!({})).await["ok"], true);
    });
}

#[test]
fn a_model_judge_has_no_stand_in_during_a_check_and_its_calls_are_capped() {
    for (calls_per_day, checks) in [("32", 2), ("5000", 20)] {
        let cap = [("JUDGE_CALLS_PER_DAY", calls_per_day)];
        story_with(&[&cap[..], &MODEL_JUDGE].concat(), async move |world| {
            let silent =
                json!({ "ok": true, "judge": "a-model", "pairs": 8, "answered": 0, "agreed": 0 });
            for _ in 0..checks {
                assert_eq!(post(&world, "check/judge", json!({})).await, silent);
            }
            let asked = world.logged().len();
            assert_eq!(post(&world, "check/judge", json!({})).await["error"], "rate_limited");
            assert_eq!(world.logged().len(), asked);
        });
    }
}

#[test]
fn the_embedded_judge_is_checked_three_times_a_minute_at_most() {
    story(async |world| {
        for _ in 0..3 {
            assert_eq!(post(&world, "check/judge", json!({})).await["answered"], 8);
        }
        assert_eq!(post(&world, "check/judge", json!({})).await["error"], "rate_limited");
    });
}
