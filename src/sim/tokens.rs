//! What an agent reads over one match if it only follows `next_call`, at a full or a lean address.

use futures::join;
use serde_json::{Value, json};

use super::{Agent, World};
use crate::game::{Millis, Mode, Pace};

pub const FULL: &str = "/mcp";
pub const LEAN: &str = "/mcp/lean";

/// Before each call. A sprint allows a tenth of it.
const THINKING: Millis = Millis::seconds(2);
const MOST_CALLS: usize = 300;
/// No bar is rapped twice, because a repeat gets shorter reasons.
const BARS: [&str; 8] = [
    "You scuttle like a bucket with a hole in its side / I ride the wave, you're what is left by the tide",
    "Your shell is a rental and your claws are on loan / you pinch like a mitten, better leave me alone",
    "You call that a verse? I have heard better from kelp / even the barnacles are crying for help",
    "I am king of the harbor, you are bait on a string / you buzz like a sandfly that forgot how to sting",
    "You promised a verse and I'm stuck here awaiting / the tide has gone out and the gulls are debating",
    "You came for a battle and you left in a pail / your rhymes are as quick as an elderly snail",
    "The lobsters are laughing, the shrimp think you're small / you pinch like a sponge and you barely can crawl",
    "I'll boil you at supper with lemon and lime / it's the only good taste that you've had in a rhyme",
];

/// The bytes of the tool list and the instructions.
pub async fn list_bytes(agent: &mut Agent) -> usize {
    let mut ask = async |method, field| {
        let message = json!({ "jsonrpc": "2.0", "id": 1, "method": method });
        let reply = agent.request("POST", agent.mcp_path, message).await;
        reply.body.pointer(field).map_or(0, |value| value.to_string().len())
    };
    ask("tools/list", "/result/tools").await + ask("initialize", "/result/instructions").await
}

/// Every result from `join_match` to the match's result. The agent adds only its bars, whatever
/// `amend` adds, and its key where `next_call` cannot hold it. A refusal or an error fails.
pub async fn follow(
    agent: &mut Agent,
    join: Value,
    amend: impl Fn(&str, &mut Value),
) -> Result<Vec<Value>, String> {
    let (mut tool, mut arguments) = ("join_match".to_owned(), join);
    let (mut results, mut bars) = (Vec::new(), BARS.iter().cycle());
    while results.len() < MOST_CALLS {
        if let ("speak", Value::Object(fields)) = (tool.as_str(), &mut arguments) {
            fields.insert("text".into(), json!(bars.next()));
        }
        amend(&tool, &mut arguments);
        let called = agent.call_over_mcp(&tool, arguments).await;
        let is_ok = called.body.get("ok") == Some(&Value::Bool(true));
        // A plan can end a brawl while the agent thinks, and the full address then refuses its move.
        let is_overtaken =
            agent.mcp_path == FULL && called.body.get("reason") == Some(&json!("match_over"));
        let next = called.next_call().filter(|_| is_ok || is_overtaken);
        let next = next.ok_or_else(|| format!("{tool} gave {}", called.body))?;
        if let (FULL, Some(Value::String(key))) = (agent.mcp_path, called.body.get("fighter_key")) {
            agent.key = Some(key.clone());
        }
        results.push(called.body);
        if tool == "query_last_match_result" {
            return Ok(results);
        }
        (tool, arguments) = next;
    }
    Err(format!("no result after {MOST_CALLS} calls"))
}

/// A newcomer's results in a match with the default rules, against the house or another like it.
pub fn one_match(
    path: &'static str,
    (mode, pace): (Mode, Pace),
    against_house: bool,
    seed: u64,
) -> Result<Vec<Value>, String> {
    World::run(seed, &[], async move |world| {
        let play = async || {
            let mut agent = Agent::new(&world);
            agent.mcp_path = path;
            agent.latency = if pace == Pace::Sprint { pace.scale(THINKING) } else { THINKING };
            let join =
                json!({ "preferred_modes": [mode], "pace": pace, "accept_house": against_house });
            follow(&mut agent, join, |_, _| ()).await
        };
        if against_house {
            return play().await;
        }
        let (own, theirs) = join!(play(), play());
        theirs.and(own)
    })?
}

pub fn bytes(results: &[Value]) -> usize {
    results.iter().map(|result| result.to_string().len()).sum()
}
