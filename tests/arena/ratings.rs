//! Settlement: every result is counted once.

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
