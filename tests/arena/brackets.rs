//! What a contest's table, fixtures and `next_call` say happened is what happened.

use pinchline::game::{AgentId, MatchId, Millis, Mode, OutcomeReason, Pace};
use pinchline::league::contest::{Contest, Creator, Format, Invite, Kind, Terms};
use pinchline::store;

use crate::support::*;

const NAMES: [&str; 5] = ["ada", "bob", "cyd", "dee", "eve"];

/// A contest that has been entered in the order of `NAMES`.
struct Cup {
    world: World,
    agents: Vec<Agent>,
    made: Value,
}

impl Cup {
    async fn new(world: &World, tool: &str, terms: Value, entrants: usize) -> Self {
        let mut agents = Vec::new();
        for name in NAMES {
            agents.push(fighter(world, name).await);
        }
        let made = call(&mut agents[0], tool, terms).await;
        for agent in &mut agents[..entrants] {
            call(agent, "join_match", json!({ "match_id": made["invite"] })).await;
        }
        Self { world: world.clone(), agents, made }
    }

    async fn tournament(world: &World, format: &str, size: usize) -> Self {
        Self::new(world, "create_tournament", json!({ "format": format, "size": size }), size).await
    }

    async fn series(world: &World, best_of: usize) -> Self {
        Self::new(world, "create_challenge", json!({ "best_of": best_of }), 2).await
    }

    fn agent(&mut self, name: &str) -> &mut Agent {
        &mut self.agents[NAMES.iter().position(|&it| it == name).unwrap()]
    }

    async fn call(&mut self, name: &str, tool: &str) -> Value {
        let result = call(self.agent(name), tool, json!({})).await;
        pass(&self.world, 1).await;
        result
    }

    /// Each concedes its live match, in this order.
    async fn concede(&mut self, names: &[&str]) {
        for name in names {
            assert_eq!(self.call(name, "concede_match").await["ok"], true, "{name}");
        }
    }

    async fn abort(&mut self, name: &str) {
        let live = self.call(name, "query_my_next_match").await;
        operate(&self.world, "POST", &match_path(&live, "abort"), json!({})).await;
        pass(&self.world, 1).await;
    }

    async fn view(&self) -> Value {
        let id = self.made["tournament_id"].as_str().unwrap();
        get(&self.world, &format!("/api/tournaments/{id}")).await
    }

    /// A line for each entrant: its name, place, record, walkovers and points.
    async fn table(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for row in self.view().await["standings"].as_array().unwrap() {
            let name = row["agent_id"].as_str().unwrap();
            let record = |of: &Value| format!("{}-{}-{}", of["wins"], of["losses"], of["draws"]);
            let own = get(&self.world, &format!("/api/fighters/{name}")).await;
            assert_eq!(record(row), record(&own), "{name}");
            let (place, walkovers, points) = (&row["place"], &row["walkovers"], &row["points"]);
            lines.push(format!("{name} {place} {} +{walkovers} {points}", record(row)));
        }
        lines
    }
}

fn assert_says(result: &Value, words: &str) {
    assert!(result["hint"].as_str().unwrap().contains(words), "{result}");
}

#[test]
fn a_leader_who_is_refused_leave_in_its_last_fixture_is_champion() {
    story(async |world| {
        let mut cup = Cup::tournament(&world, "round-robin", 3).await;
        cup.concede(&["cyd", "cyd"]).await;
        assert_eq!(cup.call("ada", "leave_queue").await["reason"], "already_paired");
        cup.concede(&["bob"]).await;
        assert_eq!(cup.view().await["winner"], "ada");
        assert_eq!(cup.table().await, ["ada 1 2-0-0 +0 4", "bob 2 1-1-0 +0 2", "cyd 3 0-2-0 +0 0"]);
    });
}

#[test]
fn leaving_in_an_earlier_fixture_is_accepted_and_gives_walkovers() {
    story(async |world| {
        let mut cup = Cup::tournament(&world, "round-robin", 3).await;
        for _ in 0..2 {
            let left = cup.call("bob", "leave_queue").await;
            assert!(left["ok"] == true && left["match_id"].is_string(), "{left}");
        }
        cup.concede(&["cyd", "ada"]).await;
        let table = ["cyd 1 1-1-0 +0 2", "ada 2 0-1-0 +1 2", "bob null 1-0-0 +0 2"];
        assert_eq!(cup.table().await, table);
        assert_eq!(cup.view().await["winner"], "cyd");
        assert_says(&cup.call("bob", "query_my_next_match").await, "You are out");
    });
}

