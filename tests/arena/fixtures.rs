//! What each released version stored, which every later one must open whole.
//! `docs/development.md` says when and how to add a fixture.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::*;
use futures::future::join_all;
use pinchline::game::Millis;
use pinchline::game::archive::{Archive, FORMAT};
use pinchline::game::verify::verify;
use pinchline::platform::{Platform, Rows};
use pinchline::sim::Snapshot;
use serde::{Deserialize, Serialize};

const MODES: [&str; 3] = ["rap-battle", "brawl", "combat"];

/// What a test must know of the arena, beside what it stored.
#[derive(Default, Serialize, Deserialize)]
struct Scene {
    now: Millis,
    /// The keys of the fighters who are queued or playing, and where each stands.
    engaged: BTreeMap<String, Value>,
    /// What each of these routes answered.
    pages: BTreeMap<String, Value>,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

fn fixtures() -> Vec<PathBuf> {
    assert!(root().join(format!("format-{FORMAT}")).exists(), "this format has no fixture");
    fs::read_dir(root()).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn read(fixture: &Path, file: &str) -> String {
    fs::read_to_string(fixture.join(file)).unwrap()
}

/// Whether `new` has all that `old` had. Fields may be added, and a log may have grown.
fn assert_covers(new: &Value, old: &Value, path: &str) {
    match old {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(name, old)| assert_covers(&new[name], old, &format!("{path}.{name}"))),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(n, old)| assert_covers(&new[n], old, &format!("{path}[{n}]"))),
        _ => assert_eq!(new, old, "{path}"),
    }
}

#[test]
fn every_export_is_read_whole_and_verified() {
    for fixture in fixtures() {
        for line in read(&fixture, "export.jsonl").lines() {
            let archive: Archive = serde_json::from_str(line).unwrap();
            assert_covers(&json!(archive), &line.parse().unwrap(), archive.setup.match_id.as_str());
            verify(archive, model()).unwrap();
        }
    }
}

#[test]
fn every_stored_arena_answers_as_it_did_and_plays_on_to_the_end() {
    for fixture in fixtures() {
        let scene: Scene = serde_json::from_str(&read(&fixture, "scene.jsonl")).unwrap();
        let mut objects = BTreeMap::<String, Rows>::new();
        for line in read(&fixture, "objects.jsonl").lines() {
            let (object, key, value) = serde_json::from_str(line).unwrap();
            objects.entry(object).or_default().push((key, value));
        }
        let snapshot =
            Snapshot { now: scene.now, database: read(&fixture, "database.sql"), objects };
        let resume = async move |world: World| {
            get(&world, "/healthz").await;
            for (path, page) in &scene.pages {
                assert_covers(&get(&world, path).await, page, path);
            }
            let carry_on = async |(key, standing): (&String, &Value)| {
                let mut agent = Agent::new(&world);
                agent.key = Some(key.clone());
                let mut next = call(&mut agent, "query_my_next_match", json!({})).await;
                assert_covers(&next, standing, "standing");
                while next["queue_state"] != "not_queued" {
                    finish(&mut agent, next).await;
                    next = call(&mut agent, "query_my_next_match", json!({})).await;
                }
            };
            join_all(scene.engaged.iter().map(carry_on)).await;
            pass(&world, 24 * 60 * 60).await;
            assert!(
                world.stored().keys().all(|object| object == "lobby"),
                "every match is settled and wiped"
            );
            for tournament in
                get(&world, "/api/tournaments").await["tournaments"].as_array().unwrap()
            {
                assert_eq!(tournament["status"], "complete");
            }
            for line in get(&world, "/api/export?limit=100").await.as_str().unwrap().lines() {
                verify(serde_json::from_str(line).unwrap(), model()).unwrap();
            }
            // A quiet match that was stored with no pulse cannot tell that it was not away.
            let is_fine = |line: &Value| line["level"] == "info" || line["event"] == "match_paused";
            assert!(world.logged().iter().all(is_fine), "{:?}", world.logged());
        };
        World::resume(snapshot, 1, &[], resume).unwrap();
    }
}

