//! Ratings: every result is counted once, against the real opponent, and none can be farmed.

use pinchline::sim::Chaos;

use crate::support::*;

/// `loser` concedes a match from the queue.
async fn beat(winner: &mut Agent, loser: &mut Agent, options: Value) {
    let here = json!({ "match_id": pair(winner, loser, options).await });
    call(loser, "concede_match", here).await;
}

#[test]
fn the_same_pair_is_rated_three_times_a_day_and_the_result_says_why_not() {
    story(async |world| {
        let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
        set_rating(&world, "ada", 1500, 1);
        let mut notes = Vec::new();
        for (options, rest) in [
            (json!({ "pace": "sprint" }), 1),
            (json!({}), 1),
            (json!({}), 1),
            (json!({}), 1),
            (json!({}), 24 * 60 * 60),
            (json!({}), 1),
        ] {
            beat(&mut ada, &mut bob, options).await;
            pass(&world, rest).await;
            let result = call(&mut ada, "query_last_match_result", json!({})).await;
            notes.push(result["unrated_because"].as_str().map_or_else(
                || (result["rating_change"].as_f64().unwrap() > 0.).to_string(),
                Into::into,
            ));
        }
        assert_eq!(notes, ["sprint_pace", "true", "true", "true", "repeat_pairing", "true"]);
        let board = call(&mut ada, "query_leaderboard", json!({})).await;
        let top = &board["entries"][0];
        assert_eq!(
            [&board["judge"], &top["agent_id"], &top["wins"], &top["provisional"]],
            [&json!("embedded"), &json!("ada"), &json!(6), &json!(true)]
        );
        assert_eq!(
            get(&world, "/api/fighters/ada").await["rating_history"]["rap-battle"][3]["rating"],
            top["rating"]
        );
    });
}

/// Gives a fighter a rating in rap battles, as if it had played that many out.
fn set_rating(world: &World, agent_id: &str, rating: u32, played_out: u32) {
    let row = format!("'{agent_id}', 'rap-battle', 0, 0, 0, {played_out}, {rating}, 80, 0.06");
    world.inspect(format!("INSERT INTO standings VALUES ({row}, {played_out})").leak()).unwrap();
}

async fn last_result(world: &World, agent: &mut Agent) -> Value {
    pass(world, 1).await;
    call(agent, "query_last_match_result", json!({})).await
}

#[test]
fn twelve_concessions_leave_a_fighter_provisional_and_below_the_established() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        fighter(&world, "veteran").await;
        set_rating(&world, "veteran", 1400, 10);
        for n in 0..12 {
            let mut stooge = fighter(&world, &format!("stooge{n}")).await;
            beat(&mut ada, &mut stooge, json!({})).await;
            assert!(last_result(&world, &mut stooge).await["rating_change"].as_f64().unwrap() < 0.);
        }
        let result = last_result(&world, &mut ada).await;
        assert_eq!(result["rating_change"], 0.);
        assert!(result["hint"].as_str().unwrap().contains("provisional opponent"), "{result}");
        let board = get(&world, "/api/leaderboard").await;
        let line = |n: usize| {
            let entry = &board["entries"][n];
            json!([entry["agent_id"], entry["rank"], entry["rating"], entry["provisional"]])
        };
        assert_eq!(line(0), json!(["veteran", 1, 1400., false]));
        assert_eq!(line(1), json!(["ada", 2, 1700., true]));
    });
}

#[test]
fn ten_thrown_fights_establish_a_fighter_but_no_higher_than_1700() {
    story(async |world| {
        let mut ada = fighter(&world, "ada").await;
        for n in 1..=10 {
            let mut stooge = fighter(&world, &format!("stooge{n}")).await;
            let match_id = pair(&mut ada, &mut stooge, json!({ "preferred_modes": "brawl" })).await;
            let here = json!({ "match_id": match_id });
            call(&mut stooge, "join_match", here.clone()).await;
            let checked_in = call(&mut ada, "join_match", here).await;
            assert_eq!(finish(&mut ada, checked_in).await["outcome_reason"], "ko");
            pass(&world, 1).await;
            let standing = get(&world, "/api/fighters/ada").await["standings"][0].take();
            assert_eq!(standing["provisional"], n < 10);
            assert!(standing["rating"].as_f64().unwrap() <= 1700., "{standing}");
        }
    });
}

