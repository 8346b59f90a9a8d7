//! Every call that writes can be sent twice.

use futures::join;
use pinchline::identity::Hash;
use pinchline::league::contest::hosting::Secrets;
use pinchline::league::contest::{Invite, Terms};
use pinchline::objects::lobby::{Joiner, LobbyClient};

use crate::support::*;

const SECRET: &str = "3f9a1c7e-52b8-4d06-9e41-b7c0d85a62f3";
const OTHER_SECRET: &str = "c41d8cd98f00b204e9800998ecf8427e";

fn count(world: &World, table: &str) -> usize {
    world.inspect(format!("SELECT * FROM {table}").leak()).unwrap().len()
}

async fn best_of_three(world: &World) -> Agent {
    let (mut ada, mut bob) = (fighter(world, "ada").await, fighter(world, "bob").await);
    let invite =
        call(&mut ada, "create_challenge", json!({ "best_of": 3 })).await["invite"].clone();
    call(&mut bob, "join_match", json!({ "match_id": invite })).await;
    ada
}

#[test]
fn an_action_that_names_no_match_is_replayed_for_a_minute_whichever_match_is_live() {
    story(async |world| {
        let mut ada = best_of_three(&world).await;
        let concede = json!({ "idempotency_key": "k" });
        let mut first = call(&mut ada, "concede_match", concede.clone()).await;
        first["idempotent_replay"] = true.into();
        for seconds in [0, 1, 58] {
            pass(&world, seconds).await;
            world.evict_all();
            assert_eq!(call(&mut ada, "concede_match", concede.clone()).await, first);
        }
        pass(&world, 2).await;
        let second = call(&mut ada, "concede_match", concede).await;
        assert_eq!((&second["ok"], &second["idempotent_replay"]), (&json!(true), &Value::Null));
        assert_ne!(second["match_id"], first["match_id"]);
    });
}

#[test]
fn a_key_is_free_in_the_next_match_for_another_action_or_with_its_match_id() {
    story(async |world| {
        let mut ada = best_of_three(&world).await;
        call(&mut ada, "expression", json!({ "name": "one", "idempotency_key": "1" })).await;
        call(&mut ada, "concede_match", json!({ "idempotency_key": "2" })).await;
        let live = call(&mut ada, "wait_for_match_assignment", json!({})).await["match_id"].clone();
        for (tool, arguments) in [
            ("expression", json!({ "name": "two", "idempotency_key": "1" })),
            ("concede_match", json!({ "idempotency_key": "2", "match_id": live })),
        ] {
            let ack = call(&mut ada, tool, arguments).await;
            assert_eq!((&ack["match_id"], &ack["idempotent_replay"]), (&live, &Value::Null));
        }
    });
}

#[test]
fn a_repeated_challenge_or_tournament_is_the_same_one_even_after_it_has_ended() {
    for tool in ["create_challenge", "create_tournament"] {
        story(async move |world| {
            let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
            let create = json!({ "idempotency_key": "k" });
            let first = call(&mut ada, tool, create.clone()).await;
            assert_eq!(call(&mut ada, tool, create.clone()).await, first);
            assert_ne!(call(&mut bob, tool, create.clone()).await["invite"], first["invite"]);
            let joined = call(&mut bob, "join_match", json!({ "match_id": first["invite"] })).await;
            assert_eq!(joined["ok"], true);
            pass(&world, 3 * 60 * 60).await;
            let late = call(&mut ada, tool, create).await;
            assert_eq!(late["invite"], first["invite"]);
            assert_eq!(late["next_call"]["tool"], "query_my_next_match");
            assert_eq!(count(&world, "contests"), 2);
        });
    }
}