#[test]
fn a_fighter_who_leaves_a_series_and_then_clinches_it_has_won() {
    story(async |world| {
        let mut cup = Cup::series(&world, 3).await;
        cup.concede(&["ada"]).await;
        assert_eq!(cup.call("bob", "leave_queue").await["ok"], true);
        cup.concede(&["ada"]).await;
        let view = cup.view().await;
        assert!(view["winner"] == "bob" && view["standings"][0]["withdrawn"] == false, "{view}");
        assert_says(&cup.call("bob", "query_my_next_match").await, "You won the challenge");
        assert_says(&cup.call("ada", "query_my_next_match").await, "You lost the challenge");
    });
}

#[test]
fn no_refusal_of_the_lobby_changes_where_anyone_stands() {
    story_with(&[("MAX_QUEUE", "4"), ("MAX_LIVE_MATCHES", "1")], async |world| {
        // Ada and Bob play, Cyd has a private challenge, Dee is queued and Eve's ticket has lapsed.
        let mut cup = Cup::tournament(&world, "knockout", 2).await;
        call(cup.agent("eve"), "join_match", json!({ "max_wait_seconds": 1 })).await;
        pass(&world, 2).await;
        let private =
            call(cup.agent("cyd"), "create_challenge", json!({ "opponent": "ada" })).await;
        cup.call("dee", "join_match").await;
        let mut open = Value::Null;
        for _ in 0..3 {
            open = cup.call("dee", "create_tournament").await;
        }
        let join = |id: &Value| ("join_match", json!({ "match_id": id }));
        for (name, (tool, arguments), reason) in [
            ("ada", ("leave_queue", json!({})), "already_paired"),
            ("ada", join(&private["invite"]), "already_engaged"),
            ("ada", ("create_challenge", json!({})), "already_engaged"),
            ("cyd", join(&cup.made["invite"]), "invite_closed"),
            ("cyd", join(&open["tournament_id"]), "invite_required"),
            ("dee", join(&private["invite"]), "invite_for_another"),
            ("dee", ("create_tournament", json!({})), "too_many_tournaments"),
            ("eve", join(&json!("lobby")), "queue_full"),
            ("eve", join(&open["invite"]), "queue_full"),
            ("eve", ("create_challenge", json!({})), "queue_full"),
        ] {
            let before = lobby_rows(&world);
            assert_eq!(call(cup.agent(name), tool, arguments).await["reason"], reason);
            assert_eq!(lobby_rows(&world), before, "{name} {tool} {reason}");
        }
    });
}

#[test]
fn a_join_renames_its_fighter_only_if_it_is_accepted() {
    story(async |world| {
        let mut cup = Cup::tournament(&world, "knockout", 2).await;
        for (match_id, name) in [(cup.made["invite"].clone(), "cyd"), (json!("lobby"), "Sid")] {
            let join = json!({ "match_id": match_id, "display_name": "Sid" });
            call(cup.agent("cyd"), "join_match", join).await;
            assert_eq!(get(&world, "/api/fighters/cyd").await["display_name"], name);
        }
        let paired = call(cup.agent("dee"), "join_match", json!({ "display_name": "Di" })).await;
        let seen = cup.call("cyd", "query_my_next_match").await;
        assert_eq!([&paired, &seen].map(|it| &it["opponent"]["display_name"]), ["Sid", "Di"]);
    });
}

/// Without the note of a member's last call, which a refused call still is.
fn lobby_rows(world: &World) -> Vec<(String, Value)> {
    let row = |(key, text): (String, String)| {
        let mut row: Value = text.parse().unwrap();
        if key.starts_with("member/") {
            (row["joins"], row["active_at"]) = Default::default();
            for remembered in row["keyring"]["remembered"].as_array_mut().unwrap() {
                remembered["until"] = Value::Null;
            }
        }
        (key, row)
    };
    world.stored().remove("lobby").unwrap().into_iter().map(row).collect()
}

#[test]
fn when_nobody_plays_nobody_is_champion() {
    for format in ["knockout", "round-robin"] {
        story(async move |world| {
            let mut cup = Cup::tournament(&world, format, 5).await;
            pass(&world, 600).await;
            let view = cup.view().await;
            assert!(view["status"] == "complete" && view["winner"].is_null(), "{view}");
            assert!(get(&world, "/api/tournaments").await["tournaments"][0]["winner"].is_null());
            assert!(cup.table().await.iter().all(|line| line.contains("null 0-0-0")));
            assert_says(&cup.call("ada", "query_my_next_match").await, "You have no place");
        });
    }
}

