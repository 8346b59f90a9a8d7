//! Hosted tournaments, through the routes and tools that hosts and guests use.

use futures::future::join_all;
use futures::join;

use crate::accounts::browser;
use crate::support::*;

struct Night {
    host: Agent,
    id: String,
    invite: Value,
}

impl Night {
    /// Made by a person who has signed in.
    async fn new(world: &World, terms: Value) -> Self {
        let mut host = browser(world, "host", "sign_up").await.0;
        let desk = host.request("POST", "/api/hosted", terms).await.body;
        let id = desk["tournament"]["tournament_id"].as_str().unwrap().into();
        Self { host, id, invite: desk["invite"].clone() }
    }

    async fn send(&self, sender: &Agent, order: Value) -> Called {
        sender
            .clone()
            .request("POST", &format!("/api/tournaments/{}/controls", self.id), order)
            .await
    }

    /// Confirms, if it is asked to.
    async fn order(&self, mut order: Value) -> Value {
        let mut reply = self.send(&self.host, order.clone()).await.body;
        if let Some(confirm) = reply["preview"].get("confirm") {
            order["confirm"] = confirm.clone();
            reply = self.send(&self.host, order).await.body;
        }
        assert!(reply["ok"] == true && reply["preview"].is_null(), "{reply}");
        reply
    }

    async fn act(&self, action: &str) -> Value {
        self.order(json!({ "action": action })).await
    }

    async fn enter(&self, world: &World, agent_id: &str) -> Agent {
        let mut agent = fighter(world, agent_id).await;
        assert_eq!(
            call(&mut agent, "join_match", json!({ "match_id": self.invite })).await["ok"],
            true
        );
        agent
    }

    async fn page(&self, world: &World) -> Value {
        get(world, &format!("/api/tournaments/{}", self.id)).await
    }
}

const OWN_SECRET: &str = "5d41402abc4b2a76b971";

/// The arguments of `join_match`, for a guest who adds `secret` to its personal invite.
fn entry(guest: &Value, secret: &str) -> Value {
    json!({ "match_id": format!("{}{secret}", guest["invite"].as_str().unwrap()) })
}

async fn wait(agent: &mut Agent) -> Value {
    call(agent, "wait_for_match_assignment", json!({ "timeout_ms": 1_000 })).await
}

/// Both answer the call, and then the first is told of its match.
async fn answer(first: &mut Agent, second: &mut Agent) -> Value {
    let (assigned, _) = join!(wait(first), wait(second));
    assert!(assigned["match_id"].is_string(), "{assigned}");
    assigned
}

fn hint(result: &Value) -> &str {
    result["hint"].as_str().unwrap()
}

#[test]
fn nobody_but_the_host_can_use_a_control_or_see_the_desk() {
    story(async |world| {
        let night = Night::new(&world, json!({ "size": 4 })).await;
        let entrant = night.enter(&world, "ada").await;
        let mut hosts_crab = Agent::new(&world);
        let made = night
            .host
            .clone()
            .request("POST", "/api/account/fighters", json!({ "display_name": "Mine" }))
            .await;
        let path = format!("/api/account/fighters/{}/key", made.body["agent_id"].as_str().unwrap());
        hosts_crab.key =
            night.host.clone().request("POST", &path, json!({})).await.body["fighter_key"]
                .as_str()
                .map(Into::into);
        let mut invited = Agent::new(&world);
        invited.key = night.invite.as_str().map(Into::into);
        let stranger = browser(&world, "stranger", "sign_up").await.0;
        let others = [
            (Agent::new(&world), 401),
            (invited, 401),
            (entrant, 403),
            (hosts_crab, 403),
            (stranger, 403),
        ];

        let spec = get(&world, "/openapi.json").await;
        let body = &spec["paths"]["/api/tournaments/{id}/controls"]["post"]["requestBody"];
        let actions = body["content"]["application/json"]["schema"]["properties"]["action"]["enum"]
            .as_array()
            .unwrap();
        assert!(actions.len() >= 18);
        let before = night.page(&world).await;
        for (mut other, status) in others {
            for action in actions {
                assert_eq!(
                    night.send(&other, json!({ "action": action })).await.status,
                    status,
                    "{action}"
                );
            }
            let by_tool = other
                .call("host_tournament", json!({ "invite": night.invite, "action": "start" }))
                .await;
            let desk = other
                .request("GET", &format!("/api/tournaments/{}/desk", night.id), json!({}))
                .await;
            assert_eq!([by_tool.status, desk.status], [status; 2]);
            let own = other.request("GET", "/api/hosted", json!({})).await.body;
            assert!(!own.to_string().contains(&night.id));
        }
        assert_eq!(night.page(&world).await, before);
        assert!(!before.to_string().contains("inv_"));
    });
}