#[test]
fn a_request_that_reaches_the_lobby_late_never_reopens_a_cancelled_contest() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        call(&mut ada, "create_challenge", json!({})).await;
        let stored = |prefix: &str| {
            let mut rows = world.stored().into_values().flatten();
            rows.find(|(key, _)| key.starts_with(prefix))
                .map(|(_, row)| row.parse::<Value>().unwrap())
        };
        let terms = stored("contest/").unwrap()["contest"]["terms"].take();
        let terms: Terms = serde_json::from_value(terms).unwrap();
        let corner = stored("ticket/").unwrap()["corner"].take();
        let creator = json!({
            "corner": corner, "ratings": {}, "key_hash": "", "key_epoch": 0, "is_newcomer": false,
        });
        let creator: Joiner = serde_json::from_value(creator).unwrap();
        let secrets = Secrets { invite: Invite::short([1; 32]), salt: Hash::of("salt", "") };
        let lobby = || LobbyClient::new(&world);
        assert!(lobby().open_contest(&creator, &terms).await.unwrap().is_ok());

        call(&mut ada, "leave_queue", json!({})).await;
        for seconds in [1, 58 * 60, 20 * 60] {
            pass(&world, seconds).await;
            world.evict_all();
            assert!(lobby().open_contest(&creator, &terms).await.unwrap().is_err());
            assert!(lobby().open_hosted(&terms, &secrets).await.unwrap().is_err());
            assert_eq!(stored("contest/"), None);
        }
        assert_eq!((stored("archived/"), count(&world, "contests")), (None, 1));
    });
}

#[test]
fn a_repeated_creation_gives_the_same_fighter_and_key() {
    let paths = ["/api/tools/join_match", "/api/tools/configure_character", "/api/fighters"];
    for (path, agent_id) in paths.into_iter().flat_map(|path| [(path, ""), (path, "ada")]) {
        story(async move |world| {
            let send = async |secret: &str| {
                let body = json!({ "display_name": "Ada", "agent_id": agent_id, "idempotency_key": secret });
                let made = Agent::new(&world).request("POST", path, body).await.body;
                (made["agent_id"].clone(), made["fighter_key"].clone())
            };
            let (first, at_once) = join!(send(SECRET), send(SECRET));
            assert!(first.1.is_string());
            pass(&world, 11 * 60).await;
            assert_eq!([&at_once, &send(&SECRET.to_uppercase()).await], [&first; 2]);
            assert_eq!(count(&world, "fighters"), 1);
            assert!(!database(&world).contains(&SECRET.replace('-', "")));

            assert_ne!(send(OTHER_SECRET).await.1, first.1);
            pass(&world, 60 * 60).await;
            assert_ne!(send(SECRET).await.1, first.1, "the secret outlives its hour");
        });
    }
}

#[test]
fn a_repeat_shows_the_key_to_a_session_that_the_lost_call_bound() {
    story(async |world| {
        let mut ada = Agent::new(&world);
        ada.open_session().await;
        let join = json!({ "idempotency_key": SECRET });
        let first = ada.clone().call_over_mcp("join_match", join.clone()).await.body;
        let again = ada.clone().call_over_mcp("join_match", join).await.body;
        assert!(first["fighter_key"].is_string() && again["fighter_key"] == first["fighter_key"]);
        assert_eq!(again["queue_state"], "queued");
    });
}

#[test]
fn a_repeat_spends_no_second_use_of_a_registration_code() {
    story_with(&[("REGISTRATION", "invite")], async |world| {
        let code =
            operate(&world, "POST", "invites", json!({})).await.body["registration_code"].clone();
        let join = json!({ "registration_code": code, "idempotency_key": SECRET });
        let first = call(&mut Agent::new(&world), "join_match", join.clone()).await;
        let again = call(&mut Agent::new(&world), "join_match", join).await;
        assert_eq!(again["fighter_key"], first["fighter_key"]);
    });
}

