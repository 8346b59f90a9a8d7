//! The tools behind the MCP endpoint.

use std::sync::LazyLock;

use serde_json::{json, value::RawValue};
use worker::{Date, Env, Result};

use super::objects;
use crate::mcp::{self, Annotations, Catalogue, Offer, Tool, ToolOutcome};

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    Catalogue::new(Offer {
        name: "pinchline",
        version: env!("CARGO_PKG_VERSION"),
        instructions: "Call echo.",
        tools: vec![Tool {
            name: "echo",
            description: "Passes its arguments through the Lobby and a Match, and counts the fighters in D1.",
            input_schema: json!({ "type": "object" }),
            annotations: Annotations::default(),
            meta: None,
        }],
        ..Offer::default()
    })
});

pub struct Tools<'a> {
    pub env: &'a Env,
}

impl Tools<'_> {
    async fn echo(&self, arguments: &str) -> Result<String> {
        let reply = objects::call(self.env, "LOBBY", "lobby", arguments).await?;
        let count = self.env.d1("DB")?.prepare("SELECT count(*) AS n FROM fighters");
        let fighters = count.first::<u32>(Some("n")).await?.unwrap_or(0);
        Ok(format!(r#"{{"ok":true,"fighters":{fighters},"reply":{reply}}}"#))
    }
}

impl mcp::Server for Tools<'_> {
    fn catalogue(&self) -> &Catalogue {
        &CATALOGUE
    }

    async fn call_tool(
        &self,
        name: &str,
        arguments: Option<&RawValue>,
        _context: &mcp::Context<'_>,
    ) -> ToolOutcome {
        if name != "echo" {
            return ToolOutcome::UnknownTool;
        }
        let result = self.echo(arguments.map_or("{}", RawValue::get)).await;
        result.map_or_else(|error| ToolOutcome::Error(error.to_string()), ToolOutcome::Json)
    }

    fn new_session(&self) -> String {
        let mut id = [0; 16];
        getrandom::fill(&mut id).map(|()| hex::encode(id)).unwrap_or_default()
    }

    async fn end_session(&self, _id: &str) {}

    fn now_ms(&self) -> u64 {
        Date::now().as_millis()
    }
}
