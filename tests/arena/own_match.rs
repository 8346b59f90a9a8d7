//! A call that names no match goes straight to where its caller last played, and is never misled.

use pinchline::game::Millis;
use pinchline::platform::Platform;
use pinchline::sim::Destination::{self, Lobby, Match};
use pinchline::sim::{Chaos, Outage};

use crate::support::*;

/// A client that always reaches one isolate, which nobody else does.
struct Apart {
    isolate: World,
    agent: Agent,
}

impl Apart {
    /// Its first call teaches the isolate its live match.
    async fn new(world: &World, agent: &Agent) -> Self {
        let isolate = world.new_isolate(None);
        let mut apart = Self { agent: agent.through(&isolate), isolate };
        assert_eq!(apart.state().await.0["ok"], true);
        apart
    }

    async fn call(&mut self, tool: &str, arguments: Value) -> (Value, Vec<Destination>) {
        let called = self.agent.call_over_mcp(tool, arguments).await;
        (called.body, self.isolate.take_trips())
    }

    async fn state(&mut self) -> (Value, Vec<Destination>) {
        self.call("query_match_state", json!({})).await
    }

    async fn finds(&mut self) -> (Value, Vec<Destination>) {
        let (state, trips) = self.state().await;
        (state["match_id"].clone(), trips)
    }
}

async fn against_the_house(agent: &mut Agent) -> Value {
    let join = json!({ "accept_house": true, "pace": "untimed" });
    call(agent, "join_match", join).await["match_id"].clone()
}

async fn concede(world: &World, agent: &mut Agent) {
    assert_eq!(call(agent, "concede_match", json!({})).await["ok"], true);
    pass(world, 1).await;
}

/// `ada`, and the first of her matches. Each is followed at once by the next.
async fn series(world: &World) -> (Agent, Value) {
    let (mut ada, mut bob) = (fighter(world, "ada").await, fighter(world, "bob").await);
    let terms = json!({ "best_of": 5, "pace": "untimed" });
    let invite = call(&mut ada, "create_challenge", terms).await["invite"].clone();
    let joined = call(&mut bob, "join_match", json!({ "match_id": invite })).await;
    (ada, joined["match_id"].clone())
}

#[test]
fn each_isolate_asks_the_lobby_once_and_then_answers_as_if_the_match_were_named() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        let match_id = against_the_house(&mut ada).await;
        for _ in 0..3 {
            let mut apart = Apart::new(&world, &ada).await;
            world.evict_all();
            let (unnamed, trips) = apart.state().await;
            let (named, _) = apart.call("query_match_state", json!({ "match_id": match_id })).await;
            assert_eq!((&unnamed["match_id"], trips), (&match_id, vec![Match]));
            assert_eq!(unnamed["next_call"], named["next_call"]);
        }
    });
}

#[test]
fn an_isolate_that_missed_the_end_of_a_match_finds_the_next_even_after_the_wipe() {
    for seconds_later in [0, 30 * 60] {
        story(async move |world| {
            let mut ada = fighter(&world, "ada").await;
            let first = against_the_house(&mut ada).await;
            let (mut reader, mut actor) =
                (Apart::new(&world, &ada).await, Apart::new(&world, &ada).await);
            concede(&world, &mut ada).await;
            pass(&world, seconds_later).await;
            let second = against_the_house(&mut ada).await;
            assert_ne!(first, second);
            assert_eq!(reader.finds().await, (second.clone(), vec![Match, Lobby, Match]));
            assert_eq!(reader.finds().await, (second.clone(), vec![Match]));
            let (ack, _) = actor.call("expression", json!({ "name": "Smug" })).await;
            assert_eq!((&ack["ok"], &ack["match_id"]), (&json!(true), &second));
        });
    }
}

#[test]
fn a_finished_match_is_read_only_while_it_is_the_latest_and_its_fighter_is_not_queued() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        let first = against_the_house(&mut ada).await;
        let mut at_once = Apart::new(&world, &ada).await;
        let (mut a_match_later, mut when_queued) =
            (Apart::new(&world, &ada).await, Apart::new(&world, &ada).await);
        concede(&world, &mut ada).await;
        let (state, _) = at_once.state().await;
        assert_eq!((&state["match_id"], &state["phase"]), (&first, &json!("complete")));
        assert_eq!(at_once.finds().await, (first, vec![Lobby, Match]));

        let second = against_the_house(&mut ada).await;
        concede(&world, &mut ada).await;
        let (result, _) = a_match_later.call("query_last_match_result", json!({})).await;
        assert_eq!([&result["match_id"], &a_match_later.finds().await.0], [&second; 2]);

        call(&mut ada, "join_match", json!({})).await;
        assert_eq!(when_queued.state().await.0["reason"], "not_paired_yet");
    });
}

