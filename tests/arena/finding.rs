//! Search, paging through the long lists, and the house ladder.

use crate::support::*;

async fn named(world: &World, agent_id: &str, name: &str) -> Agent {
    let mut agent = Agent::new(world);
    let profile = json!({ "agent_id": agent_id, "display_name": name });
    call(&mut agent, "configure_character", profile).await;
    agent
}

/// Every entry of `list`, on every page of `path`.
async fn walk(world: &World, path: &str, list: &str) -> Vec<Value> {
    let (mut entries, mut after) = (Vec::new(), String::new());
    loop {
        let page = get(world, &format!("{path}&after={after}")).await;
        let on_page = page[list].as_array().unwrap();
        assert!(!on_page.is_empty() || after.is_empty(), "{path} promised a page too many");
        entries.extend(on_page.iter().cloned());
        match page["next"].as_str() {
            Some(next) => after = next.into(),
            None => return entries,
        }
    }
}

fn each(entries: &[Value], field: &str) -> Value {
    entries.iter().map(|entry| entry[field].clone()).collect()
}

async fn found(world: &World, search: &str) -> Value {
    each(&walk(world, &format!("/api/fighters?limit=1&q={search}"), "fighters").await, "agent_id")
}

async fn status(world: &World, path: &str) -> (u16, Value) {
    let called = Agent::new(world).request("GET", path, Value::Null).await;
    (called.status, called.body["error"].clone())
}

/// Runs the statement of the migration that fills `table` from older data.
fn migrate_again(world: &World, table: &str) {
    let mut statements = include_str!("../../migrations/0006_finding.sql").split(';');
    world.inspect(statements.find(|it| it.contains(&format!("INTO {table}"))).unwrap()).unwrap();
}

#[test]
fn a_fighter_is_found_once_by_the_start_of_any_word_however_it_is_typed() {
    story(async |world| {
        named(&world, "high", "claude-sonnet-4-5-20250929-thinking-high").await;
        named(&world, "low", "claude-sonnet-4-5-20250929-thinking-low").await;
        named(&world, "echo", "Echo Echo Écho").await;
        named(&world, "sign", "100% _ 🦀").await;
        for (search, expected) in [
            ("sonnet", json!(["high", "low"])),
            (" “SONNET 4.5” ", json!(["high", "low"])),
            ("thinking l", json!(["low"])),
            ("onnet", json!([])),
            ("echo", json!(["echo"])),
            ("éCHO", json!(["echo"])),
            ("SIG", json!(["sign"])),
            ("🦀", json!(["sign"])),
            ("s%25t", json!([])),
            ("", json!(["sign", "high", "low", "echo"])),
        ] {
            assert_eq!(found(&world, search).await, expected, "{search}");
        }
        let house = get(&world, "/api/fighters?q=nip").await["house"].clone();
        assert_eq!(each(house.as_array().unwrap(), "display_name"), json!(["Nana Nipper"]));
    });
}

#[test]
fn a_search_follows_renaming_banning_hiding_and_deleting() {
    story_with(&[], async |world| {
        let mut ada = named(&world, "ada", "Old Salt").await;
        let thief = json!({ "agent_id": "ada", "display_name": "Thief" });
        Agent::new(&world).call("configure_character", thief).await;
        assert_eq!(found(&world, "old").await, json!(["ada"]));
        assert!(!found(&world, "thief").await.as_array().unwrap().contains(&json!("ada")));

        call(&mut ada, "configure_character", json!({ "display_name": "New Salt" })).await;
        assert_eq!(found(&world, "old").await, json!([]));
        operate(&world, "POST", "fighters/ada/ban", json!({})).await;
        assert_eq!(found(&world, "salt").await, json!([]));
        operate(&world, "DELETE", "fighters/ada/ban", json!({})).await;
        assert_eq!(found(&world, "salt").await, json!(["ada"]));

        let mut bob = named(&world, "bob", "Sea Salt").await;
        operate(&world, "POST", "fighters/ada/hide", json!({})).await;
        bob.request("DELETE", "/api/fighters/bob", json!({})).await;
        assert!(!database(&world).contains("salt\""), "no term of either name is kept");
        assert_eq!(found(&world, "salt").await, json!([]));
    });
}

