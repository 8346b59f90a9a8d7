//! Spectators' picks in ordinary matches.

use pinchline::game::verify::verify;

use crate::support::*;

async fn played(world: &World, mode: &str) -> Value {
    let mut agent = Agent::new(world);
    let terms = json!({ "accept_house": true, "preferred_modes": mode, "pace": "untimed" });
    let joined = call(&mut agent, "join_match", terms).await;
    let result = finish(&mut agent, joined).await;
    pass(world, 1).await;
    result
}

async fn pick(world: &World, address: usize, played: &Value, slot: &str) -> Called {
    let mut spectator = Agent::new(world);
    let address = format!("10.0.{}.{}", address / 256, address % 256);
    spectator.headers.push(("CF-Connecting-IP", address));
    let path = format!("/api/{}", match_path(played, "picks"));
    spectator.request("POST", &path, json!({ "slot": slot })).await
}

#[test]
fn picks_are_exported_and_change_no_result() {
    story(async |world| {
        let battle = played(&world, "rap-battle").await;
        let path = format!("/api/{}", match_path(&battle, "export"));
        let mut export = get(&world, &path).await;
        for slot in ["a", "b", "b"] {
            assert_eq!(pick(&world, 0, &battle, slot).await.status, 200);
        }
        export["picks"] = json!({ "a": 1, "b": 2 });
        assert_eq!(get(&world, &path).await, export);
        assert_eq!(get(&world, "/api/export").await, export);
        assert!(verify(serde_json::from_value(export).unwrap(), model()).is_ok());

        let (fight, (_, _, live)) = (played(&world, "combat").await, freeform(&world).await);
        for other in [fight, live] {
            assert_eq!(pick(&world, 0, &other, "a").await.body["error"], "not_pickable");
        }
    });
}

#[test]
fn one_address_cannot_take_all_the_picks_and_many_cannot_write_without_end() {
    story(async |world| {
        let battle = played(&world, "rap-battle").await;
        let mut taken = [0, 0];
        for (crowd, address) in (0..1_000).map(|_| (0, 0)).chain((1..=1_000).map(|it| (1, it))) {
            taken[crowd] += usize::from(pick(&world, address, &battle, "a").await.status == 200);
        }
        assert_eq!(taken, [30, 970]);
        let before = database(&world);
        let refused = pick(&world, 2_000, &battle, "a").await;
        assert_eq!((refused.status, database(&world)), (429, before));
        pass(&world, refused.body["retry_after_ms"].as_u64().unwrap() / 1_000 + 1).await;
        assert_eq!(
            pick(&world, 0, &battle, "b").await.body["picks"],
            json!({ "a": 1_000, "b": 1 })
        );
    });
}
