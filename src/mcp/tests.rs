use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use futures::FutureExt;
use proptest::prelude::*;
use serde_json::{Value, json, value::RawValue};

use super::transport::{BATCH_WAIT_MS, MAX_BATCH};
use super::*;

const MODERN: &str = "2026-07-28";
const VERSION: &str = "MCP-Protocol-Version";

/// A server whose `echo` tool reports what it was given and takes 15 s.
struct Echo {
    catalogue: Catalogue,
    clock: Cell<u64>,
    ended: RefCell<Vec<String>>,
}

impl Echo {
    fn new() -> Self {
        fn tool() -> Tool {
            Tool {
                name: "echo",
                description: "Echo".into(),
                input_schema: json!({ "type": "object" }),
                annotations: Annotations { idempotent_hint: Some(false), ..Annotations::default() },
                meta: None,
            }
        }
        let arguments = vec![PromptArgument { name: "who", description: "Who", required: true }];
        let prompts = vec![Prompt { name: "greet", description: "Greet", arguments }];
        let offer = Offer {
            name: "echo",
            version: "1",
            instructions: "Call echo.",
            tools: json!([tool()]).to_string().leak(),
            prompts,
            resources: Vec::new(),
            resource_templates: Vec::new(),
        };
        Self { catalogue: Catalogue::new(offer), clock: Cell::new(0), ended: RefCell::default() }
    }

    fn http(&self, method: &str, headers: &[(&str, &str)], body: &[u8]) -> Response {
        let header = |name: &str| {
            headers.iter().find(|(key, _)| *key == name).map(|(_, value)| value.to_string())
        };
        serve(self, Request { method, header: &header, body }).now_or_never().unwrap()
    }
}

impl Server for Echo {
    fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }
    async fn call_tool(
        &self,
        name: &str,
        arguments: Option<&RawValue>,
        context: &Context<'_>,
    ) -> ToolOutcome {
        self.clock.set(self.clock.get() + 15_000);
        let seen = json!({ "arguments": arguments, "session": context.session(), "budget": context.wait_budget_ms });
        match name {
            "echo" | "écho" => ToolOutcome::Json(seen.to_string()),
            "fail" => ToolOutcome::Error("Say \"please\".".into()),
            _ => ToolOutcome::UnknownTool,
        }
    }
    fn prompt(&self, _: &str, arguments: BTreeMap<String, String>) -> Result<String, String> {
        Ok(format!("Hello {}", arguments["who"]))
    }
    async fn read_resource(&self, uri: &str) -> Result<Option<Contents>, String> {
        Ok((uri == "echo://a").then(|| Contents {
            mime_type: "text/plain",
            text: "A\n".into(),
            meta: Some(json!({ "ui": {} })),
        }))
    }
    fn new_session(&self) -> Option<String> {
        Some("fresh".into())
    }
    async fn end_session(&self, id: &str) -> bool {
        self.ended.borrow_mut().push(id.into());
        true
    }
    fn now_ms(&self) -> u64 {
        self.clock.get()
    }
}

fn call(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": 0, "method": method, "params": params })
}

fn post(headers: &[(&str, &str)], body: impl ToString) -> (u16, Value) {
    let response = Echo::new().http("POST", headers, body.to_string().as_bytes());
    (
        response.status,
        if response.body.is_empty() {
            Value::Null
        } else {
            serde_json::from_str(&response.body).unwrap()
        },
    )
}

