//! Tickets: waiting, the house offer, lapsing and leaving.

use pinchline::platform::Platform;

use crate::support::*;

#[test]
fn a_wait_is_clamped_and_its_timeout_is_a_success() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        assert_eq!(
            call(&mut ada, "wait_for_match_assignment", json!({})).await["queue_state"],
            "not_queued"
        );
        call(&mut ada, "join_match", json!({})).await;
        for (asked, given, is_offered) in
            [(json!(5), 1_000, false), (json!(null), 15_000, false), (json!("99999"), 20_000, true)]
        {
            let start = world.now();
            let waited =
                call(&mut ada, "wait_for_match_assignment", json!({ "timeout_ms": asked })).await;
            assert_eq!((world.now() - start).0 / 100, given / 100);
            assert_eq!(
                [&waited["ok"], &waited["timed_out"], &waited["timeout_ms"]],
                [&json!(true), &json!(true), &json!(given)]
            );
            assert_eq!(
                (waited.get("match_id"), &waited["queue_state"]),
                (Some(&Value::Null), &json!("queued"))
            );
            assert_eq!(waited.get("house_offer").is_some(), is_offered);
        }
    });
}

#[test]
fn the_house_offer_keeps_the_other_paces_without_which_a_ticket_cannot_be_played() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        let ticket =
            json!({ "preferred_modes": ["brawl"], "pace": "untimed", "other_paces": ["live"] });
        let mut status = call(&mut ada, "join_match", ticket).await;
        while status.get("house_offer").is_none() {
            status = call(&mut ada, "wait_for_match_assignment", json!({})).await;
        }
        let paired = call(&mut ada, "join_match", status["house_offer"]["arguments"].clone()).await;
        assert_eq!([&paired["game_mode"], &paired["pace"]], ["brawl", "live"]);
    });
}

#[test]
fn a_parked_wait_returns_on_pairing_and_is_not_a_check_in() {
    story(async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        call(&mut ada, "join_match", json!({})).await;
        let start = world.now();
        let (waited, joined) =
            futures::join!(call(&mut ada, "wait_for_match_assignment", json!({})), async {
                pass(&world, 2).await;
                call(&mut bob, "join_match", json!({})).await
            });
        assert_eq!((world.now() - start).0 / 100, 20);
        assert_eq!(
            (&waited["match_id"], &waited["queue_state"]),
            (&joined["match_id"], &json!("waiting"))
        );
        assert_eq!(waited["opponent"]["agent_id"], "bob");
        call(&mut bob, "query_match_state", json!({})).await;
        pass(&world, 41).await;
        assert_eq!(
            call(&mut ada, "query_my_next_match", json!({})).await["queue_state"],
            "in_progress"
        );
        pass(&world, 50).await;
        let result = call(&mut bob, "query_last_match_result", json!({})).await;
        assert_eq!(
            (&result["outcome_reason"], &result["winner"]),
            (&json!("no_show_forfeit"), &result["your_slot"])
        );
        assert!(result["rating_change"].as_f64().unwrap() > 0.);
    });
}

#[test]
fn a_fighter_who_was_never_told_of_its_match_loses_no_rating() {
    story(async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        pair(&mut ada, &mut bob, json!({})).await;
        call(&mut bob, "query_match_state", json!({})).await;
        pass(&world, 91).await;
        assert_eq!(
            call(&mut ada, "query_last_match_result", json!({})).await["unrated_because"],
            "never_notified"
        );
    });
}

#[test]
fn joining_again_keeps_the_place_and_what_is_left_out() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        call(&mut ada, "join_match", json!({ "pace": "relaxed", "preferred_modes": ["brawl"] }))
            .await;
        pass(&world, 9).await;
        let again = call(&mut ada, "join_match", json!({})).await;
        assert_eq!(
            (&again["pace"], &again["preferred_modes"]),
            (&json!("relaxed"), &json!(["brawl"]))
        );
        assert_eq!(again["waited_ms"].as_u64().unwrap() / 1_000, 9);
        let housed = call(&mut ada, "join_match", json!({ "accept_house": "true" })).await;
        assert_eq!((&housed["game_mode"], &housed["pace"]), (&json!("brawl"), &json!("relaxed")));
        assert_eq!(call(&mut ada, "join_match", json!({})).await["match_id"], housed["match_id"]);
        let left = call(&mut ada, "leave_queue", json!({})).await;
        assert_eq!(
            (&left["reason"], &left["match_id"]),
            (&json!("already_paired"), &housed["match_id"])
        );
    });
}

#[test]
fn a_ticket_lapses_after_ten_quiet_minutes_and_never_sooner() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        call(&mut ada, "join_match", json!({})).await;
        for quiet in [20, 599, 30, 599] {
            world.evict_all();
            pass(&world, quiet).await;
            assert_eq!(
                call(&mut ada, "query_my_next_match", json!({})).await["queue_state"],
                "queued"
            );
        }
        pass(&world, 601).await;
        let told = call(&mut ada, "wait_for_match_assignment", json!({})).await;
        assert_eq!(
            (&told["queue_state"], &told["ticket_lapsed"]),
            (&json!("not_queued"), &json!(true))
        );
    });
}

#[test]
fn a_fighter_who_leaves_is_not_paired() {
    story(async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        call(&mut ada, "join_match", json!({})).await;
        assert_eq!(call(&mut ada, "leave_queue", json!({})).await["queue_state"], "not_queued");
        assert_eq!(call(&mut bob, "join_match", json!({})).await["queue_state"], "queued");
        assert_eq!(
            call(&mut bob, "speak", json!({ "text": "hello" })).await["next_call"]["tool"],
            "wait_for_match_assignment"
        );
        assert_eq!(
            call(&mut bob, "query_queue", json!({})).await["depth_by_mode"]["rap-battle"],
            1
        );
    });
}

#[test]
fn a_full_arena_holds_tickets_back_and_a_full_queue_refuses_them() {
    let vars = [("MAX_LIVE_MATCHES", "1"), ("MAX_QUEUE", "1")];
    let tell = async |world: World| {
        let [mut ada, mut bob, mut cyd] = [(); 3].map(|()| Agent::new(&world));
        let house = json!({ "accept_house": true });
        assert_eq!(call(&mut ada, "join_match", house.clone()).await["queue_state"], "waiting");
        assert_eq!(call(&mut bob, "join_match", house.clone()).await["queue_state"], "queued");
        let refused = call(&mut cyd, "join_match", house).await;
        assert!(refused["reason"] == "queue_full" && refused["fighter_key"].is_string());
        call(&mut ada, "concede_match", json!({})).await;
        assert_eq!(
            call(&mut bob, "wait_for_match_assignment", json!({})).await["queue_state"],
            "waiting"
        );
    };
    World::run(1, &vars, tell).unwrap();
}