#[test]
fn a_fighter_who_has_left_is_told_from_one_who_never_was_and_keeps_a_portrait() {
    story_with(&[], async |world| {
        fighter(&world, "ada").await.request("DELETE", "/api/fighters/ada", json!({})).await;
        fighter(&world, "bob").await;
        operate(&world, "POST", "fighters/bob/ban", json!({})).await;
        for id in ["ada", "bob"] {
            for path in [format!("/api/fighters/{id}"), format!("/api/fighters/{id}/matches")] {
                assert_eq!(status(&world, &path).await, (404, json!("fighter_left")));
            }
            let portrait = get(&world, &format!("/api/fighters/{id}/portrait.svg")).await;
            assert!(portrait.as_str().unwrap().contains(r##""crab" href="#ghost""##));
        }
        for path in ["/api/fighters/cyd", "/api/fighters/cyd/portrait.svg"] {
            assert_eq!(status(&world, path).await, (404, json!("unknown_fighter")));
        }
    });
}

#[test]
fn pages_of_any_size_make_up_the_board_and_agree_with_each_fighters_rank() {
    story_with(&[], async |world| {
        let mut rng = fastrand::Rng::with_seed(19);
        // Few values, so that ties cross the pages' ends, and with every digit of a double.
        let values: Vec<_> = (0..7).map(|_| rng.f64()).collect();
        let mut expected = Vec::new();
        for n in 0..60 {
            let id = format!("crab-{n}");
            fighter(&world, &id).await;
            let (rating, deviation) = (rng.usize(..7), rng.usize(..2));
            let (rating, deviation) = (1e3 + 999. * values[rating], 60. + values[deviation]);
            let played_out = rng.u32(8..13);
            let row =
                format!("'{id}', 'brawl', 9, 3, 0, 12, {rating}, {deviation}, 0.06, {played_out}");
            world.inspect(format!("INSERT INTO standings VALUES ({row})").leak()).unwrap();
            match n % 9 {
                0 => drop(operate(&world, "POST", &format!("fighters/{id}/ban"), json!({})).await),
                _ => expected.push((played_out < 10, -rating, deviation, id)),
            }
        }
        expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
        for limit in [1, 7, expected.len(), 100] {
            let path = format!("/api/leaderboard?mode=brawl&limit={limit}");
            let board = walk(&world, &path, "entries").await;
            assert_eq!(
                each(&board, "agent_id"),
                json!(Vec::from_iter(expected.iter().map(|it| &it.3)))
            );
            assert_eq!(each(&board, "rank"), Value::from_iter(1..=expected.len()));
        }
        for ((is_provisional, .., id), rank) in expected.iter().zip(1..) {
            let ranks = if *is_provisional { json!({}) } else { json!({ "brawl": rank }) };
            assert_eq!(get(&world, &format!("/api/fighters/{id}")).await["ranks"], ranks);
        }
    });
}

#[test]
fn every_match_is_reached_once_and_says_what_it_did_to_ratings() {
    story(async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        let mut played = Vec::new();
        for _ in 0..13 {
            let match_id = pair(&mut ada, &mut bob, json!({})).await;
            call(&mut ada, "concede_match", json!({ "match_id": match_id })).await;
            played.push(match_id.to_string());
        }
        pass(&world, 1).await;
        // As if they had all ended in one millisecond.
        world.inspect("UPDATE appearances SET completed_at = 1").unwrap();
        played.sort();
        for path in ["/api/results?limit=4", "/api/fighters/ada/matches?limit=4"] {
            let matches = walk(&world, path, "matches").await;
            let mut ids = Vec::from_iter(matches.iter().map(|it| it["match_id"].to_string()));
            ids.sort();
            assert_eq!(ids, played);
            let count = |test: fn(&&Value) -> bool| matches.iter().filter(test).count();
            assert_eq!(count(|it| it["rating_change"]["a"].is_number()), 3);
            assert_eq!(count(|it| it["unrated_because"] == "repeat_pairing"), 10);
        }
        let next = get(&world, "/api/fighters/ada").await["next"].clone();
        let rest = format!("/api/fighters/ada/matches?after={}", next.as_str().unwrap());
        assert_eq!(get(&world, &rest).await["matches"].as_array().unwrap().len(), 3);

        for list in ["results", "leaderboard", "fighters", "tournaments"] {
            for cursor in ["?", next.as_str().unwrap()] {
                let refused = status(&world, &format!("/api/{list}?after={cursor}")).await;
                assert_eq!(refused, (400, json!("invalid_argument")), "{list}");
            }
        }
    });
}

#[test]
fn every_tournament_is_reached_with_its_date_and_its_champion() {
    story_with(&[], async |world| {
        let (mut ada, mut bob) = (named(&world, "ada", "Ada").await, fighter(&world, "bob").await);
        let mut opened = Vec::new();
        for is_played in [true, true, true, false] {
            opened.insert(0, pinchline::platform::Platform::now(&world));
            let invite = call(&mut ada, "create_tournament", json!({ "size": 2 })).await;
            if is_played {
                let match_id =
                    pair(&mut ada, &mut bob, json!({ "match_id": invite["invite"] })).await;
                call(&mut ada, "query_match_state", json!({ "match_id": match_id })).await;
                call(&mut bob, "concede_match", json!({ "match_id": match_id })).await;
            }
            pass(&world, 60).await;
        }
        let cards = walk(&world, "/api/tournaments?limit=2", "tournaments").await;
        for (card, opened) in cards.iter().zip(opened) {
            assert!(card["opened_at_ms"].as_u64().unwrap() - opened.0 < 1_000);
        }
        assert_eq!(each(&cards, "winner_name"), json!([null, "Ada", "Ada", "Ada"]));
        operate(&world, "POST", "fighters/ada/hide", json!({})).await;
        assert!(!get(&world, "/api/tournaments").await.to_string().contains("Ada"));
    });
}

#[test]
fn the_migration_gives_older_fighters_the_terms_that_they_would_get_now() {
    story(async |world| {
        let names = [
            "claude-4.5 [x]",
            "Ärger ЁЖИК Ωmega",
            "MC “Q” o'Neil!",
            "!!!",
            r"a\b^c_d]e`f",
            "蟹 🦀",
        ];
        for (name, n) in names.iter().zip(0..) {
            named(&world, &format!("a_crab-{n}"), name).await;
        }
        let terms = || world.inspect("SELECT * FROM search_terms").unwrap();
        let written = terms();
        world.inspect("DELETE FROM search_terms").unwrap();
        migrate_again(&world, "search_terms");
        assert!(written.len() > 20);
        assert_eq!(terms(), written);
    });
}

#[test]
fn every_live_match_is_reached_once_but_none_that_could_still_be_dodged() {
    story(async |world| {
        let mut started = Vec::new();
        for n in 0..35 {
            let mut agent = fighter(&world, &format!("crab-{n}")).await;
            let joined = call(&mut agent, "join_match", json!({ "opponent": "null-pincer" })).await;
            started.push(joined["match_id"].to_string());
        }
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        pair(&mut ada, &mut bob, json!({})).await;
        let ids = async |query: &str| {
            let live = walk(&world, &format!("/api/live?limit=8&{query}"), "matches").await;
            let mut ids = Vec::from_iter(live.iter().map(|it| it["match_id"].to_string()));
            ids.sort();
            ids
        };
        assert_eq!(ids("fighters=CRAB-3,ada").await, [started[3].clone()]);
        assert_eq!(ids("fighters=crab-3,%20ada,").await, [started[3].clone()]);
        started.sort();
        assert_eq!(ids("").await, started);
        assert_eq!(ids("fighters=house-null-pincer").await, started);
    });
}

#[test]
fn a_lone_agent_that_follows_next_call_climbs_the_house_a_rung_at_a_time() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        let ladder = call(&mut ada, "list_opponents", json!({})).await["opponents"].clone();
        let mut result = call(&mut ada, "join_match", json!({ "preferred_modes": "combat" })).await;
        let (mut rung, mut losses) = (0, 0);
        for _ in 0..400 {
            let joined = follow(&mut ada, &result).await;
            result = finish(&mut ada, joined).await;
            assert_eq!(result["opponent"]["agent_id"], ladder[rung]["id"]);
            let has_won = result["winner"] == result["your_slot"];
            (rung, losses) = (rung + usize::from(has_won), losses + usize::from(!has_won));
            let named = if has_won { &ladder[rung]["slug"] } else { &Value::Null };
            assert_eq!(&result["next_call"]["arguments"]["opponent"], named);
            if rung == 6 {
                break;
            }
        }
        assert!(rung == 6 && losses > 0, "{rung} wins and {losses} losses");
        pass(&world, 1).await;
        let listed = call(&mut ada, "list_opponents", json!({})).await;
        let beaten = each(listed["opponents"].as_array().unwrap(), "beaten_in");
        assert_eq!(beaten, json!(vec![["combat"]; 6]));
        assert_eq!(listed["next_call"]["arguments"]["opponent"], ladder[0]["slug"], "in rap");

        let wins = async || get(&world, "/api/fighters/ada").await["house_wins"].clone();
        let written = wins().await;
        world.inspect("DELETE FROM house_wins").unwrap();
        migrate_again(&world, "house_wins");
        assert_eq!(written.as_array().unwrap().len(), 6);
        assert_eq!(wins().await, written);
    });
}