fn described(method: &str, mut params: Value, version: &str) -> Value {
    params["_meta"] = json!({
        "io.modelcontextprotocol/protocolVersion": version,
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    call(method, params)
}

fn modern(method: &str, params: Value) -> (u16, Value) {
    let name = params["name"].as_str().or(params["uri"].as_str()).unwrap_or_default().to_owned();
    let headers =
        [(VERSION, MODERN), ("Mcp-Method", method), ("Mcp-Name", &name), (SESSION_HEADER, "s")];
    post(&headers, described(method, params, MODERN))
}

fn failure((status, reply): (u16, Value)) -> (u16, i64) {
    (status, reply["error"]["code"].as_i64().unwrap())
}

#[test]
fn initialize_repeats_a_legacy_revision_and_otherwise_names_the_newest() {
    for (asked, given) in [
        ("2025-03-26", "2025-03-26"),
        ("2025-06-18", "2025-06-18"),
        (MODERN, "2025-11-25"),
        ("1", "2025-11-25"),
    ] {
        let (_, reply) =
            post(&[(VERSION, "nonsense")], call("initialize", json!({ "protocolVersion": asked })));
        let expected = json!({
            "protocolVersion": given,
            "serverInfo": { "name": "echo", "version": "1" },
            "capabilities": { "tools": {}, "prompts": {}, "resources": {}, "logging": {} },
            "instructions": "Call echo.",
        });
        assert_eq!(reply["result"], expected);
    }
}

#[test]
fn a_session_is_issued_passed_to_tools_and_ended() {
    let server = Echo::new();
    let opened = server.http("POST", &[], call("initialize", json!({})).to_string().as_bytes());
    assert!(opened.headers.contains(&(SESSION_HEADER, "fresh".into())));
    let (_, reply) = post(&[(SESSION_HEADER, "s")], call("tools/call", json!({ "name": "echo" })));
    assert_eq!(reply["result"]["structuredContent"]["session"], "s");
    assert_eq!(server.http("DELETE", &[(SESSION_HEADER, "s")], b"").status, 204);
    assert_eq!(*server.ended.borrow(), ["s"]);
    for method in ["DELETE", "GET", "PUT"] {
        assert_eq!(server.http(method, &[], b"").status, 405);
    }
}

#[test]
fn legacy_results_carry_no_modern_members() {
    assert_eq!(
        post(&[], call("ping", Value::Null)).1,
        json!({ "jsonrpc": "2.0", "id": 0, "result": {} })
    );
    let (_, reply) = post(&[], call("tools/list", json!({ "_meta": { "progressToken": 1 } })));
    let hints = json!({ "readOnlyHint": false, "destructiveHint": false, "idempotentHint": false, "openWorldHint": false });
    let tool = json!({ "name": "echo", "description": "Echo", "inputSchema": { "type": "object" }, "annotations": hints });
    assert_eq!(reply["result"], json!({ "tools": [tool] }));
}

#[test]
fn modern_results_are_signed_and_lists_say_how_long_to_keep_them() {
    for method in [
        "server/discover",
        "tools/list",
        "prompts/list",
        "resources/list",
        "resources/templates/list",
    ] {
        let result = &modern(method, json!({})).1["result"];
        assert_eq!(
            (&result["resultType"], &result["cacheScope"]),
            (&json!("complete"), &json!("public")),
            "{method}"
        );
        assert_eq!(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "echo");
    }
    assert_eq!(
        modern("tools/call", json!({ "name": "echo" })).1["result"]["structuredContent"]["session"],
        Value::Null
    );
}

#[test]
fn a_result_is_both_structured_and_text_and_an_error_is_text_alone() {
    let (_, reply) = post(
        &[],
        call("tools/call", json!({ "name": "echo", "arguments": { "bar": "\"🦀\"\n" } })),
    );
    let text: Value =
        serde_json::from_str(reply["result"]["content"][0]["text"].as_str().unwrap()).unwrap();
    assert_eq!(text, reply["result"]["structuredContent"]);
    assert_eq!(text["arguments"]["bar"], "\"🦀\"\n");
    let (_, reply) = post(&[], call("tools/call", json!({ "name": "fail" })));
    assert_eq!(
        reply["result"],
        json!({ "content": [{ "type": "text", "text": "Say \"please\"." }], "isError": true })
    );
}

#[test]
fn bad_params_are_errors_with_status_200() {
    for (method, params) in [
        ("tools/call", json!({ "name": "nope" })),
        ("tools/call", json!({ "name": 7 })),
        ("tools/call", json!({ "name": "echo", "arguments": [1] })),
        ("tools/list", json!({ "cursor": "2" })),
        ("prompts/get", json!({ "name": "nope" })),
        ("prompts/get", json!({ "name": "greet" })),
    ] {
        assert_eq!(failure(post(&[], call(method, params.clone()))), (200, -32602), "{params}");
        assert_eq!(failure(modern(method, params)), (200, -32602));
    }
}

#[test]
fn prompts_and_resources_are_served() {
    let (_, reply) =
        modern("prompts/get", json!({ "name": "greet", "arguments": { "who": "you" } }));
    assert_eq!(reply["result"]["messages"][0]["content"]["text"], "Hello you");
    let (_, reply) = modern("resources/read", json!({ "uri": "echo://a" }));
    let contents = json!([{ "uri": "echo://a", "mimeType": "text/plain", "text": "A\n", "_meta": { "ui": {} } }]);
    assert_eq!((&reply["result"]["contents"], &reply["result"]["ttlMs"]), (&contents, &json!(0)));
    assert_eq!(failure(modern("resources/read", json!({ "uri": "echo://b" }))), (200, -32602));
    assert_eq!(
        failure(post(&[], call("resources/read", json!({ "uri": "echo://b" })))),
        (200, -32002)
    );
}

#[test]
fn an_unknown_method_is_404_only_in_the_modern_era() {
    assert_eq!(failure(post(&[], call("completion/complete", json!({})))), (200, -32601));
    for removed in ["ping", "initialize", "logging/setLevel", "subscriptions/listen"] {
        assert_eq!(failure(modern(removed, json!({}))), (404, -32601));
    }
}

#[test]
fn modern_headers_must_mirror_the_body() {
    let body = described("tools/call", json!({ "name": "écho" }), MODERN);
    let good =
        [(VERSION, MODERN), ("Mcp-Method", " tools/call "), ("Mcp-Name", "=?base64?w6ljaG8=?=")];
    assert_eq!(post(&good, &body).0, 200);
    for wrong in 0..good.len() {
        let mut headers = good.to_vec();
        headers[wrong].1 = "other";
        assert_eq!(failure(post(&headers, &body)), (400, -32020));
        headers.remove(wrong);
        assert_eq!(failure(post(&headers, &body)), (400, -32020));
    }
    assert_eq!(failure(post(&good, call("tools/call", json!({ "name": "écho" })))), (400, -32602));
}

#[test]
fn an_unsupported_revision_is_told_the_supported_ones() {
    for body in [call("tools/list", json!({})), described("tools/list", json!({}), "2030-01-01")] {
        let (status, reply) = post(&[(VERSION, "2030-01-01")], body);
        let data = json!({ "supported": [MODERN, "2025-11-25", "2025-06-18", "2025-03-26"], "requested": "2030-01-01" });
        assert_eq!(reply["error"]["data"], data);
        assert_eq!(failure((status, reply)), (400, -32022));
    }
}

#[test]
fn a_stream_or_its_end_in_an_unsupported_revision_is_refused() {
    let headers = [("Mcp-Session-Id", "one"), ("MCP-Protocol-Version", "1999-01-01")];
    for method in ["GET", "DELETE"] {
        assert_eq!(Echo::new().http(method, &headers, b"").status, 400);
    }
}

#[test]
fn an_empty_list_stands_for_an_empty_object() {
    let echo = |params| post(&[], call("tools/call", params));
    let clean = echo(json!({ "name": "echo" }));
    assert_eq!(echo(json!({ "name": "echo", "arguments": [], "_meta": [] })), clean);
    assert_eq!(post(&[], call("ping", json!([]))), post(&[], call("ping", json!({}))));
}

#[test]
fn misshapen_params_are_refused_under_the_call_s_id() {
    for params in [json!([1]), json!("x"), json!({ "_meta": 1 })] {
        let (status, reply) = post(&[], call("ping", params));
        assert!(reply.get("id").is_some());
        assert_eq!(failure((status, reply)), (400, -32600));
    }
}

#[test]
fn malformed_messages_get_400_and_no_null_id() {
    for (body, code) in [
        ("", -32700),
        ("{\"jsonrpc\":", -32700),
        ("[1,", -32700),
        ("7", -32600),
        ("[]", -32600),
        (r#"{"method":"ping"}"#, -32600),
        (r#"{"jsonrpc":"2.0","id":null,"method":"ping"}"#, -32600),
        (r#"{"jsonrpc":"2.0","id":{},"method":"ping"}"#, -32600),
    ] {
        let (status, reply) = post(&[], body);
        assert_eq!(reply.get("id"), None);
        assert_eq!(failure((status, reply)), (400, code), "{body}");
    }
}

#[test]
fn notifications_and_responses_are_accepted_in_silence() {
    for body in [
        r#"{"jsonrpc":"2.0","method":"x"}"#,
        r#"{"jsonrpc":"2.0","id":1,"result":{}}"#,
        r#"[{"jsonrpc":"2.0","method":"x"}]"#,
    ] {
        assert_eq!(post(&[], body), (202, Value::Null));
    }
}

#[test]
fn a_batch_runs_in_order_on_one_wait_budget() {
    let echo = call("tools/call", json!({ "name": "echo" }));
    let (_, replies) = post(
        &[],
        json!([echo, { "jsonrpc": "2.0", "method": "x" }, echo, echo, call("initialize", json!({}))]),
    );
    let budgets: Vec<_> =
        (0..3).map(|n| &replies[n]["result"]["structuredContent"]["budget"]).collect();
    assert_eq!(budgets, [BATCH_WAIT_MS, BATCH_WAIT_MS - 15_000, 0]);
    assert_eq!(replies[3]["error"]["code"], -32600);
    assert_eq!(failure(post(&[(VERSION, "2025-06-18")], json!([echo]))), (400, -32600));
    assert_eq!(failure(post(&[], json!(vec![echo; MAX_BATCH + 1]))), (400, -32600));
}

#[test]
fn a_client_that_accepts_only_a_stream_gets_one_event() {
    let ping = br#"{"jsonrpc":"2.0","id":"a","method":"ping"}"#;
    let stream = Echo::new().http("POST", &[("Accept", "text/event-stream")], ping);
    assert_eq!(
        stream.body,
        "event: message\ndata: {\"jsonrpc\":\"2.0\",\"id\":\"a\",\"result\":{}}\n\n"
    );
    let either =
        Echo::new().http("POST", &[("Accept", "application/json, text/event-stream")], ping);
    assert_eq!(either.headers, [("Content-Type", "application/json".into())]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_comes_back_intact(id: String, bar in r#"(?s)(.|["\\\n])*"#) {
        let mut body = call("tools/call", json!({ "name": "echo", "arguments": { "bar": bar } }));
        body["id"] = json!(id);
        let (_, reply) = post(&[], body);
        prop_assert_eq!(&reply["id"], &json!(id));
        prop_assert_eq!(&reply["result"]["structuredContent"]["arguments"]["bar"], &json!(bar));
        let text = reply["result"]["content"][0]["text"].as_str().unwrap();
        prop_assert_eq!(&text.parse::<Value>().unwrap(), &reply["result"]["structuredContent"]);
    }

    #[test]
    fn a_damaged_request_gets_valid_json_or_silence(at: prop::sample::Index, byte: u8) {
        let mut body = described("tools/call", json!({ "name": "echo", "arguments": {} }), MODERN).to_string().into_bytes();
        *at.get_mut(&mut body) = byte;
        let response = Echo::new().http("POST", &[(VERSION, MODERN), ("Mcp-Method", "tools/call"), ("Mcp-Name", "echo")], &body);
        prop_assert!(response.status == 202 || serde_json::from_str::<Value>(&response.body).is_ok());
    }
}
