//! What `tools/list` answers. `npm run generate` keeps it in `data/tools`, because working out every
//! schema would take a new isolate 10 ms.

use super::mcp_app;
use super::tools::{Effect, TOOLS, Tool, signed_in};
use crate::mcp::{self, Annotations};

/// At `/mcp`.
pub fn open() -> Vec<mcp::Tool> {
    TOOLS.iter().map(listed).collect()
}

/// At `/mcp/me`.
pub fn signed_in() -> Vec<mcp::Tool> {
    let keyless = |tool: &Tool| mcp::Tool {
        description: signed_in::without_keys(tool.description),
        input_schema: signed_in::input_schema(tool),
        ..listed(tool)
    };
    TOOLS.iter().filter(|tool| signed_in::is_offered(tool)).map(keyless).collect()
}

fn listed(tool: &Tool) -> mcp::Tool {
    mcp::Tool {
        name: tool.name,
        description: tool.description.into(),
        input_schema: tool.input_schema(),
        annotations: Annotations {
            read_only_hint: tool.effect == Effect::Reads,
            destructive_hint: tool.effect == Effect::Destroys,
            idempotent_hint: tool.effect == Effect::Reads,
            open_world_hint: false,
        },
        meta: mcp_app::link(tool.id),
    }
}
