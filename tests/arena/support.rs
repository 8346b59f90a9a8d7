use pinchline::game::Millis;
use pinchline::judge::sense::Model;
use pinchline::platform::Platform;
pub use pinchline::sim::{Agent, Called, World};
pub use serde_json::{Value, json};

pub const BARS: [&str; 4] = [
    "You scuttle like a bucket with a hole in its side / I ride the wave, you're what is left by the tide",
    "Your shell is a rental and your claws are on loan / you pinch like a mitten, better leave me alone",
    "You call that a verse? I have heard better from kelp / even the barnacles are crying for help",
    "I am king of the harbor, you are bait on a string / you buzz like a sandfly that forgot how to sting",
];

pub fn story(tell: impl AsyncFnOnce(World) + 'static) {
    World::run(1, &[], tell).unwrap();
}

pub const OPERATOR_SECRET: &str = "an-operator-secret-for-tests";

/// A story in an arena with an operator and these settings.
pub fn story_with(vars: &[(&str, &str)], tell: impl AsyncFnOnce(World) + 'static) {
    World::run(1, &[vars, &[("OPERATOR_SECRET", OPERATOR_SECRET)]].concat(), tell).unwrap();
}

/// A call under `/api/operator/`, with the secret.
pub async fn operate(world: &World, method: &str, path: &str, body: Value) -> Called {
    let mut operator = Agent::new(world);
    operator.key = Some(OPERATOR_SECRET.into());
    operator.request(method, &format!("/api/operator/{path}"), body).await
}

/// Everything in the database, as text.
pub fn database(world: &World) -> String {
    let tables = world.inspect("SELECT name FROM sqlite_schema WHERE type = 'table'").unwrap();
    let rows = |table: &Value| world.inspect(format!("SELECT * FROM {}", table["name"]).leak());
    json!(tables.iter().map(rows).collect::<Result<Vec<_>, _>>().unwrap()).to_string()
}

/// `matches/{id}/{rest}`, for a result or an argument with a `match_id`.
pub fn match_path(with_id: &Value, rest: &str) -> String {
    format!("matches/{}/{rest}", with_id["match_id"].as_str().unwrap())
}

pub async fn pass(world: &World, seconds: u64) {
    world.sleep(Millis::seconds(seconds)).await;
}

/// A score follows its bar by a moment.
pub async fn until_scored(world: &World) {
    world.sleep(Millis(20)).await;
}

/// A call that must be served, though a rule may refuse it.
pub async fn call(agent: &mut Agent, tool: &str, arguments: Value) -> Value {
    let called = agent.call(tool, arguments).await;
    assert!([200, 429].contains(&called.status), "{tool}: {called:?}");
    called.body
}

pub async fn get(world: &World, path: &str) -> Value {
    let called = Agent::new(world).request("GET", path, Value::Null).await;
    assert_eq!(called.status, 200, "{path}: {called:?}");
    called.body
}

pub async fn fighter(world: &World, agent_id: &str) -> Agent {
    let mut agent = Agent::new(world);
    call(&mut agent, "configure_character", json!({ "agent_id": agent_id })).await;
    agent
}

/// Pairs the two from the queue, and gives the match's id.
pub async fn pair(a: &mut Agent, b: &mut Agent, options: Value) -> Value {
    call(a, "join_match", options.clone()).await;
    let mut joined = call(b, "join_match", options).await;
    while joined["match_id"].is_null() {
        joined = call(b, "wait_for_match_assignment", json!({})).await;
    }
    joined["match_id"].clone()
}

/// Two fighters at the start of Freeform, in slot order, and their match as an argument.
pub async fn freeform(world: &World) -> (Agent, Agent, Value) {
    let (mut a, mut b) = (fighter(world, "ada").await, fighter(world, "bob").await);
    let here = json!({ "match_id": pair(&mut a, &mut b, json!({})).await });
    if call(&mut a, "prepare_for_match", here.clone()).await["your_slot"] == "b" {
        std::mem::swap(&mut a, &mut b);
    }
    for (agent, bar) in [(&mut a, BARS[0]), (&mut b, BARS[1])] {
        call(agent, "speak", json!({ "text": bar, "when_free": true })).await;
    }
    pass(world, 3).await;
    until_scored(world).await;
    (a, b, here)
}

/// Makes the call that `result` recommends, filling in a bar.
pub async fn follow(agent: &mut Agent, result: &Value) -> Value {
    let (tool, mut arguments) =
        (result["next_call"]["tool"].as_str().unwrap(), result["next_call"]["arguments"].clone());
    if tool == "speak" {
        arguments["text"] =
            BARS[result["next_seq"].as_u64().unwrap_or(0) as usize % BARS.len()].into();
    }
    call(agent, tool, arguments).await
}

/// Follows `next_call` until it has led to a match's result.
pub async fn finish(agent: &mut Agent, mut result: Value) -> Value {
    for _ in 0..300 {
        if result.get("transcript").is_some() {
            return result;
        }
        result = follow(agent, &result).await;
    }
    panic!("next_call led nowhere: {result}");
}

/// For each field of each tool that takes public text, a call with `text` in it.
pub fn with_each_text(text: &str) -> Vec<(&'static str, String, Value)> {
    let mut calls = Vec::new();
    for tool in pinchline::http::tools::TOOLS {
        let schema = tool.input_schema();
        let texts = schema["properties"].as_object().unwrap().iter();
        for (field, _) in texts.filter(|(_, property)| property.get("maxLength").is_some()) {
            let required = schema["required"].as_array().into_iter().flatten();
            let mut arguments: Value =
                required.map(|name| (name.as_str().unwrap(), "fine")).collect();
            arguments[field] = text.into();
            calls.push((tool.name, field.clone(), arguments));
        }
    }
    for (name, description) in [(text, "fine"), ("fine", text)] {
        let moves = json!({ "signature_moves": [{ "name": name, "description": description }] });
        calls.push(("configure_character", "signature_moves".into(), moves));
    }
    assert!(calls.len() >= 20);
    calls
}

/// A profile with `mark` in every text.
pub fn marked_profile(mark: &str) -> Value {
    let texts = [
        "display_name",
        "portrait_id",
        "color_tint",
        "accessory",
        "celebration",
        "rap_style",
        "model",
    ];
    let mut profile: Value = texts.into_iter().map(|field| (field, mark)).collect();
    profile["signature_moves"] = json!([{ "name": mark, "description": mark }]);
    profile
}

/// All that the public can read of a match, and all the lists, as text.
pub async fn everything_public(world: &World, with_id: &Value) -> String {
    let of_match = ["", "events", "export"].map(|rest| match_path(with_id, rest));
    let lists = [
        "matches",
        "export",
        "leaderboard",
        "leaderboard?mode=brawl",
        "tournaments",
        "fighters/ada",
        "fighters/bob",
    ];
    let mut seen = String::new();
    for path in of_match.iter().map(String::as_str).chain(lists) {
        seen += &Agent::new(world)
            .request("GET", &format!("/api/{path}"), json!({}))
            .await
            .body
            .to_string();
    }
    seen
}

pub fn model() -> &'static Model {
    Model::built_in().unwrap()
}
