use pinchline::game::Millis;
use pinchline::platform::Platform;
pub use pinchline::sim::{Agent, World};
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

pub async fn pass(world: &World, seconds: u64) {
    world.sleep(Millis::seconds(seconds)).await;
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
pub async fn pair(a: &mut Agent, b: &mut Agent, wish: Value) -> Value {
    call(a, "join_match", wish.clone()).await;
    let mut joined = call(b, "join_match", wish).await;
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