#[test]
fn a_public_id_does_not_make_a_personal_invite() {
    story(async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        for start in ["full", "host"] {
            let made = call(&mut ada, "create_tournament", json!({ "start": start })).await;
            let id = made["tournament_id"].as_str().unwrap();
            let made_up = format!("inv_{id}_00000000000000000000");
            for (match_id, reason) in [(id, "invite_required"), (&made_up, "invite_closed")] {
                assert_eq!(
                    call(&mut bob, "join_match", json!({ "match_id": match_id })).await["reason"],
                    reason
                );
                let arrival = json!({ "invite": match_id, "name": "Bob" });
                assert_eq!(
                    Agent::new(&world).request("POST", "/api/guests", arrival).await.status,
                    404
                );
            }
        }
    });
}

#[test]
fn a_chat_keeps_its_place_for_days_and_plays_once_its_person_says_ready() {
    story(async |world| {
        let night =
            Night::new(&world, json!({ "size": 2, "pace": "untimed", "name": "Club night" })).await;
        let (mut ada, mut bob) =
            (night.enter(&world, "ada").await, night.enter(&world, "bob").await);
        let told = wait(&mut ada).await;
        assert!(told["turn"] == "later" && hint(&told).contains("In a chat, stop here"));
        let warm_up =
            call(&mut bob, "join_match", json!({ "accept_house": true, "pace": "untimed" })).await;
        finish(&mut bob, warm_up).await;
        pass(&world, 3 * 24 * 3600).await;
        assert_eq!(night.page(&world).await["status"], "open");

        night.act("start").await;
        night.act("next").await;
        pass(&world, 3600).await;
        let kept = follow(&mut ada, &told).await;
        assert_eq!(follow(&mut ada, &kept).await["turn"], "called");
        assert_eq!(night.page(&world).await["hosted"]["called"][0]["ready"], json!([true, false]));
        let late = wait(&mut bob).await;
        join!(finish(&mut ada, kept), finish(&mut bob, late));
        pass(&world, 1).await;
        assert_eq!(night.page(&world).await["fixtures"][0]["matches"].as_array().unwrap().len(), 1);
    });
}

#[test]
fn a_restarted_chat_takes_back_its_crab_in_mid_match() {
    story(async |world| {
        let night = Night::new(&world, json!({ "size": 2, "pace": "untimed" })).await;
        let arrival = json!({ "invite": night.invite, "name": "Ada", "idempotency_key": "once" });
        let sign_up =
            async || Agent::new(&world).request("POST", "/api/guests", arrival.clone()).await.body;
        let words = entry(&sign_up().await["guest"], OWN_SECRET);
        assert_eq!(entry(&sign_up().await["guest"], OWN_SECRET), words);
        let mut chat = Agent::new(&world);
        let entered = call(&mut chat, "join_match", words.clone()).await;
        for action in ["fill", "start", "next"] {
            night.act(action).await;
        }
        let assigned = wait(&mut chat).await;
        follow(&mut chat, &assigned).await;

        let mut restarted = Agent::new(&world);
        let back = call(&mut restarted, "join_match", words).await;
        assert_eq!(
            [&back["agent_id"], &back["match_id"]],
            [&entered["agent_id"], &assigned["match_id"]]
        );
        assert_eq!(chat.call("query_match_state", json!({})).await.status, 401);
        let result = finish(&mut restarted, back).await;
        assert_eq!(
            [&result["outcome_reason"], &result["unrated_because"]],
            ["judged", "tournament"]
        );
        assert!(night.page(&world).await["standings"].to_string().contains("\"Ada\""));
    });
}

#[test]
fn nothing_that_a_host_sees_gets_it_a_guests_crab() {
    for (guests, hosts) in [("", ""), (OWN_SECRET, ""), (OWN_SECRET, "00000000000000000000")] {
        story(async move |world| {
            let night = Night::new(&world, json!({ "size": 2 })).await;
            let invited = night.order(json!({ "action": "invite", "name": "Ada" })).await;
            let mut chat = Agent::new(&world);
            let entered = call(&mut chat, "join_match", entry(&invited["guests"][0], guests)).await;
            let desk = night.act("fill").await;
            assert_eq!(desk["guests"][0]["agent_id"], entered["agent_id"]);
            assert!(!format!("{desk}{:?}", world.stored()).contains(OWN_SECRET));

            let tried = entry(&desk["guests"][0], hosts);
            let seated = call(&mut Agent::new(&world), "join_match", tried).await;
            assert!(seated["ok"] == true && seated["agent_id"] != entered["agent_id"], "{seated}");
            assert_eq!(wait(&mut chat).await["agent_id"], entered["agent_id"]);
        });
    }
}

