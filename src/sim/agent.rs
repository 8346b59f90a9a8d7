//! A client in the simulated world. It knows only the public HTTP interface.

use serde_json::{Value, json};
use url::Url;

use super::World;
use crate::game::Millis;
use crate::http;
use crate::platform::Platform;

#[derive(Clone)]
pub struct Agent {
    world: World,
    /// Set from the first result that shows one.
    pub key: Option<String>,
    /// How long the agent thinks before each call.
    pub latency: Millis,
    /// Sent with every request.
    pub headers: Vec<(&'static str, String)>,
}

#[derive(Clone, Debug)]
pub struct Called {
    pub status: u16,
    pub body: Value,
}

impl Agent {
    pub fn new(world: &World) -> Self {
        Self { world: world.clone(), key: None, latency: Millis::ZERO, headers: Vec::new() }
    }

    pub async fn call(&mut self, tool: &str, arguments: Value) -> Called {
        self.request("POST", &format!("/api/tools/{tool}"), arguments).await
    }

    pub async fn request(&mut self, method: &str, path: &str, body: Value) -> Called {
        self.world.sleep(self.latency).await;
        let Ok(url) = Url::parse(&format!("https://arena.test{path}")) else {
            return Called { status: 400, body: json!(null) };
        };
        let header = |name: &str| {
            let bearer = self.key.iter().map(|key| ("Authorization", format!("Bearer {key}")));
            let mut all = bearer.chain(self.headers.iter().cloned());
            all.find(|(sent, _)| sent.eq_ignore_ascii_case(name)).map(|(_, value)| value)
        };
        let body = body.to_string();
        let response = http::serve(
            &self.world,
            &http::Request { method, url: &url, header: &header, body: body.as_bytes() },
        )
        .await;
        let body: Value = serde_json::from_str(&response.body).unwrap_or(response.body.into());
        if let Some(key) = body.get("fighter_key").and_then(Value::as_str) {
            self.key = Some(key.into());
        }
        Called { status: response.status, body }
    }
}

impl Called {
    /// The tool and the arguments that the result recommends.
    pub fn next_call(&self) -> Option<(String, Value)> {
        let next = self.body.get("next_call")?;
        Some((next.get("tool")?.as_str()?.into(), next.get("arguments")?.clone()))
    }
}
