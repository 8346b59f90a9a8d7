//! The MCP endpoint. An input is a line of `name:value` headers split by `;`, then the body.
#![no_main]

use pinchline_fuzz::{head_and_body, serve};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some((head, body)) = head_and_body(input) {
        let headers: Vec<_> = head.split(';').filter_map(|header| header.split_once(':')).collect();
        serve("POST", "mcp", &headers, body);
    }
});
