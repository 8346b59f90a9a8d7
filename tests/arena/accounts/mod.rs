//! Accounts, claims and connections. `sim::libraries` stands in for the passkey and OAuth libraries.

mod claims;
mod clients;
mod endings;
mod passkeys;

use crate::support::*;

/// A browser, which holds its sign-in where an agent holds its key.
#[derive(Clone)]
pub struct Browser(pub Agent);

impl Browser {
    pub async fn send(&self, method: &str, path: &str, body: Value) -> Value {
        self.0.clone().request(method, &format!("/api/account{path}"), body).await.body
    }

    async fn page(&self) -> Value {
        self.send("GET", "", json!({})).await
    }

    /// Both calls of a step that takes a passkey.
    async fn show(&mut self, passkey: &str, purpose: &str, mut body: Value) -> Value {
        body["purpose"] = purpose.into();
        let issued = self.send("POST", "/challenges", body.clone()).await;
        let Some(challenge) = issued["options"].get("challenge") else { return issued };
        body["challenge"] = challenge.clone();
        body["credential"] = json!({ "id": passkey, "challenge": challenge }).to_string().into();
        let path = match purpose {
            "sign_up" => "",
            "sign_in" => "/sign-in",
            "confirm" => "/confirmation",
            "add" => "/passkeys",
            _ => "/recovery",
        };
        let reply = self.send("POST", path, body).await;
        self.0.key = reply["sign_in"].as_str().map(Into::into).or(self.0.key.take());
        reply
    }

    async fn claim(&self, agent: &mut Agent) -> Value {
        self.send("POST", "/claims", link(agent).await).await
    }

    /// A client at `/mcp/me` that plays this fighter.
    pub async fn connect(&self, world: &World, agent_id: &str) -> Agent {
        let consent = json!({ "query": "Chat", "agent_id": agent_id });
        let token = self.send("POST", "/connections", consent).await["redirect_to"].clone();
        let mut client = Agent::new(world);
        (client.key, client.mcp_path) = (Some(token.as_str().unwrap().into()), "/mcp/me");
        client
    }
}

pub async fn browser(world: &World, passkey: &str, purpose: &str) -> Browser {
    let mut browser = Browser(Agent::new(world));
    assert_eq!(browser.show(passkey, purpose, json!({})).await["ok"], true);
    browser
}

async fn link(agent: &mut Agent) -> Value {
    let issued = call(agent, "request_claim_code", json!({})).await;
    json!({ "code": issued["claim_url"].as_str().unwrap().split_once('#').unwrap().1 })
}

/// `ada` is in an account and in a live match, and both objects know each of her credentials.
struct Scene {
    world: World,
    owner: Browser,
    key: Agent,
    client: Agent,
    here: Value,
}

impl Scene {
    async fn new(world: &World) -> Self {
        let (mut key, mut bob) = (fighter(world, "ada").await, fighter(world, "bob").await);
        let owner = browser(world, "phone", "sign_up").await;
        assert_eq!(owner.claim(&mut key).await["agent_id"], "ada");
        let client = owner.connect(world, "ada").await;
        let match_id = pair(&mut key, &mut bob, json!({ "pace": "relaxed" })).await;
        let here = json!({ "match_id": match_id, "agent_id": "ada" });
        let scene = Self { world: world.clone(), owner, key, client, here };
        assert_eq!(scene.outcomes().await, ["ok"; 3]);
        scene
    }

    /// What the match, named or not, the Lobby and the database each say to a caller. They must agree.
    async fn outcome(&self, caller: &Agent) -> String {
        let mut errors = Vec::new();
        for tool in ["query_match_state", "query_my_next_match", "list_fighters"] {
            let reply = caller.clone().call_over_mcp(tool, self.here.clone()).await;
            errors.push(reply.body["error"].as_str().unwrap_or("ok").to_owned());
        }
        let unnamed = json!({ "agent_id": "ada" });
        let reply = caller.clone().call_over_mcp("query_match_state", unnamed).await;
        errors.push(reply.body["error"].as_str().unwrap_or("ok").to_owned());
        errors.dedup();
        errors.join(" but ")
    }

    /// For the key, the browser and the client.
    async fn outcomes(&self) -> [String; 3] {
        let [key, owner, client] = [&self.key, &self.owner.0, &self.client];
        [self.outcome(key).await, self.outcome(owner).await, self.outcome(client).await]
    }

    async fn connection(&self) -> String {
        let page = self.owner.page().await;
        format!("/connections/{}", page["connections"][0]["connection_id"].as_str().unwrap())
    }

    async fn operate(&self, method: &str, rest: &str) -> Value {
        operate(&self.world, method, &format!("fighters/ada/{rest}"), json!({})).await.body
    }
}

fn scene(tell: impl AsyncFnOnce(Scene) + 'static) {
    story_with(&[], async |world| tell(Scene::new(&world).await).await);
}
