//! Ending a key, a sign-in or a connection: what stops working, and what does not.

use pinchline::game::Millis;
use pinchline::platform::Platform;
use pinchline::sim::{Chaos, TOKEN_LIFE};

use super::*;

#[test]
fn signing_out_ends_only_that_browser() {
    scene(async |scene| {
        let other = browser(&scene.world, "phone", "sign_in").await;
        assert_eq!(scene.outcome(&other.0).await, "ok");
        scene.owner.send("DELETE", "/sign-in", json!({})).await;
        assert_eq!(scene.outcomes().await, ["ok", "signed_out", "ok"]);
        assert_eq!(scene.outcome(&other.0).await, "ok");
    });
}

#[test]
fn disconnecting_ends_only_that_client_and_only_its_owner_can() {
    scene(async |scene| {
        let (path, stranger) =
            (scene.connection().await, browser(&scene.world, "x", "sign_up").await);
        let second = scene.owner.connect(&scene.world, "ada").await;
        assert_eq!(stranger.send("DELETE", &path, json!({})).await["error"], "unknown_connection");
        assert_eq!(scene.outcomes().await, ["ok"; 3]);
        scene.owner.send("DELETE", &path, json!({})).await;
        assert_eq!(scene.outcomes().await, ["ok", "ok", "invalid_token"]);
        assert_eq!(scene.outcome(&second).await, "ok");
    });
}

#[test]
fn a_new_key_ends_only_the_old_key() {
    scene(async |mut scene| {
        let new = scene.owner.send("POST", "/fighters/ada/key", json!({})).await;
        assert_eq!(scene.outcomes().await, ["invalid_fighter_key", "ok", "ok"]);
        scene.key.key = new["fighter_key"].as_str().map(Into::into);
        assert_eq!(scene.outcomes().await, ["ok"; 3]);
    });
}

#[test]
fn deleting_a_crab_or_its_account_ends_every_credential() {
    for (path, browser_hears) in [("/fighters/ada", "not_your_fighter"), ("", "signed_out")] {
        scene(async move |scene| {
            assert_eq!(scene.owner.send("DELETE", path, json!({})).await["ok"], true);
            assert_eq!(
                scene.outcomes().await,
                ["invalid_fighter_key", browser_hears, "invalid_token"]
            );
            let stored = database(&scene.world);
            assert_eq!(
                [stored.contains("Chat"), stored.contains("phone")],
                [false, !path.is_empty()]
            );
        });
    }
}

#[test]
fn a_ban_covers_the_account_its_crabs_and_its_ways_in_until_it_is_lifted() {
    scene(async |scene| {
        let (world, owner) = (&scene.world, &scene.owner);
        let code = owner.send("POST", "/recovery-code", json!({})).await;
        let mut second = fighter(world, "cyd").await;
        owner.claim(&mut second).await;
        scene.operate("POST", "account/ban").await;
        assert_eq!(scene.outcomes().await, ["banned", "account_banned", "banned"]);
        assert_eq!(second.call("join_match", json!({})).await.body["error"], "banned");
        let mut visitor = Browser(Agent::new(world));
        for refused in [
            owner.send("POST", "/fighters", json!({})).await,
            owner.send("DELETE", "", json!({})).await,
            visitor.show("phone", "sign_in", json!({})).await,
            visitor.show("new", "recover", code).await,
        ] {
            assert_eq!(refused["error"], "account_banned");
        }
        scene.operate("DELETE", "account/ban").await;
        assert_eq!(scene.outcomes().await, ["ok"; 3]);
    });
}

#[test]
fn an_acknowledged_ending_holds_whatever_was_lost_or_repeated_on_the_way() {
    for seed in 0..40 {
        let tell = async move |world: World| {
            let scene = Scene::new(&world).await;
            let (path, ended, refusal) = match seed % 2 {
                0 => (scene.connection().await, &scene.client, "invalid_token"),
                _ => ("/sign-in".into(), &scene.owner.0, "signed_out"),
            };
            world.evict_all();
            let faults =
                Chaos { lost_message: 0.5, repeated_message: 0.5, delay: 0.3, ..Chaos::default() };
            world.set_chaos(faults);
            let end = async {
                while scene.owner.send("DELETE", &path, json!({})).await["error"] == "unavailable" {
                }
            };
            futures::join!(scene.outcome(ended), end);
            world.set_chaos(Chaos::default());
            for _ in 0..2 {
                assert_eq!(scene.outcome(ended).await, refusal, "seed {seed}");
                pass(&world, 10).await;
            }
        };
        World::run(seed, &[], tell).unwrap();
    }
}

#[test]
fn objects_forget_a_token_when_it_expires() {
    story(async |world| {
        let owner = browser(&world, "phone", "sign_up").await;
        owner.claim(&mut fighter(&world, "ada").await).await;
        let mut client = owner.connect(&world, "ada").await;
        world.sleep(TOKEN_LIFE - Millis::seconds(10)).await;
        assert_eq!(client.call_over_mcp("join_match", json!({})).await.body["ok"], true);
        pass(&world, 10).await;
        assert_eq!(client.call_over_mcp("query_my_next_match", json!({})).await.status, 401);
        assert_eq!(owner.page().await["connections"], json!([]));
    });
}
