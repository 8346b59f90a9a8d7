//! Accounts, claims and connections. `sim::libraries` stands in for the passkey and OAuth libraries.

use pinchline::game::Millis;
use pinchline::platform::Platform;
use pinchline::sim::{Chaos, TOKEN_LIFE};

use crate::support::*;

/// A browser, which holds its sign-in where an agent holds its key.
#[derive(Clone)]
pub struct Browser(pub Agent);

impl Browser {
    pub async fn send(&self, method: &str, path: &str, body: Value) -> Value {
        self.0.clone().request(method, &format!("/api/account{path}"), body).await.body
    }

    async fn page(&self) -> Value {
        self.send("GET", "", json!({})).await
    }

    /// Both calls of a step that takes a passkey.
    async fn show(&mut self, passkey: &str, purpose: &str, mut body: Value) -> Value {
        body["purpose"] = purpose.into();
        let issued = self.send("POST", "/challenges", body.clone()).await;
        let Some(challenge) = issued["options"].get("challenge") else { return issued };
        body["challenge"] = challenge.clone();
        body["credential"] = json!({ "id": passkey, "challenge": challenge }).to_string().into();
        let path = match purpose {
            "sign_up" => "",
            "sign_in" => "/sign-in",
            "confirm" => "/confirmation",
            "add" => "/passkeys",
            _ => "/recovery",
        };
        let reply = self.send("POST", path, body).await;
        self.0.key = reply["sign_in"].as_str().map(Into::into).or(self.0.key.take());
        reply
    }

    async fn claim(&self, agent: &mut Agent) -> Value {
        self.send("POST", "/claims", link(agent).await).await
    }

    /// A client at `/mcp/me` that plays this fighter.
    pub async fn connect(&self, world: &World, agent_id: &str) -> Agent {
        let consent = json!({ "query": "Chat", "agent_id": agent_id });
        let token = self.send("POST", "/connections", consent).await["redirect_to"].clone();
        let mut client = Agent::new(world);
        (client.key, client.mcp_path) = (Some(token.as_str().unwrap().into()), "/mcp/me");
        client
    }
}

pub async fn browser(world: &World, passkey: &str, purpose: &str) -> Browser {
    let mut browser = Browser(Agent::new(world));
    assert_eq!(browser.show(passkey, purpose, json!({})).await["ok"], true);
    browser
}

async fn link(agent: &mut Agent) -> Value {
    let issued = call(agent, "request_claim_code", json!({})).await;
    json!({ "code": issued["claim_url"].as_str().unwrap().split_once('#').unwrap().1 })
}

/// `ada` is in an account and in a live match, and both objects know each of her credentials.
struct Scene {
    world: World,
    owner: Browser,
    key: Agent,
    client: Agent,
    here: Value,
}

impl Scene {
    async fn new(world: &World) -> Self {
        let (mut key, mut bob) = (fighter(world, "ada").await, fighter(world, "bob").await);
        let owner = browser(world, "phone", "sign_up").await;
        assert_eq!(owner.claim(&mut key).await["agent_id"], "ada");
        let client = owner.connect(world, "ada").await;
        let match_id = pair(&mut key, &mut bob, json!({ "pace": "relaxed" })).await;
        let here = json!({ "match_id": match_id, "agent_id": "ada" });
        let scene = Self { world: world.clone(), owner, key, client, here };
        assert_eq!(scene.outcomes().await, ["ok"; 3]);
        scene
    }

    /// What the match, named or not, the Lobby and the database each say to a caller. They must agree.
    async fn outcome(&self, caller: &Agent) -> String {
        let mut errors = Vec::new();
        for tool in ["query_match_state", "query_my_next_match", "list_fighters"] {
            let reply = caller.clone().call_over_mcp(tool, self.here.clone()).await;
            errors.push(reply.body["error"].as_str().unwrap_or("ok").to_owned());
        }
        let unnamed = json!({ "agent_id": "ada" });
        let reply = caller.clone().call_over_mcp("query_match_state", unnamed).await;
        errors.push(reply.body["error"].as_str().unwrap_or("ok").to_owned());
        errors.dedup();
        errors.join(" but ")
    }

    /// For the key, the browser and the client.
    async fn outcomes(&self) -> [String; 3] {
        let [key, owner, client] = [&self.key, &self.owner.0, &self.client];
        [self.outcome(key).await, self.outcome(owner).await, self.outcome(client).await]
    }

    async fn connection(&self) -> String {
        let page = self.owner.page().await;
        format!("/connections/{}", page["connections"][0]["connection_id"].as_str().unwrap())
    }

    async fn operate(&self, method: &str, rest: &str) -> Value {
        operate(&self.world, method, &format!("fighters/ada/{rest}"), json!({})).await.body
    }
}

fn scene(tell: impl AsyncFnOnce(Scene) + 'static) {
    story_with(&[], async |world| tell(Scene::new(&world).await).await);
}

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
