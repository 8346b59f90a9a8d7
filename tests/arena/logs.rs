//! A log of any length is settled, kept whole, and in the end deleted.

use pinchline::game::archive::Archive;
use pinchline::game::verify::verify;
use pinchline::sim::Chaos;

use crate::support::*;

const DAY: u64 = 24 * 60 * 60;

async fn export(world: &World, here: &Value) -> Value {
    get(world, &format!("/api/{}", match_path(here, "export"))).await
}

/// A rated brawl in which the rules allow every strike, and each comes with a long plan.
async fn long_brawl(world: &World, strikes: usize) -> (Agent, Value) {
    let (mut ada, mut bob) = (fighter(world, "ada").await, fighter(world, "bob").await);
    let options = json!({ "preferred_modes": "brawl" });
    let here = json!({ "match_id": pair(&mut ada, &mut bob, options).await });
    for agent in [&mut ada, &mut bob] {
        call(agent, "speak", json!({ "text": "'".repeat(400) })).await;
    }
    pass(world, 4).await;
    for _ in 0..strikes / 250 {
        let plan = json!({ "name": "jab", "then": vec!["jab"; 249] });
        assert_eq!(call(&mut ada, "gesture", plan).await["ok"], true);
    }
    (bob, here)
}

fn endless(tell: impl AsyncFnOnce(World) + 'static) {
    let rules = r#"{"cadence_ms":0,"hp_start":1000000000,"max_plan_moves":255}"#;
    story_with(&[("RULES", rules), ("KEEP_MATCHES_DAYS", "2")], tell);
}

#[test]
fn a_log_too_long_for_one_row_is_settled_and_kept_whole() {
    endless(async |world| {
        let (mut bob, here) = long_brawl(&world, 11_000).await;
        call(&mut bob, "concede_match", json!({})).await;
        let played = export(&world, &here).await;
        assert!(played.to_string().len() > 2_000_000);
        pass(&world, DAY).await;

        assert!(world.stored().keys().all(|object| object == "lobby"));
        let result = call(&mut bob, "query_last_match_result", here.clone()).await;
        assert!(result["rating_change"].as_f64().unwrap() < 0., "{result}");
        assert_eq!(get(&world, "/api/fighters/ada").await["wins"], 1);
        assert!(export(&world, &here).await == played);
        assert!(get(&world, "/api/export").await == played);
        verify(serde_json::from_value(played).unwrap(), model()).unwrap();

        pass(&world, 2 * DAY).await;
        assert_eq!(world.inspect("SELECT start FROM log_parts").unwrap(), [Value::Null; 0]);
    });
}

#[test]
fn text_hidden_between_two_tries_at_settling_neither_loses_nor_doubles_a_record() {
    endless(async |world| {
        let (mut bob, here) = long_brawl(&world, 1_000).await;
        let refuse =
            "CREATE TRIGGER down BEFORE INSERT ON matches BEGIN SELECT raise(FAIL, 'down'); END";
        world.inspect(refuse).unwrap();
        call(&mut bob, "concede_match", json!({})).await;
        pass(&world, 1).await;
        let parts = || world.inspect("SELECT start FROM log_parts").unwrap().len();
        let of_first_try = parts();
        let hidden = operate(&world, "POST", &match_path(&here, "hide"), json!({ "seq": 2 })).await;
        assert_eq!(hidden.status, 200);
        let played = export(&world, &here).await;
        world.inspect("DROP TRIGGER down").unwrap();
        world.set_chaos(Chaos { failure_after_commit: 0.5, ..Chaos::default() });
        pass(&world, DAY).await;
        world.set_chaos(Chaos::default());

        assert!(of_first_try > 0 && parts() > of_first_try, "the cuts have moved");
        assert!(world.stored().keys().all(|object| object == "lobby"));
        assert!(export(&world, &here).await == played);
    });
}

#[test]
fn each_row_of_a_flooded_match_fits_a_statement_of_a_backup() {
    story_with(&[("RATE_LIMITS", "off")], async |world| {
        let (mut bob, here) = long_brawl(&world, 0).await;
        while call(&mut bob, "speak", json!({ "text": "'".repeat(400) })).await["ok"] == true {}
        pass(&world, DAY).await;

        let archive: Archive = serde_json::from_value(export(&world, &here).await).unwrap();
        assert!(archive.log.len() > 300);
        let longest = world.inspect(
            "SELECT max(octet_length(quote(text))) AS bytes
             FROM (SELECT summary || archive AS text FROM matches UNION ALL SELECT records FROM log_parts)",
        );
        assert!(longest.unwrap()[0]["bytes"].as_u64().unwrap() < 100_000);
    });
}

/// Written as SQL, so that it holds later versions to the layout that this one stores.
#[test]
fn a_log_is_read_from_parts_wherever_they_were_cut_and_the_newest_counts() {
    endless(async |world| {
        let (mut bob, here) = long_brawl(&world, 4).await;
        call(&mut bob, "concede_match", json!({})).await;
        pass(&world, DAY / 2).await;
        let whole = export(&world, &here).await;
        for sql in [
            "INSERT INTO log_parts SELECT match_id, 1, 2,
               json_array(archive -> '$.log[0]', archive -> '$.log[0]') FROM matches",
            "INSERT INTO log_parts SELECT match_id, key, 1, json_array(json(value))
               FROM matches, json_each(archive, '$.log') WHERE key > 0",
            "UPDATE matches SET archive = json_set(archive, '$.log', json_array(archive -> '$.log[0]'))",
        ] {
            world.inspect(sql).unwrap();
        }
        assert_eq!(export(&world, &here).await, whole);
    });
}
