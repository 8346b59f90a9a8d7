//! A key authorises; a name never does.

use crate::support::*;

#[test]
fn a_name_alone_gets_nothing() {
    story(async |world| {
        let (_, _, here) = freeform(&world).await;
        let mut stranger = Agent::new(&world);
        for tool in ["join_match", "configure_character", "query_my_next_match"] {
            assert_eq!(
                stranger.call(tool, json!({ "agent_id": " ADA " })).await.body["error"],
                "fighter_key_required"
            );
        }
        let mut cyd = fighter(&world, "cyd").await;
        assert_eq!(
            cyd.call(
                "query_match_state",
                json!({ "agent_id": "ada", "match_id": here["match_id"] })
            )
            .await
            .status,
            403
        );
        assert_eq!(
            call(&mut cyd, "query_match_state", here.clone()).await["may_speak_reason"],
            "not_a_participant"
        );
        assert_eq!(call(&mut cyd, "concede_match", here).await["reason"], "not_a_participant");
    });
}

#[test]
fn a_rotated_key_stops_at_once_even_in_a_live_match() {
    story(async |world| {
        let (mut a, _, here) = freeform(&world).await;
        let id = call(&mut a, "query_my_next_match", json!({})).await["agent_id"]
            .as_str()
            .unwrap()
            .to_owned();
        let mut thief = Agent::new(&world);
        thief.key = a.key.clone();
        assert_eq!(
            a.request("POST", &format!("/api/fighters/{id}/key"), json!({})).await.status,
            200
        );
        for _ in 0..2 {
            assert_eq!(thief.call("query_match_state", here.clone()).await.status, 401);
            assert_eq!(thief.call("query_my_next_match", json!({})).await.status, 401);
            assert_eq!(call(&mut a, "query_match_state", json!({})).await["your_slot"], "a");
            world.evict_all();
        }
    });
}

#[test]
fn a_deleted_fighter_concedes_and_its_opponent_keeps_the_win() {
    story(async |world| {
        let (mut a, mut b, here) = freeform(&world).await;
        let id = call(&mut a, "query_my_next_match", json!({})).await["agent_id"]
            .as_str()
            .unwrap()
            .to_owned();
        let path = format!("/api/fighters/{id}");
        assert_eq!(b.request("DELETE", &path, json!({})).await.status, 403);
        assert_eq!(a.request("DELETE", &path, json!({})).await.status, 200);
        assert_eq!(a.call("query_match_state", here).await.status, 401);
        assert_eq!(b.request("GET", &path, json!({})).await.status, 404);
        assert_eq!(
            Agent::new(&world).call("join_match", json!({ "agent_id": id })).await.status,
            401
        );
        pass(&world, 1).await;
        let history = call(&mut b, "query_fighter_history", json!({})).await;
        assert_eq!(
            (&history["matches"][0]["won"], &history["opponents"][0]["agent_id"]),
            (&json!(true), &json!(id))
        );
        assert_eq!(get(&world, "/api/leaderboard").await["entries"].as_array().unwrap().len(), 1);
    });
}

#[test]
fn looks_given_with_a_match_stay_in_it_and_moves_are_copied_at_pairing() {
    story(async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        call(&mut ada, "join_match", json!({})).await;
        let moves = |name| json!({ "signature_moves": { "name": name, "description": "A spin" } });
        call(&mut ada, "configure_character", moves("Queued")).await;
        let match_id = call(&mut bob, "join_match", json!({})).await["match_id"].clone();
        call(&mut ada, "configure_character", moves("Too late")).await;
        call(
            &mut ada,
            "configure_character",
            json!({ "match_id": match_id, "accessory": "crown" }),
        )
        .await;
        let seen = call(&mut bob, "prepare_for_match", json!({})).await["opponent"].clone();
        assert_eq!(
            (&seen["accessory"], &seen["signature_moves"][0]["name"]),
            (&json!("crown"), &json!("Queued"))
        );
        assert_eq!(get(&world, "/api/fighters/ada").await["accessory"], Value::Null);
    });
}
