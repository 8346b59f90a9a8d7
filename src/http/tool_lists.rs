//! What `tools/list` answers. `npm run generate` keeps it in `data/tools`, because working out every
//! schema would take a new isolate 10 ms.

use super::mcp_app;
use super::tools::lean::{self, Address, Row};
use super::tools::{Effect, TOOLS, Tool, signed_in};
use crate::mcp::{self, Annotations};

/// At `/mcp`.
pub fn open() -> Vec<mcp::Tool> {
    TOOLS.iter().map(listed).collect()
}

/// At `/mcp/lean`.
pub fn lean() -> Vec<mcp::Tool> {
    lean::listed_at(Address::Open).map(|(tool, row)| shortened(tool, row)).collect()
}

/// At `/mcp/me`.
pub fn signed_in() -> Vec<mcp::Tool> {
    let keyless = |(tool, row)| {
        let listed = shortened(tool, row);
        mcp::Tool {
            description: signed_in::without_keys(&listed.description),
            input_schema: signed_in::keyless(tool, listed.input_schema),
            ..listed
        }
    };
    lean::listed_at(Address::SignedIn).map(keyless).collect()
}

fn shortened(tool: &Tool, row: &Row) -> mcp::Tool {
    let full = listed(tool);
    mcp::Tool {
        description: row.description.into(),
        input_schema: row.narrow(full.input_schema),
        annotations: Annotations { idempotent_hint: None, ..full.annotations },
        ..full
    }
}

fn listed(tool: &Tool) -> mcp::Tool {
    mcp::Tool {
        name: tool.name,
        description: tool.description.into(),
        input_schema: tool.input_schema(),
        annotations: Annotations {
            read_only_hint: tool.effect == Effect::Reads,
            destructive_hint: tool.effect == Effect::Destroys,
            idempotent_hint: Some(tool.effect == Effect::Reads),
            open_world_hint: false,
        },
        meta: mcp_app::link(tool.id),
    }
}
