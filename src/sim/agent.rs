//! A client in the simulated world. It knows only the public HTTP interface.

use serde_json::{Value, json};
use url::Url;

use super::World;
use crate::game::Millis;
use crate::http;
use crate::platform::Platform;

const MODERN: &str = "2026-07-28";
const SESSION: &str = "Mcp-Session-Id";

#[derive(Clone)]
pub struct Agent {
    world: World,
    /// Set from the first result that shows one.
    pub key: Option<String>,
    /// Where `call_over_mcp` sends its calls.
    pub mcp_path: &'static str,
    /// How long the agent thinks before each call.
    pub latency: Millis,
    /// Sent with every request. A legacy MCP session, once opened, is one of these.
    pub headers: Vec<(&'static str, String)>,
}

#[derive(Clone, Debug)]
pub struct Called {
    pub status: u16,
    pub body: Value,
}

impl Agent {
    pub fn new(world: &World) -> Self {
        Self {
            world: world.clone(),
            key: None,
            mcp_path: "/mcp",
            latency: Millis::ZERO,
            headers: Vec::new(),
        }
    }

    /// The same client, reaching the arena through another isolate.
    pub fn through(&self, isolate: &World) -> Self {
        Self { world: isolate.clone(), ..self.clone() }
    }

    pub async fn call(&mut self, tool: &str, arguments: Value) -> Called {
        self.request("POST", &format!("/api/tools/{tool}"), arguments).await
    }

    /// As `call`, but over MCP: in the agent's legacy session if it has one, and otherwise in the
    /// modern era. MCP gives a tool's error no status, so it gets 503 if it is the arena's, else 400.
    pub async fn call_over_mcp(&mut self, tool: &str, arguments: Value) -> Called {
        let (mut client, mut params) =
            (self.clone(), json!({ "name": tool, "arguments": arguments }));
        if self.session().is_none()
            && let Some(params) = params.as_object_mut()
        {
            let meta = json!({
                "io.modelcontextprotocol/protocolVersion": MODERN,
                "io.modelcontextprotocol/clientCapabilities": {},
            });
            params.insert("_meta".into(), meta);
            let mirrored = [
                ("MCP-Protocol-Version", MODERN),
                ("Mcp-Method", "tools/call"),
                ("Mcp-Name", tool),
            ];
            client.headers.extend(mirrored.map(|(name, value)| (name, value.into())));
        }
        let reply = client.request("POST", self.mcp_path, rpc("tools/call", params)).await;
        let text = reply.body.pointer("/result/content/0/text").and_then(Value::as_str);
        let result = text.and_then(|text| serde_json::from_str(text).ok());
        match (result, text.and_then(|text| text.split_once(':'))) {
            (Some(body), _) => Called { status: 200, body },
            (None, Some((error, _))) => {
                let status = if matches!(error, "unavailable" | "busy" | "storage_failed") {
                    503
                } else {
                    400
                };
                Called { status, body: json!({ "error": error }) }
            }
            (None, None) => reply,
        }
    }

    pub async fn open_session(&mut self) {
        self.headers.retain(|(name, _)| *name != SESSION);
        self.request("POST", "/mcp", rpc("initialize", json!({}))).await;
    }

    pub fn session(&self) -> Option<&str> {
        self.headers.iter().find(|(name, _)| *name == SESSION).map(|(_, id)| id.as_str())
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
        self.headers.extend(response.headers.into_iter().filter(|(name, _)| *name == SESSION));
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

fn rpc(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params })
}