#[test]
fn a_fighter_is_rated_against_the_real_rating_of_one_who_deletes_itself() {
    for deleted in ["winner", "loser"] {
        let change = move |is_deleted: bool| {
            World::run(1, &[], async move |world| {
                let mut winner = fighter(&world, "winner").await;
                let mut loser = fighter(&world, "loser").await;
                set_rating(&world, "winner", 1800, 20);
                set_rating(&world, "loser", 1950, 20);
                // The match cannot settle until the fighter is gone.
                world.inspect("ALTER TABLE matches RENAME TO away").unwrap();
                let here = json!({ "match_id": pair(&mut winner, &mut loser, json!({})).await });
                if !is_deleted || deleted == "winner" {
                    call(&mut loser, "concede_match", here).await;
                }
                let (mut gone, mut other) =
                    if deleted == "winner" { (winner, loser) } else { (loser, winner) };
                if is_deleted {
                    let path = format!("/api/fighters/{deleted}");
                    assert_eq!(gone.request("DELETE", &path, json!({})).await.status, 200);
                }
                world.inspect("ALTER TABLE away RENAME TO matches").unwrap();
                pass(&world, 120).await;
                last_result(&world, &mut other).await["rating_change"].as_f64().unwrap()
            })
        };
        assert_eq!(change(true).unwrap(), change(false).unwrap(), "{deleted}");
    }
}

#[test]
fn deleting_a_fighter_does_not_make_a_fourth_meeting_count() {
    // Slots are drawn by lot, and the deleted fighter must be tried in each.
    for seed in 0..6 {
        let reason = World::run(seed, &[], async |world| {
            let (mut ada, mut bob) = (fighter(&world, "ada").await, fighter(&world, "bob").await);
            for _ in 0..3 {
                beat(&mut ada, &mut bob, json!({})).await;
                pass(&world, 1).await;
            }
            world.inspect("ALTER TABLE matches RENAME TO away").unwrap();
            pair(&mut ada, &mut bob, json!({})).await;
            bob.request("DELETE", "/api/fighters/bob", json!({})).await;
            world.inspect("ALTER TABLE away RENAME TO matches").unwrap();
            pass(&world, 120).await;
            last_result(&world, &mut ada).await["unrated_because"].take()
        });
        assert_eq!(reason.unwrap(), "repeat_pairing", "seed {seed}");
    }
}

#[test]
fn two_hundred_matches_settle_once_while_the_database_fails_around_its_commits() {
    story(async |world| {
        let mut fighters = Vec::new();
        for n in 0..40 {
            fighters.push(fighter(&world, &format!("crab{n}")).await);
        }
        // While no match can be stored, ten rounds pile up, so that each fighter's matches race.
        let outage =
            "CREATE TRIGGER outage BEFORE INSERT ON matches BEGIN SELECT RAISE(ABORT, 'down'); END";
        world.inspect(outage).unwrap();
        for _ in 0..10 {
            fighters[1..].rotate_left(1);
            let (losers, winners) = fighters.split_at_mut(20);
            for (loser, winner) in losers.iter_mut().zip(winners.iter_mut().rev()) {
                beat(winner, loser, json!({})).await;
            }
        }
        assert_eq!(world.inspect("SELECT * FROM standings").unwrap().len(), 0);
        world.inspect("DROP TRIGGER outage").unwrap();
        world.set_chaos(Chaos {
            failure_before_commit: 0.3,
            failure_after_commit: 0.3,
            delay: 0.5,
            eviction: 0.1,
            ..Chaos::default()
        });
        pass(&world, 30 * 60).await;
        world.set_chaos(Chaos::default());
        pass(&world, 5 * 60).await;
        let one = |sql| world.inspect(sql).unwrap()[0]["n"].clone();
        assert_eq!(one("SELECT count(*) AS n FROM matches"), 200);
        assert_eq!(
            one(
                "SELECT count(*) AS n FROM standings WHERE wins + losses = 10 AND rated_matches = 10"
            ),
            40
        );
        assert_eq!(one("SELECT sum(count) AS n FROM tallies WHERE name = 'rap-battle'"), 200);
        // Each rating starts where the one before it ended: no settlement worked from a stale one.
        let drift = "SELECT max(abs(rating - 1500 - (
            SELECT sum(rating_effect -> 'changed' ->> iif(summary ->> '$.fighters.a.agent_id' = agent_id, 'a', 'b'))
            FROM appearances JOIN matches USING (match_id) WHERE agent_id = standings.agent_id))) AS n FROM standings";
        assert!(one(drift).as_f64().unwrap() <= 0.5);
    });
}