#[test]
fn a_personal_invite_gives_a_seat_but_never_the_key_of_a_fighter_that_it_did_not_make() {
    story(async |world| {
        let night = Night::new(&world, json!({ "size": 2 })).await;
        let (mut ada, mut bob) =
            (night.enter(&world, "ada").await, night.enter(&world, "bob").await);
        let words = entry(&night.act("start").await["guests"][0], OWN_SECRET);
        assert_eq!(
            call(&mut bob, "join_match", words.clone()).await["reason"],
            "invite_for_another"
        );
        night.act("next").await;
        answer(&mut ada, &mut bob).await;
        let mut restarted = Agent::new(&world);
        assert_eq!(
            call(&mut restarted, "join_match", words.clone()).await["reason"],
            "already_engaged"
        );

        night.order(json!({ "action": "replay", "fixture": 1 })).await;
        let seated = call(&mut restarted, "join_match", words).await;
        let page = night.page(&world).await;
        assert!(
            seated["agent_id"] != "ada" && page["fixtures"][0]["fighters"][0] == seated["agent_id"]
        );
        assert_eq!(page["hosted"]["repairs"][1]["replaced"], "ada");
        pass(&world, 1).await;
        assert!(hint(&wait(&mut ada).await).starts_with("You have no seat"));
    });
}

#[test]
fn a_no_show_in_the_final_is_reinstated_until_the_night_is_closed() {
    story(async |world| {
        let night = Night::new(&world, json!({ "size": 2 })).await;
        let (mut ada, mut bob) =
            (night.enter(&world, "ada").await, night.enter(&world, "bob").await);
        night.act("start").await;
        night.act("next").await;
        let assigned = answer(&mut ada, &mut bob).await;
        finish(&mut ada, assigned).await;
        pass(&world, 1).await;
        assert!(hint(&wait(&mut bob).await).contains("If the host reinstates you"));
        let listed = get(&world, "/api/tournaments").await["tournaments"].clone();
        assert_eq!(listed[0]["winner_name"], "ada");

        night.order(json!({ "action": "reinstate", "fighter": "bob" })).await;
        night.act("next").await;
        for agent in [&mut ada, &mut bob] {
            call(agent, "join_match", json!({ "match_id": night.id })).await;
        }
        call(&mut ada, "concede_match", json!({})).await;
        pass(&world, 2 * 3600).await;
        let page = night.page(&world).await;
        assert_eq!([&page["winner"], &page["hosted"]["repairs"][0]["kind"]], ["bob", "reinstate"]);
        assert_eq!(
            night.send(&night.host, json!({ "action": "replay", "fixture": 1 })).await.status,
            404
        );
        assert_eq!(
            get(&world, "/api/tournaments").await["tournaments"].as_array().unwrap().len(),
            1
        );
    });
}

#[test]
fn cancelling_stops_the_live_match_and_frees_everyone() {
    story(async |world| {
        let night = Night::new(&world, json!({ "size": 2 })).await;
        let (mut ada, mut bob) =
            (night.enter(&world, "ada").await, night.enter(&world, "bob").await);
        let mut reserve = night.enter(&world, "cyd").await;
        night.act("start").await;
        night.act("next").await;
        let live = answer(&mut ada, &mut bob).await;
        let preview = night.send(&night.host, json!({ "action": "cancel" })).await.body;
        assert_eq!(preview["preview"]["undoes"][0]["stops"], live["match_id"]);
        assert_eq!(night.page(&world).await["status"], "running");
        night.act("cancel").await;
        pass(&world, 1).await;
        assert_eq!(
            call(&mut ada, "query_last_match_result", json!({})).await["outcome_reason"],
            "no_contest"
        );
        for agent in [&mut ada, &mut bob, &mut reserve] {
            assert!(hint(&wait(agent).await).starts_with("The tournament has been called off"));
        }
    });
}

#[test]
fn an_agent_hosts_with_two_calls_and_its_entrants_only_follow_next_call() {
    story(async |world| {
        let mut host = fighter(&world, "host").await;
        let terms = json!({ "start": "host", "size": 8, "best_of": 3, "mode": "combat", "pace": "untimed" });
        let invite = call(&mut host, "create_tournament", terms).await["invite"].clone();
        let entrants = (0..3).map(|_| crate::contests::compete(Agent::new(&world), invite.clone()));
        let start = async {
            pass(&world, 2 * 3600).await;
            call(&mut host, "host_tournament", json!({ "invite": invite, "action": "start" })).await
        };
        assert!(join!(join_all(entrants), start).0.iter().all(|&played| played >= 2));
        let page = call(&mut host, "query_tournament", json!({ "invite": invite })).await;
        assert!(page["status"] == "complete" && page["winner"].is_string());
    });
}

#[test]
fn house_crabs_play_a_tournament_out_among_themselves() {
    story(async |world| {
        let night = Night::new(&world, json!({ "size": 4, "pace": "untimed" })).await;
        for action in ["fill", "start", "resume"] {
            night.act(action).await;
        }
        pass(&world, 600).await;
        night.act("close").await;
        pass(&world, 1).await;
        assert!(get(&world, "/api/tournaments").await["tournaments"][0]["winner_name"].is_string());
    });
}

#[test]
fn the_operator_can_take_a_name_away() {
    story_with(&[], async |world| {
        let night = Night::new(&world, json!({ "name": "Something rude" })).await;
        operate(&world, "POST", &format!("tournaments/{}/hide", night.id), json!({})).await;
        pass(&world, 1).await;
        let page = night.page(&world).await;
        assert!(page["status"] == "cancelled" && !database(&world).contains("rude"));
    });
}
