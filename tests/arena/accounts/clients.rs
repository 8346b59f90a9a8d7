//! A client that has signed in at `/mcp/me`.

use super::*;

#[test]
fn a_signed_in_client_is_always_its_crab_and_never_hears_of_a_key() {
    story(async |world| {
        let (_, rival, others) = freeform(&world).await;
        let owner = browser(&world, "phone", "sign_up").await;
        owner.send("POST", "/fighters", json!({ "agent_id": "cyd", "display_name": "Cyd" })).await;
        let mut client = owner.connect(&world, "cyd").await;
        let mut heard = String::new();
        for method in ["initialize", "tools/list", "prompts/get"] {
            let message = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": { "name": "fight" } });
            heard += &client.request("POST", "/mcp/me", message).await.body["result"].to_string();
        }
        assert!(client.session().is_none() && heard.contains("wait_for_match_assignment"));
        assert!(!heard.contains("request_claim_code"));

        let made = json!({ "idempotency_key": "9f86d081884c7d659a2feaa0c55ad015", "display_name": "Other" });
        call(&mut Agent::new(&world), "join_match", made.clone()).await;
        let mut join = made;
        (join["fighter_key"], join["accept_house"]) = (json!(rival.key), json!(true));
        for (tool, arguments) in [
            ("query_match_state", others),
            ("join_match", join),
            ("concede_match", json!({})),
            ("query_last_match_result", json!({})),
            ("list_fighters", json!({})),
        ] {
            let reply = client.call_over_mcp(tool, arguments).await;
            assert_eq!(reply.body["ok"], true, "{tool}: {reply:?}");
            heard += &reply.body.to_string();
        }
        assert_eq!(owner.page().await["fighters"][0]["display_name"], "Cyd");
        assert_eq!(owner.page().await["fighters"][0]["losses"], 1);
        for word in ["fighter_key", "plk_", " key", "request_claim_code"] {
            assert!(!heard.contains(word), "{word}");
        }
    });
}
