//! What `/healthz` and an agent are told when the arena cannot work.

use pinchline::platform::Platform;

use crate::support::*;

/// The error and hint of `/healthz`, which a call that writes must give too.
async fn trouble(world: &World) -> [Value; 2] {
    let mut health = Agent::new(world).request("GET", "/healthz", json!({})).await;
    let joined = Agent::new(world).request("POST", "/api/tools/join_match", json!({})).await;
    assert!(health.status >= 500, "{health:?}");
    assert_eq!((health.status, &health.body), (joined.status, &joined.body));
    ["error", "hint"].map(|field| health.body[field].take())
}

/// Makes the first write of a new fighter and of a health check fail with this text.
fn fail_writes(world: &World, message: &str) {
    let trigger = format!(
        "CREATE TRIGGER fail BEFORE INSERT ON tallies BEGIN SELECT RAISE(ABORT, '{}'); END",
        message.replace('\'', "''")
    );
    world.inspect(trigger.leak()).unwrap();
}

#[test]
fn health_fails_while_a_migration_is_missing() {
    story(async |world| {
        get(&world, "/healthz").await;
        for damage in [
            "DELETE FROM d1_migrations WHERE id = (SELECT max(id) FROM d1_migrations)",
            "DROP TABLE d1_migrations",
        ] {
            world.inspect(damage).unwrap();
            assert_eq!(
                Agent::new(&world).request("GET", "/healthz", json!({})).await.body["error"],
                "not_migrated"
            );
        }
    });
}

#[test]
fn a_read_only_database_is_unhealthy_until_it_can_be_written() {
    story(async |world| {
        world.inspect("PRAGMA query_only = 1").unwrap();
        let [error, hint] = trouble(&world).await;
        assert!(error == "storage_failed" && hint.to_string().contains("is read-only"), "{hint}");
        world.inspect("PRAGMA query_only = 0").unwrap();
        get(&world, "/healthz").await;
        assert!(world.stored().is_empty(), "the trial leaves no row in an object");
    });
}

#[test]
fn each_way_of_being_full_is_named() {
    for message in [
        "database or disk is full: SQLITE_FULL",
        "D1_ERROR: Exceeded maximum DB size.",
        "Your account has exceeded D1's maximum account storage limit, please contact Cloudflare",
    ] {
        story(async move |world| {
            fail_writes(&world, message);
            let [error, hint] = trouble(&world).await;
            assert!(error == "storage_failed" && hint.to_string().contains("is full"), "{hint}");
        });
    }
}

#[test]
fn a_spent_quota_says_when_it_returns() {
    for message in [
        "Your account has exceeded D1's free tier daily row write limit. Upgrade to a paid plan",
        "Exceeded allowed rows written in Durable Objects free tier.",
    ] {
        story(async move |world| {
            let until_midnight = 86_400 - world.now().0 / 1_000 % 86_400;
            pass(&world, until_midnight - 90 * 60).await;
            fail_writes(&world, message);
            let [error, hint] = trouble(&world).await;
            assert_eq!(error, "quota_spent");
            assert!(hint.to_string().contains("00:00 UTC, in 1 h 30 min"), "{hint}");
        });
    }
}

#[test]
fn a_misspelt_setting_is_named_and_lets_nobody_in() {
    for (name, meant) in [
        ("REGISTRATON", "REGISTRATION"),
        ("registration", "REGISTRATION"),
        ("BLOCKED_WORD", "BLOCKED_WORDS"),
        ("KEEP_MATCH_DAYS", "KEEP_MATCHES_DAYS"),
        ("JUGDE", "JUDGE"),
    ] {
        story_with(&[(name, "invite")], async move |world| {
            let [error, hint] = trouble(&world).await;
            let named = format!("{name}: there is no such setting; did you mean {meant}?");
            assert!(error == "misconfigured" && hint.to_string().contains(&named), "{hint}");
        });
    }
}

#[test]
fn a_variable_for_another_program_is_left_alone() {
    let vars =
        ["OPENAI_API_KEY", "CLOUDFLARE_API_TOKEN", "BUDGET", "MATCH"].map(|name| (name, "1"));
    story_with(&vars, async |world| drop(get(&world, "/healthz").await));
}
