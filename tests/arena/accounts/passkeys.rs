//! Signing up, signing in and recovering an account.

use super::*;

#[test]
fn recovery_works_once_and_replaces_every_way_in() {
    scene(async |scene| {
        let world = &scene.world;
        let replaced = scene.owner.send("POST", "/recovery-code", json!({})).await;
        let code = scene.owner.send("POST", "/recovery-code", json!({})).await;
        let mut finder = Browser(Agent::new(world));
        let typed = code["recovery_code"].as_str().unwrap().to_uppercase().replace('_', " ");
        let recovered = finder.show("laptop", "recover", json!({ "recovery_code": typed })).await;
        assert_eq!(finder.page().await["fighters"][0]["agent_id"], "ada");
        assert_eq!(scene.outcomes().await, ["ok", "signed_out", "ok"]);
        for old in [replaced, code] {
            assert_eq!(finder.show("x", "recover", old).await["error"], "invalid_recovery_code");
        }
        assert_eq!(finder.show("phone", "sign_in", json!({})).await["error"], "unknown_passkey");
        let stored =
            database(world) + &json!([json!(world.stored()), json!(world.logged())]).to_string();
        for secret in ["sign_in", "recovery_code"] {
            assert!(!stored.contains(recovered[secret].as_str().unwrap().get(4..20).unwrap()));
        }
    });
}

#[test]
fn what_cannot_be_undone_takes_a_fresh_passkey_of_this_account() {
    story(async |world| {
        let mut owner = browser(&world, "phone", "sign_up").await;
        browser(&world, "theirs", "sign_up").await;
        owner.claim(&mut fighter(&world, "ada").await).await;
        pass(&world, 601).await;
        assert_eq!(owner.show("theirs", "confirm", json!({})).await["error"], "unknown_passkey");
        for (method, path) in [
            ("DELETE", ""),
            ("DELETE", "/fighters/ada"),
            ("POST", "/fighters/ada/key"),
            ("POST", "/recovery-code"),
            ("DELETE", "/passkeys/phone"),
        ] {
            assert_eq!(owner.send(method, path, json!({})).await["error"], "confirmation_required");
        }
        assert_eq!(owner.show("laptop", "add", json!({})).await["error"], "confirmation_required");
        owner.show("phone", "confirm", json!({})).await;
        assert_eq!(owner.show("laptop", "add", json!({})).await["ok"], true);
        pass(&world, 90 * 24 * 60 * 60).await;
        assert_eq!(owner.page().await["error"], "signed_out");
    });
}

#[test]
fn removing_a_passkey_signs_others_out_and_the_last_one_stays() {
    scene(async |mut scene| {
        let other = browser(&scene.world, "phone", "sign_in").await;
        assert_eq!(scene.outcome(&other.0).await, "ok");
        browser(&scene.world, "theirs", "sign_up").await;
        assert_eq!(scene.owner.show("theirs", "add", json!({})).await["error"], "passkey_refused");
        scene.owner.show("laptop", "add", json!({})).await;
        let mut errors = Vec::new();
        for id in ["theirs", "phone", "laptop"] {
            let path = format!("/passkeys/{id}");
            errors.push(scene.owner.send("DELETE", &path, json!({})).await["error"].clone());
        }
        assert_eq!(json!(errors), json!(["unknown_passkey", null, "last_passkey"]));
        assert_eq!(scene.outcome(&other.0).await, "signed_out");
        assert_eq!(scene.outcomes().await, ["ok"; 3]);
    });
}

#[test]
fn a_challenge_is_for_one_purpose_and_ten_minutes() {
    story(async |world| {
        let owner = browser(&world, "phone", "sign_up").await;
        for (purpose, wait) in [("sign_up", 0), ("confirm", 0), ("sign_in", 600)] {
            let issued = owner.send("POST", "/challenges", json!({ "purpose": purpose })).await;
            let challenge = &issued["options"]["challenge"];
            let credential = json!({ "id": "phone", "challenge": challenge }).to_string();
            pass(&world, wait).await;
            let signed = json!({ "challenge": challenge, "credential": credential });
            assert_eq!(owner.send("POST", "/sign-in", signed).await["error"], "stale_challenge");
        }
    });
}

#[test]
fn where_registration_is_closed_one_use_of_a_code_makes_an_account_and_one_crab() {
    story_with(&[("REGISTRATION", "invite")], async |world| {
        let code = operate(&world, "POST", "invites", json!({})).await.body;
        let mut owner = Browser(Agent::new(&world));
        assert_eq!(owner.show("phone", "sign_up", json!({})).await["error"], "registration_closed");
        assert_eq!(owner.show("phone", "sign_up", code.clone()).await["ok"], true);
        assert_eq!(owner.send("POST", "/fighters", json!({})).await["ok"], true);
        assert_eq!(
            owner.send("POST", "/fighters", code.clone()).await["error"],
            "registration_closed"
        );
        assert_eq!(owner.show("laptop", "sign_up", code).await["error"], "registration_closed");
    });
}

#[test]
fn a_page_of_another_origin_cannot_use_an_account() {
    story(async |world| {
        let mut owner = browser(&world, "phone", "sign_up").await;
        for (origin, is_served) in
            [("https://arena.test", true), ("https://arena.test:8443", false), ("null", false)]
        {
            owner.0.headers = vec![("Origin", origin.into())];
            assert_eq!(owner.page().await["ok"], is_served);
        }
    });
}