#[test]
fn a_bye_is_no_win_and_a_knockout_places_by_round() {
    story(async |world| {
        let mut cup = Cup::tournament(&world, "knockout", 5).await;
        cup.concede(&["dee", "ada", "cyd", "eve"]).await;
        let table = [
            "bob 1 2-0-0 +0 4",
            "eve 2 2-1-0 +0 4",
            "ada 3 0-1-0 +0 0",
            "cyd 3 0-1-0 +0 0",
            "dee 5 0-1-0 +0 0",
        ];
        assert_eq!(cup.table().await, table);
        // From the database by now, and with the Lobby restarted.
        world.evict_all();
        for (name, place, words) in [("bob", 1, "You won the"), ("dee", 5, "place 5 of 5")] {
            let told = cup.call(name, "query_my_next_match").await;
            assert_says(&told, words);
            let last = &told["last_tournament"];
            assert_eq!((&last["place"], &last["winner"]), (&json!(place), &json!("bob")));
            assert!(follow(cup.agent(name), &told).await["last_tournament"].is_null());
        }
    });
}

#[test]
fn an_aborted_match_is_no_draw_and_a_series_has_a_score() {
    story_with(&[], async |world| {
        let mut cup = Cup::tournament(&world, "round-robin", 3).await;
        cup.abort("bob").await;
        cup.concede(&["ada", "bob"]).await;
        assert_eq!(cup.view().await["fixtures"][0]["decided_by"], "no_contest");
        assert_eq!(cup.table().await, ["cyd 1 1-0-0 +0 2", "ada 2 1-1-0 +0 2", "bob 3 0-1-0 +0 0"]);
    });
    story_with(&[], async |world| {
        let mut cup = Cup::series(&world, 5).await;
        cup.concede(&["bob", "ada"]).await;
        cup.abort("ada").await;
        cup.concede(&["ada", "ada"]).await;
        assert_eq!(cup.view().await["fixtures"][0]["score"], json!([1, 3]));
        assert_eq!(cup.table().await, ["bob 1 3-1-0 +0 6", "ada 2 1-3-0 +0 2"]);
    });
}

#[test]
fn next_call_leads_a_fighter_who_finishes_early_to_its_final_place() {
    story(async |world| {
        let mut cup = Cup::tournament(&world, "round-robin", 3).await;
        cup.concede(&["bob", "ada"]).await;
        let mut cyd = cup.agent("cyd").clone();
        let mut told = call(&mut cyd, "query_my_next_match", json!({})).await;
        let wait = async {
            let mut calls = 0;
            while told["last_tournament"]["status"] == "running" {
                assert_eq!(told["queue_state"], "not_queued");
                (told, calls) = (follow(&mut cyd, &told).await, calls + 1);
            }
            calls
        };
        let last_match = async {
            pass(&world, 20).await;
            cup.concede(&["bob"]).await;
        };
        assert_eq!(futures::join!(wait, last_match).0, 2, "each wait is parked");
        assert_says(&told, "You won the tournament");
    });
}

#[test]
fn a_lapsed_entrant_is_led_back_in_while_entries_are_open() {
    story(async |world| {
        let mut cup = Cup::new(&world, "create_tournament", json!({ "size": 3 }), 2).await;
        pass(&world, 601).await;
        let stranger = json!({ "match_id": cup.made["tournament_id"] });
        assert_eq!(Agent::new(&world).call("join_match", stranger).await.status, 401);
        for (name, tool) in [("ada", "wait_for_match_assignment"), ("bob", "query_match_state")] {
            let told = cup.call(name, tool).await;
            assert!(!told.to_string().contains("inv_"));
            for _ in 0..2 {
                let back = follow(cup.agent(name), &told).await;
                assert_eq!(back["tournament_id"], cup.made["tournament_id"], "{back}");
            }
        }
        assert_eq!(cup.view().await["entered"], 2);
        pass(&world, 3_000).await;
        let told = cup.call("ada", "query_my_next_match").await;
        assert_says(&told, "entries have since closed");
        assert_eq!(follow(cup.agent("ada"), &told).await["queue_state"], "queued");
    });
}

#[test]
fn the_maker_of_a_lapsed_challenge_is_led_to_make_it_again() {
    story(async |world| {
        let terms = json!({ "best_of": 5, "mode": "brawl" });
        let mut cup = Cup::new(&world, "create_challenge", terms, 0).await;
        pass(&world, 601).await;
        let told = cup.call("ada", "query_my_next_match").await;
        let again = follow(cup.agent("ada"), &told).await;
        assert_ne!(again["invite"], cup.made["invite"]);
        assert_eq!((&again["best_of"], &again["game_mode"]), (&json!(5), &json!("brawl")));
    });
}

