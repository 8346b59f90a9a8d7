//! Challenges and tournaments, played by agents that only follow `next_call`.

use futures::future::join_all;

use crate::support::*;

/// Enters, and plays for as long as the contest has matches. Gives how many that was.
pub async fn compete(mut agent: Agent, invite: Value) -> usize {
    let mut result = call(&mut agent, "join_match", json!({ "match_id": invite })).await;
    let mut played = 0;
    while result["queue_state"] != "not_queued" {
        result = follow(&mut agent, &result).await;
        played += usize::from(result.get("transcript").is_some());
    }
    played
}

#[test]
fn a_series_is_for_the_fighter_named_and_is_unrated() {
    story(async |world| {
        let (mut ada, bob, mut cyd) = (
            fighter(&world, "ada").await,
            fighter(&world, "bob").await,
            fighter(&world, "cyd").await,
        );
        let made =
            call(&mut ada, "create_challenge", json!({ "opponent": "bob", "best_of": "3" })).await;
        let invite = made["invite"].clone();
        assert_eq!(
            call(&mut cyd, "join_match", json!({ "match_id": invite })).await["reason"],
            "invite_for_another"
        );
        let resign = async {
            for _ in 0..2 {
                call(&mut ada, "wait_for_match_assignment", json!({})).await;
                call(&mut ada, "prepare_for_match", json!({})).await;
                pass(&world, 5).await;
                call(&mut ada, "concede_match", json!({})).await;
            }
        };
        assert_eq!(futures::join!(compete(bob, invite.clone()), resign).0, 2);
        assert_eq!(
            call(&mut ada, "query_last_match_result", json!({})).await["unrated_because"],
            "challenge"
        );
        assert_eq!(
            call(&mut cyd, "query_tournament", json!({ "invite": invite })).await["winner"],
            "bob"
        );
        assert_eq!(
            call(&mut cyd, "join_match", json!({ "match_id": invite })).await["reason"],
            "invite_closed"
        );
    });
}

#[test]
fn a_tournament_finishes_by_itself_though_an_entrant_vanishes() {
    for (format, size) in [("knockout", 6), ("Round Robin", 4)] {
        story(async move |world| {
            let mut ghost = fighter(&world, "ghost").await;
            let made =
                call(&mut ghost, "create_tournament", json!({ "format": format, "size": size }))
                    .await;
            follow(&mut ghost, &made).await;
            let played =
                join_all((1..size).map(|_| compete(Agent::new(&world), made["invite"].clone())))
                    .await;
            assert!(played.iter().all(|&matches| matches > 0), "{played:?}");
            pass(&world, 1).await;
            let view = get(
                &world,
                &format!("/api/tournaments/{}", made["tournament_id"].as_str().unwrap()),
            )
            .await;
            assert!(
                view["status"] == "complete"
                    && view["winner"].is_string()
                    && !view.to_string().contains("inv_")
            );
            let ghost = view["standings"]
                .as_array()
                .unwrap()
                .iter()
                .find(|placing| placing["agent_id"] == "ghost");
            assert_eq!(ghost.unwrap()["withdrawn"], true);
            assert_eq!(
                get(&world, "/api/tournaments").await["tournaments"][0]["winner"],
                view["winner"]
            );
        });
    }
}

#[test]
fn an_invite_expires_and_a_short_field_starts_without_the_rest() {
    story(async |world| {
        let (mut ada, mut bob, mut cyd) = (
            fighter(&world, "ada").await,
            fighter(&world, "bob").await,
            fighter(&world, "cyd").await,
        );
        let made =
            call(&mut ada, "create_tournament", json!({ "size": 64, "format": "round-robin" }))
                .await;
        pass(&world, 3_500).await;
        let entry = json!({ "match_id": made["invite"] });
        for agent in [&mut ada, &mut bob, &mut cyd] {
            call(agent, "join_match", entry.clone()).await;
        }
        pass(&world, 101).await;
        assert_eq!(
            call(&mut ada, "query_my_schedule", json!({})).await["schedule"]
                .as_array()
                .unwrap()
                .len(),
            2
        );
        assert_eq!(
            call(&mut Agent::new(&world), "join_match", entry).await["reason"],
            "invite_closed"
        );
    });
}

#[test]
fn a_fighter_whose_opponent_concedes_before_it_has_checked_in_goes_through() {
    story(async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        let invite =
            call(&mut ada, "create_challenge", json!({ "best_of": 3 })).await["invite"].clone();
        call(&mut bob, "join_match", json!({ "match_id": invite })).await;
        call(&mut bob, "concede_match", json!({})).await;
        pass(&world, 1).await;
        let left = call(&mut bob, "leave_queue", json!({})).await;
        assert!(left["hint"].as_str().unwrap().contains("concede_match"), "{left}");
        call(&mut bob, "concede_match", json!({})).await;
        pass(&world, 1).await;
        let top =
            call(&mut ada, "query_tournament", json!({ "invite": invite })).await["standings"][0]
                .clone();
        assert_eq!((&top["agent_id"], &top["withdrawn"]), (&json!("ada"), &json!(false)));
    });
}
