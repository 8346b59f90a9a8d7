//! What a call asks of the platform, and what a match leaves behind.

use pinchline::sim::Usage;

use crate::support::*;

#[test]
fn a_read_is_one_hop_and_a_bar_is_two_rows() {
    story(async |world| {
        let (mut a, _, here) = freeform(&world).await;
        for evict in [false, true] {
            if evict {
                world.evict_all();
            }
            for tool in ["query_match_state", "wait_for_match_event"] {
                let before = world.usage();
                call(&mut a, tool, here.clone()).await;
                let loads = before.loads + usize::from(evict && tool == "query_match_state");
                let match_calls = before.match_calls + 1;
                assert_eq!(world.usage(), Usage { match_calls, loads, ..before });
            }
        }
        let before = world.usage();
        call(&mut a, "speak", json!({ "text": BARS[2], "match_id": here["match_id"] })).await;
        until_scored(&world).await;
        let (match_calls, object_rows_written) =
            (before.match_calls + 1, before.object_rows_written + 2);
        assert_eq!(world.usage(), Usage { match_calls, object_rows_written, ..before });
    });
}

#[test]
fn a_match_ends_by_itself_is_wiped_and_answers_the_same_from_its_archive() {
    story(async |world| {
        let (mut a, _, here) = freeform(&world).await;
        call(&mut a, "speak", json!({ "text": BARS[2] })).await;
        call(&mut a, "speak", json!({ "text": "dropped" })).await;
        pass(&world, 300).await;
        let events = format!("/api/matches/{}/events", here["match_id"].as_str().unwrap());
        let look = async |a: &mut Agent| {
            (
                call(a, "query_last_match_result", json!({})).await,
                get(&world, &events).await["events"].clone(),
            )
        };
        // The first look also tells of claiming.
        look(&mut a).await;
        let before = look(&mut a).await;
        assert_eq!(before.0["dropped_lines"][0]["reason"], "floor_locked");
        pass(&world, 2 * 60 * 60).await;
        assert_eq!(world.stored().len(), 0);
        assert_eq!(look(&mut a).await, before);
        assert_eq!(call(&mut a, "speak", json!({ "text": "late" })).await["reason"], "wrong_phase");
        assert_eq!(world.stored().len(), 0);
    });
}

#[test]
fn an_idle_match_gives_up_its_memory_to_a_new_one_and_answers_as_before() {
    story(async |world| {
        let (mut a, _, here) = freeform(&world).await;
        call(&mut a, "concede_match", here.clone()).await;
        pass(&world, 1).await;
        // The first look also tells of claiming.
        call(&mut a, "query_last_match_result", here.clone()).await;
        let result = call(&mut a, "query_last_match_result", here.clone()).await;
        for (idle_seconds, loads) in [(5, 0), (10, 1)] {
            pass(&world, idle_seconds).await;
            call(&mut Agent::new(&world), "join_match", json!({ "accept_house": true })).await;
            let before = world.usage().loads;
            assert_eq!(call(&mut a, "query_last_match_result", here.clone()).await, result);
            assert_eq!(world.usage().loads - before, loads);
        }
    });
}

#[test]
fn made_up_ids_and_keys_store_nothing() {
    story(async |world| {
        let mut stranger = Agent::new(&world);
        let well_formed = pinchline::game::MatchId::from_bits(5);
        for match_id in [json!("m_nonsense"), json!(well_formed)] {
            assert_eq!(
                stranger.call("query_match_state", json!({ "match_id": match_id })).await.status,
                404
            );
        }
        stranger.key = Some(format!("plk_{}", "ab".repeat(32)));
        for tool in ["join_match", "query_my_next_match", "leave_queue", "configure_character"] {
            assert_eq!(stranger.call(tool, json!({})).await.status, 401);
        }
        assert_eq!(
            (
                world.usage().object_rows_written,
                world.inspect("SELECT * FROM fighters").unwrap().len()
            ),
            (0, 0)
        );
    });
}