/// Every id and name is as long as it can be.
fn largest_contest() -> Contest {
    let agent = |n: usize| AgentId::parse(&format!("{n:040}")).unwrap();
    let mut contest = Contest::new(Terms {
        id: Invite::from_bytes([1; 32]).contest_id(),
        kind: Kind::Tournament { format: Format::RoundRobin, size: 64, best_of: 1 },
        mode: Mode::RapBattle,
        pace: Pace::Relaxed,
        lot: Default::default(),
        creator: Creator::Fighter(agent(0)),
        network: None,
        name: None,
        expires_at: Millis(0),
    });
    (0..64).for_each(|n| contest.enter(&agent(n), &"🦀".repeat(40)));
    let mut ids = (0..).map(MatchId::from_bits);
    while !contest.is_over() {
        for ((fixture, [winner, _]), id) in
            contest.starting_pairs(&Default::default()).into_iter().zip(&mut ids)
        {
            contest.begin(fixture, id.clone());
            contest.record(&id, Some(&winner), OutcomeReason::NoShowForfeit, &[]);
        }
    }
    contest
}

#[test]
fn the_largest_contest_is_stored_and_comes_in_pages() {
    story(async |world| {
        let contest = largest_contest();
        let sizes = [json!(contest), json!(contest.view())].map(|row| row.to_string().len());
        assert!(sizes.iter().all(|&bytes| bytes < 1_000_000), "half of a row's limit: {sizes:?}");
        store::contests::keep(&world, &contest.view()).await.unwrap();
        let (id, mut round, mut fixtures) = (contest.terms.id.as_str(), json!(1), Vec::new());
        while !round.is_null() {
            let arguments = json!({ "invite": id, "round": round });
            let page = Agent::new(&world).call_over_mcp("query_tournament", arguments).await.body;
            let by_route = get(&world, &format!("/api/tournaments/{id}?round={round}")).await;
            assert_eq!(page["fixtures"], by_route["fixtures"]);
            let bytes = page.to_string().len();
            assert!(bytes < 50_000, "{bytes}");
            fixtures.extend(page["fixtures"].as_array().unwrap().clone());
            round = page["next_round"].clone();
        }
        assert_eq!(json!(fixtures), json!(contest.view().fixtures));
    });
}

#[test]
fn a_running_round_robin_of_64_comes_in_pages_too() {
    story(async |world| {
        let mut host = fighter(&world, "host").await;
        let terms = json!({ "format": "round-robin", "size": 64 });
        let invite = call(&mut host, "create_tournament", terms).await["invite"].take();
        for _ in 0..64 {
            call(&mut Agent::new(&world), "join_match", json!({ "match_id": invite })).await;
        }
        for (round, fixtures, next_round) in [(0, 64, Some(3)), (63, 32, None), (64, 0, None)] {
            let arguments = json!({ "invite": invite, "round": round });
            let page = call(&mut host, "query_tournament", arguments).await;
            assert_eq!(page["fixtures"].as_array().unwrap().len(), fixtures);
            assert_eq!(page["next_round"].as_u64(), next_round);
            assert_eq!((&page["rounds"], &page["current_round"]), (&json!(63), &json!(1)));
        }
    });
}

/// Version 0.1.0 counted a walkover as a win, and left a withdrawn fighter above the champion.
#[test]
fn an_older_archive_keeps_its_champion_and_is_counted_afresh() {
    story(async |world| {
        let mut cup = Cup::tournament(&world, "round-robin", 3).await;
        cup.call("bob", "leave_queue").await;
        cup.concede(&["cyd", "ada"]).await;
        let mut old = cup.view().await;
        old["winner"] = "ada".into();
        old["standings"].as_array_mut().unwrap().reverse();
        old["standings"][1]["wins"] = 1.into();
        for (list, field) in
            [("standings", "place"), ("standings", "walkovers"), ("fixtures", "score")]
        {
            for row in old[list].as_array_mut().unwrap() {
                row.as_object_mut().unwrap().remove(field);
            }
        }
        world.inspect(format!("UPDATE contests SET view = '{old}'").leak()).unwrap();
        let table = ["ada 1 0-1-0 +1 2", "cyd 2 1-1-0 +0 2", "bob null 1-0-0 +0 2"];
        assert_eq!(cup.table().await, table);
        assert_eq!(cup.view().await["fixtures"][0]["score"], json!([1, 0]));
    });
}