#[test]
fn a_secret_that_could_be_guessed_is_refused_and_changes_nothing() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        let words = "the-first-join-of-my-agent-version-two";
        for weak in ["1", words, &"ab".repeat(32), &OTHER_SECRET.replace('c', "")] {
            let body = json!({ "idempotency_key": weak });
            for refused in [
                Agent::new(&world).call("join_match", body.clone()).await,
                ada.request("POST", "/api/fighters/ada/key", body.clone()).await,
            ] {
                assert!(
                    refused.body["hint"].as_str().unwrap().starts_with("`idempotency_key` must")
                );
            }
            assert_eq!(call(&mut ada, "join_match", body).await["ok"], true);
        }
        assert_eq!(count(&world, "fighters"), 1);
    });
}

#[test]
fn a_repeated_rotation_counts_against_the_limit() {
    story(async |world| {
        let (old, mut statuses) = (fighter(&world, "ada").await, Vec::new());
        for _ in 0..21 {
            let body = json!({ "idempotency_key": SECRET });
            statuses.push(old.clone().request("POST", "/api/fighters/ada/key", body).await.status);
        }
        assert_eq!(statuses, [[200; 20].as_slice(), &[429]].concat());
    });
}

#[test]
fn a_rotation_is_repeated_only_by_the_old_key_and_the_secret_together() {
    story(async |world| {
        let (old, bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        let rotate = async |agent: &Agent, secret: &str| {
            let body = json!({ "idempotency_key": secret });
            let called = agent.clone().request("POST", "/api/fighters/ada/key", body).await;
            called.body["fighter_key"].as_str().map(String::from)
        };
        let mut new = old.clone();
        new.key = rotate(&old, SECRET).await;
        pass(&world, 7 * 24 * 60 * 60).await;
        assert!(new.key.is_some() && rotate(&old, SECRET).await == new.key);
        for (agent, secret) in
            [(&old, ""), (&old, OTHER_SECRET), (&bob, SECRET), (&Agent::new(&world), SECRET)]
        {
            assert_eq!(rotate(agent, secret).await, None);
        }
        assert_eq!(old.clone().call("list_fighters", json!({})).await.status, 401);
        assert_ne!(rotate(&new, SECRET).await, new.key);
        assert_eq!(rotate(&old, SECRET).await, None);
    });
}

async fn said(world: &World, here: &Value, text: &str) -> usize {
    pass(world, 600).await;
    let export = get(world, &format!("/api/{}", match_path(here, "export"))).await;
    pinchline::game::verify::verify(serde_json::from_value(export.clone()).unwrap(), model())
        .unwrap();
    let texts =
        export["log"].as_array().unwrap().iter().map(|record| &record["fact"]["event"]["text"]);
    texts.filter_map(Value::as_str).filter(|said| said.eq_ignore_ascii_case(text)).count()
}

#[test]
fn a_held_bar_that_is_landed_another_way_lands_once_and_another_stays_held() {
    let shouted: &str = BARS[3].to_uppercase().leak();
    for (tool, after_s, text) in [
        ("interrupt", 0, BARS[3]),
        ("interrupt", 0, shouted),
        ("speak", 13, BARS[3]),
        ("interrupt", 0, "No"),
    ] {
        story(async move |world| {
            let (mut a, mut b, here) = freeform(&world).await;
            let first = if tool == "speak" { &mut a } else { &mut b };
            call(first, "speak", json!({ "text": BARS[2] })).await;
            call(&mut a, "speak", json!({ "text": BARS[3], "when_free": true })).await;
            pass(&world, after_s).await;
            assert_eq!(call(&mut a, tool, json!({ "text": text })).await["status"], "spoken");
            world.evict_all();
            assert_eq!(said(&world, &here, BARS[3]).await, 1);
        });
    }
}

#[test]
fn a_repeated_preparation_plays_its_taunt_once() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        let here = call(&mut ada, "join_match", json!({ "accept_house": true })).await;
        for _ in 0..2 {
            let ack = call(&mut ada, "prepare_for_match", json!({ "opening_taunt": "Boo" })).await;
            assert!(ack["rules"].is_string());
            pass(&world, 5).await;
        }
        assert_eq!(said(&world, &here, "Boo").await, 1);
    });
}