#[test]
#[ignore = "writes tests/fixtures; run it with `npm run fixture`"]
fn write_this_formats_fixture() {
    story_with(&[], async |world| {
        let engaged = stage(&world).await;
        let mut scene = Scene::default();
        for mut agent in engaged {
            let standing = call(&mut agent, "query_my_next_match", json!({})).await;
            scene.engaged.insert(
                agent.key.unwrap(),
                only(standing, &["agent_id", "queue_state", "match_id", "your_slot", "opponent"]),
            );
        }
        let (matches, tournaments) =
            (get(&world, "/api/matches").await, get(&world, "/api/tournaments").await);
        for listed in
            ["live", "recent"].into_iter().flat_map(|list| matches[list].as_array().unwrap())
        {
            let path = format!("/api/{}", match_path(listed, "events"));
            scene
                .pages
                .insert(path.clone(), only(get(&world, &path).await, &["events", "fighters"]));
        }
        let brackets = tournaments["tournaments"].as_array().unwrap().iter();
        let brackets = brackets
            .map(|listed| format!("tournaments/{}", listed["tournament_id"].as_str().unwrap()));
        for path in brackets
            .chain(["matches", "tournaments", "leaderboard", "fighters/ada"].map(Into::into))
        {
            let path = format!("/api/{path}");
            scene.pages.insert(path.clone(), get(&world, &path).await);
        }
        let export = get(&world, "/api/export").await;
        scene.now = world.now();
        let rows = world.stored().into_iter().flat_map(|(object, rows)| {
            rows.into_iter().map(move |(key, value)| format!("{}\n", json!([object, key, value])))
        });
        let folder = root().join(format!("format-{FORMAT}"));
        fs::create_dir_all(&folder).unwrap();
        for (file, text) in [
            ("database.sql", dump(&world)),
            ("objects.jsonl", rows.collect()),
            ("export.jsonl", export.as_str().unwrap().into()),
            ("scene.jsonl", format!("{}\n", json!(scene))),
        ] {
            fs::write(folder.join(file), text).unwrap();
        }
    });
}

/// Fills the arena with one of everything, and gives the fighters who are queued or playing.
async fn stage(world: &World) -> Vec<Agent> {
    let (mut ada, mut bob) = (fighter(world, "ada").await, fighter(world, "bob").await);
    call(&mut ada, "configure_character", marked_profile("Zoë 🦀")).await;
    let cup = call(&mut ada, "create_tournament", json!({ "size": 2 })).await;
    let stopped = json!({ "match_id": pair(&mut ada, &mut bob, json!({})).await });
    call(&mut bob, "expression", json!({ "name": "rude" })).await;
    assert_eq!(
        operate(world, "POST", &match_path(&stopped, "hide"), json!({ "seq": 2 })).await.status,
        200
    );
    operate(world, "POST", &match_path(&stopped, "abort"), json!({})).await;
    pair(&mut ada, &mut bob, json!({ "match_id": cup["invite"] })).await;
    call(&mut bob, "concede_match", json!({ "reason": "A cramp" })).await;
    for (id, action) in [("banned", "ban"), ("hidden", "hide")] {
        fighter(world, id).await;
        operate(world, "POST", &format!("fighters/{id}/{action}"), json!({})).await;
    }
    operate(world, "POST", "invites", json!({})).await;
    pass(world, 60 * 60).await;

    let play = async |agent: &mut Agent, calls: Option<usize>| {
        let mut result = call(agent, "query_my_next_match", json!({})).await;
        for _ in 0..calls.unwrap_or(0) {
            result = follow(agent, &result).await;
        }
        if calls.is_none() {
            finish(agent, result).await;
        }
    };
    for mode in MODES {
        pair(&mut ada, &mut bob, json!({ "preferred_modes": mode })).await;
        futures::join!(play(&mut ada, None), play(&mut bob, None));
    }
    let mut engaged = Vec::new();
    let league = call(
        &mut ada,
        "create_tournament",
        json!({ "size": 3, "format": "round-robin", "pace": "relaxed" }),
    )
    .await;
    let against_the_house = MODES
        .map(|mode| json!({ "preferred_modes": mode, "accept_house": true, "pace": "relaxed" }));
    let others = [json!({ "match_id": league["invite"] })]
        .into_iter()
        .cycle()
        .take(3)
        .chain([json!({ "preferred_modes": ["brawl", "combat"] })]);
    for (n, options) in against_the_house.into_iter().chain(others).enumerate() {
        let mut agent = fighter(world, &format!("crab-{n}")).await;
        call(&mut agent, "join_match", options).await;
        if n < MODES.len() {
            play(&mut agent, Some(4)).await;
        }
        engaged.push(agent);
    }
    engaged
}

fn only(mut object: Value, fields: &[&str]) -> Value {
    fields.iter().map(|&field| (field, object[field].take())).collect()
}

fn dump(world: &World) -> String {
    let texts = |sql: String| -> Vec<String> {
        let rows = world.inspect(sql.leak()).unwrap();
        rows.iter().map(|row| row["text"].as_str().unwrap().into()).collect()
    };
    let mut statements =
        texts("SELECT sql AS text FROM sqlite_schema WHERE sql IS NOT NULL".into());
    for table in texts("SELECT name AS text FROM sqlite_schema WHERE type = 'table'".into()) {
        let columns = texts(format!(
            "SELECT format('quote(%s)', name) AS text FROM pragma_table_info('{table}')"
        ));
        let values = columns.join(" || ', ' || ");
        statements.extend(texts(format!(
            "SELECT 'INSERT INTO {table} VALUES (' || {values} || ')' AS text FROM {table}"
        )));
    }
    statements.join(";\n") + ";\n"
}
