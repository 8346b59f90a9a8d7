//! Claiming a fighter for an account, and what owning it changes.

use super::*;

#[test]
fn the_operator_can_undo_a_claim_and_only_then_issue_a_key() {
    scene(async |mut scene| {
        assert_eq!(scene.operate("POST", "key").await["error"], "already_claimed");
        scene.operate("DELETE", "claim").await;
        assert_eq!(scene.outcomes().await, ["ok", "not_your_fighter", "invalid_token"]);
        let issued = scene.operate("POST", "key").await;
        assert_eq!(scene.outcome(&scene.key).await, "invalid_fighter_key");
        scene.key.key = issued["fighter_key"].as_str().map(Into::into);
        let rightful = browser(&scene.world, "laptop", "sign_up").await;
        assert_eq!(rightful.claim(&mut scene.key).await["ok"], true);
        assert_eq!(scene.outcome(&scene.client).await, "invalid_token");
    });
}

#[test]
fn a_claimed_fighter_cannot_be_taken_by_its_key_or_by_another_account() {
    scene(async |scene| {
        let stranger = browser(&scene.world, "laptop", "sign_up").await;
        let before = database(&scene.world);
        let secret = json!({ "idempotency_key": "9f86d081884c7d659a2feaa0c55ad015" });
        for (method, path) in [
            ("POST", "/api/tools/request_claim_code"),
            ("POST", "/api/fighters/ada/key"),
            ("DELETE", "/api/fighters/ada"),
        ] {
            let reply = scene.key.clone().request(method, path, secret.clone()).await;
            assert_eq!(reply.body["error"], "already_claimed");
            assert_eq!(scene.client.clone().request(method, path, json!({})).await.status, 401);
        }
        for (method, path) in
            [("PATCH", "ada"), ("POST", "ada/key"), ("DELETE", "ada"), ("PATCH", "bob")]
        {
            let path = format!("/fighters/{path}");
            assert_eq!(stranger.send(method, &path, json!({})).await["error"], "not_your_fighter");
        }
        for holder in [&scene.key, &scene.client] {
            assert_eq!(Browser(holder.clone()).page().await["error"], "signed_out");
        }
        assert_eq!(scene.outcome(&stranger.0).await, "not_your_fighter");
        assert_eq!(database(&scene.world), before);
    });
}

#[test]
fn a_claim_link_works_once_for_15_minutes_and_only_while_its_key_does() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        let (first, second) =
            (browser(&world, "a", "sign_up").await, browser(&world, "b", "sign_up").await);
        let is_refused = async |link: &Value| {
            let before = database(&world);
            let reply = second.send("POST", "/claims", link.clone()).await;
            reply["error"] == "invalid_claim_link" && database(&world) == before
        };
        assert!(is_refused(&json!({ "code": format!("plc_{}", "0".repeat(64)) })).await);
        let late = link(&mut ada).await;
        pass(&world, 15 * 60).await;
        assert!(is_refused(&late).await);
        let of_old_key = link(&mut ada).await;
        ada.request("POST", "/api/fighters/ada/key", json!({})).await;
        assert!(is_refused(&of_old_key).await);

        let (good, spare) = (link(&mut ada).await, link(&mut ada).await);
        pass(&world, 15 * 60 - 1).await;
        let both = futures::join!(
            first.send("POST", "/claims", good.clone()),
            second.send("POST", "/claims", good.clone())
        );
        assert_ne!(both.0["ok"], both.1["ok"]);
        assert!(is_refused(&good).await && is_refused(&spare).await);
    });
}

#[test]
fn a_claim_link_is_refused_in_public_text_and_a_session_alone_gets_none() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        let url = call(&mut ada, "request_claim_code", json!({})).await["claim_url"].clone();
        for (tool, field, arguments) in with_each_text(url.as_str().unwrap().get(20..50).unwrap()) {
            let hint = ada.call(tool, arguments).await.body["hint"].to_string();
            assert!(hint.contains("this text is public"), "{tool} {field}: {hint}");
        }
        ada.open_session().await;
        ada.call_over_mcp("join_match", json!({})).await;
        ada.key = None;
        let asked = ada.call_over_mcp("request_claim_code", json!({})).await;
        assert_eq!(asked.body["error"], "fighter_key_required");
    });
}

#[test]
fn only_the_first_result_of_an_unclaimed_fighter_tells_of_claiming() {
    story(async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        browser(&world, "phone", "sign_up").await.claim(&mut bob).await;
        let mut told = Vec::new();
        for _ in 0..2 {
            pair(&mut ada, &mut bob, json!({})).await;
            call(&mut ada, "concede_match", json!({})).await;
            for agent in [&bob, &ada, &ada] {
                let result = call(&mut agent.clone(), "query_last_match_result", json!({})).await;
                told.push(result["hint"].to_string().contains("request_claim_code"));
                world.evict_all();
            }
        }
        assert_eq!(told, [false, true, false, false, false, false]);
    });
}

#[test]
fn two_fighters_of_one_account_are_not_rated_even_if_one_is_claimed_or_deleted_in_mid_match() {
    for is_deleted in [false, true] {
        story(async move |world| {
            let (mut a, mut b, here) = freeform(&world).await;
            let owner = browser(&world, "phone", "sign_up").await;
            let loser = owner.claim(&mut a).await["agent_id"].clone();
            owner.claim(&mut b).await;
            match is_deleted {
                true => {
                    owner
                        .send(
                            "DELETE",
                            &format!("/fighters/{}", loser.as_str().unwrap()),
                            json!({}),
                        )
                        .await
                }
                false => call(&mut a, "concede_match", json!({})).await,
            };
            pass(&world, 1).await;
            let result = call(&mut b, "query_last_match_result", here).await;
            assert_eq!(result["unrated_because"], "same_account");
            assert_eq!(get(&world, "/api/leaderboard").await["entries"], json!([]));
        });
    }
}

#[test]
fn an_account_holds_25_crabs_and_a_link_that_did_not_fit_still_works() {
    story(async |world| {
        let owner = browser(&world, "phone", "sign_up").await;
        let create = async || owner.send("POST", "/fighters", json!({})).await;
        let made = futures::future::join_all((0..30).map(|_| create())).await;
        assert_eq!(owner.page().await["fighters"].as_array().unwrap().len(), 25);
        assert_eq!(create().await["error"], "account_full");
        let link = link(&mut fighter(&world, "ada").await).await;
        assert_eq!(owner.send("POST", "/claims", link.clone()).await["error"], "account_full");
        let one = made.iter().find_map(|made| made["agent_id"].as_str()).unwrap();
        owner.send("DELETE", &format!("/fighters/{one}"), json!({})).await;
        assert_eq!(owner.send("POST", "/claims", link).await["ok"], true);
    });
}