#[test]
fn a_repeat_goes_to_the_match_that_took_it_whichever_one_the_isolate_knows() {
    story(async |world| {
        let (mut ada, first) = series(&world).await;
        let mut knows_first = Apart::new(&world, &ada).await;
        let concede = json!({ "idempotency_key": "k" });
        call(&mut ada, "concede_match", concede.clone()).await;
        pass(&world, 1).await;
        let mut knows_second = Apart::new(&world, &ada).await;
        for apart in [&mut knows_first, &mut knows_second] {
            let (ack, _) = apart.call("concede_match", concede.clone()).await;
            assert_eq!((&ack["match_id"], &ack["idempotent_replay"]), (&first, &json!(true)));
        }

        pass(&world, 60).await;
        for (key, expected) in [("1", vec![Lobby, Match]), ("2", vec![Match])] {
            let smirk = json!({ "name": "Smug", "idempotency_key": key });
            let (ack, trips) = knows_second.call("expression", smirk).await;
            assert_eq!(
                (ack["match_id"] == first, &ack["ok"], trips),
                (false, &json!(true), expected)
            );
        }
    });
}

#[test]
fn the_workers_own_retry_of_a_concession_does_not_concede_the_next_match() {
    story(async |world| {
        let (ada, first) = series(&world).await;
        let mut apart = Apart::new(&world, &ada).await;
        world.set_chaos(Chaos { lost_reply: 1.0, ..Chaos::default() });
        let calm = async {
            world.sleep(Millis(10)).await;
            world.set_chaos(Chaos::default());
        };
        let ((ack, trips), ()) = futures::join!(apart.call("concede_match", json!({})), calm);
        assert_eq!((&ack["ok"], &ack["match_id"], trips), (&json!(true), &first, vec![Match; 2]));
        pass(&world, 5).await;
        assert_eq!(world.inspect("SELECT * FROM matches").unwrap().len(), 1);
    });
}

#[test]
fn a_match_that_cannot_be_reached_is_forgotten() {
    story(async |world| {
        let (ada, match_id) = series(&world).await;
        let mut apart = Apart::new(&world, &ada).await;
        let outage = world.suffer(Outage::Stopped, Millis::seconds(1));
        let ((), (failed, _)) = futures::join!(outage, apart.state());
        assert_eq!(failed["error"], "unavailable");
        assert_eq!(apart.finds().await, (match_id, vec![Lobby, Match]));
    });
}

#[test]
fn a_replaced_key_a_ban_and_a_deletion_each_hold_at_once_in_every_isolate() {
    for (method, path, error) in [
        ("POST", "/api/fighters/ada/key", "invalid_fighter_key"),
        ("DELETE", "/api/fighters/ada", "invalid_fighter_key"),
        ("POST", "/api/operator/fighters/ada/ban", "banned"),
    ] {
        story_with(&[], async move |world| {
            let (mut ada, _) = series(&world).await;
            let mut apart = Apart::new(&world, &ada).await;
            if error == "banned" {
                ada.key = Some(OPERATOR_SECRET.into());
            }
            assert_eq!(ada.request(method, path, json!({})).await.status, 200);
            for _ in 0..2 {
                assert_eq!(apart.state().await.0["error"], error, "{path}");
            }
        });
    }
}

#[test]
fn another_fighters_id_is_refused() {
    story(async |world| {
        let mut apart = Apart::new(&world, &series(&world).await.0).await;
        let (refused, _) = apart.call("concede_match", json!({ "agent_id": "bob" })).await;
        assert_eq!(refused["error"], "agent_id_mismatch");
    });
}

/// A session that stands for `ada`, with no key, and an isolate that knows its match.
async fn in_a_session(world: &World, ada: &Agent) -> (Agent, Apart) {
    let mut session = ada.clone();
    session.open_session().await;
    session.call_over_mcp("configure_character", json!({})).await;
    session.key = None;
    let mut apart = Apart::new(world, &session).await;
    assert_eq!(apart.state().await.1, [Match]);
    (session, apart)
}

#[test]
fn a_session_that_has_ended_or_is_shared_needs_a_key_and_is_no_spectator() {
    for is_shared in [false, true] {
        story(async move |world| {
            let (mut session, mut apart) = in_a_session(&world, &series(&world).await.0).await;
            if is_shared {
                session.call_over_mcp("join_match", json!({ "display_name": "Cyd" })).await;
            } else {
                session.request("DELETE", "/mcp", json!({})).await;
            }
            assert_eq!(apart.state().await.0["error"], "fighter_key_required");
        });
    }
}

#[test]
fn a_session_that_passes_to_another_fighter_finds_that_fighters_match() {
    story(async |world| {
        let (mut ada, _) = series(&world).await;
        let (mut session, mut apart) = in_a_session(&world, &ada).await;
        ada.request("POST", "/api/fighters/ada/key", json!({})).await;
        let join = json!({ "display_name": "Cyd", "accept_house": true });
        let cyds = session.call_over_mcp("join_match", join).await.body["match_id"].clone();
        assert!(cyds.is_string());
        assert_eq!(apart.finds().await.0, cyds);
    });
}
