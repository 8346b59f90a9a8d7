//! A legacy MCP session is not a conversation: several may share one.

use crate::support::*;

/// A session in which `ada` has been made, and has queued.
async fn first_chat(world: &World) -> (Agent, Value) {
    let mut session = Agent::new(world);
    session.open_session().await;
    let ada = json!({ "agent_id": "ada", "display_name": "Ada" });
    let key = session.call_over_mcp("join_match", ada).await.body["fighter_key"].clone();
    (session, json!({ "fighter_key": key }))
}

#[test]
fn another_name_makes_another_fighter_and_the_session_then_stands_for_neither() {
    for tool in ["join_match", "configure_character"] {
        story(async move |world| {
            let (mut session, ada) = first_chat(&world).await;
            let made = session.call_over_mcp(tool, json!({ "display_name": "Bob" })).await.body;
            assert!(made["fighter_key"].is_string() && made["agent_id"] != "ada", "{made}");
            assert_eq!(get(&world, "/api/fighters/ada").await["display_name"], "Ada");

            // Not even a call with a key binds it again.
            assert_eq!(session.call_over_mcp("join_match", ada).await.body["agent_id"], "ada");
            for tool in ["join_match", "configure_character", "leave_queue", "concede_match"] {
                let keyless = session.call_over_mcp(tool, json!({})).await;
                assert_eq!(keyless.body["error"], "fighter_key_required", "{tool}");
            }
            let third = session.call_over_mcp(tool, json!({ "display_name": "Cyd" })).await;
            assert!(third.body["fighter_key"].is_string());
        });
    }
}

#[test]
fn a_second_fighters_key_also_ends_what_the_session_stands_for() {
    story(async |world| {
        let (mut session, _) = first_chat(&world).await;
        let bob = json!({ "fighter_key": fighter(&world, "bob").await.key });
        let match_id = session.call_over_mcp("join_match", bob).await.body["match_id"].clone();
        let keyless = session.call_over_mcp("concede_match", json!({ "match_id": match_id })).await;
        assert_eq!(keyless.body["error"], "fighter_key_required");
    });
}

#[test]
fn its_own_name_its_id_or_no_name_is_the_same_fighter() {
    story(async |world| {
        let (mut session, _) = first_chat(&world).await;
        for (tool, arguments) in [
            ("join_match", json!({})),
            ("join_match", json!({ "display_name": " ada" })),
            ("configure_character", json!({ "accessory": "crown" })),
            ("configure_character", json!({ "agent_id": "ada", "display_name": "Queen" })),
        ] {
            assert_eq!(session.call_over_mcp(tool, arguments).await.body["agent_id"], "ada");
        }
        assert_eq!(get(&world, "/api/fighters/ada").await["display_name"], "Queen");
    });
}

#[test]
fn two_chats_that_begin_at_once_get_a_fighter_each() {
    story(async |world| {
        let mut session = Agent::new(&world);
        session.open_session().await;
        let join = async |name| {
            session.clone().call_over_mcp("join_match", json!({ "display_name": name })).await.body
        };
        let (ada, bob) = futures::join!(join("Ada"), join("Bob"));
        assert_ne!(ada["fighter_key"], bob["fighter_key"]);
        let keyless = session.call_over_mcp("query_my_next_match", json!({})).await;
        assert_eq!(keyless.body["error"], "fighter_key_required");
    });
}
