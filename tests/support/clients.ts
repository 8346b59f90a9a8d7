// Every way to reach the tools. Each gives a `call(tool, arguments)` that returns the result.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import * as v2 from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { callsOf } from "../../cli/agent.ts";

export const run = promisify(execFile);
const INFO = { name: "pinchline-tests", version: "1.0.0" };

export async function http(method: string, url: string, body?: unknown, headers = {}) {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const response = await fetch(url, {
    method,
    body: text,
    headers: { "Content-Type": "application/json", ...headers },
  });
  const reply = await response.text();
  return { status: response.status, headers: response.headers, body: reply && JSON.parse(reply) };
}

export const bearer = (key: string) => ({ Authorization: `Bearer ${key}` });

/** An error is thrown, as it is over MCP. */
export function rest(url: string) {
  return async (tool: string, args = {}) => {
    const { status, body } = await http("POST", `${url}/api/tools/${tool}`, args);
    assert.equal(status, 200, `${tool}: ${JSON.stringify(body)}`);
    return body;
  };
}

export const rpc = (method: string, params = {}, id = 1) => ({
  jsonrpc: "2.0",
  id,
  method,
  params,
});

/** A legacy session over bare HTTP. */
export async function rawSession(mcp: string, protocolVersion = "2025-06-18") {
  const opened = await http(
    "POST",
    mcp,
    rpc("initialize", { protocolVersion, capabilities: {}, clientInfo: INFO }),
  );
  assert.equal(opened.body.result.protocolVersion, protocolVersion);
  const headers: Record<string, string | null> = {
    "Mcp-Session-Id": opened.headers.get("Mcp-Session-Id"),
  };
  // The header came with 2025-06-18.
  if (protocolVersion !== "2025-03-26") headers["MCP-Protocol-Version"] = protocolVersion;
  const post = (body: unknown) => http("POST", mcp, body, headers);
  assert.equal((await post({ jsonrpc: "2.0", method: "notifications/initialized" })).status, 202);
  const callTool = async (params: object) => (await post(rpc("tools/call", params))).body.result;
  return {
    call: callsOf({ callTool }),
    post,
    /** Opens the stream of notifications. */
    listen: () =>
      fetch(mcp, {
        headers: headers as Record<string, string>,
        signal: AbortSignal.timeout(60_000),
      }),
    close: () => http("DELETE", mcp, undefined, headers),
  };
}

async function sdk(client: any, transport: unknown) {
  await client.connect(transport);
  await client.listTools();
  return { call: callsOf(client), close: () => client.close() };
}

export function typeScript1(mcp: string) {
  return sdk(new Client(INFO), new StreamableHTTPClientTransport(new URL(mcp)));
}

export function typeScript2(mcp: string, mode: v2.VersionNegotiationMode) {
  const client = new v2.Client(INFO, { versionNegotiation: { mode } });
  return sdk(client, new v2.StreamableHTTPClientTransport(new URL(mcp)));
}

/** `authorize` is given the consent page's address, and gives the query of the redirect. */
export async function python(
  mcp: string,
  major: 1 | 2,
  args: string[] = [],
  authorize?: (address: string) => Promise<URLSearchParams>,
) {
  const interpreter = process.env[`PYTHON_MCP_${major}`];
  assert(interpreter, "Run this test through `npm run e2e`, which installs the Python SDKs.");
  const bridge = spawn(interpreter, [`${import.meta.dirname}/bridge.py`, mcp, ...args], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface(bridge.stdout)[Symbol.asyncIterator]();
  const write = (value: object) => bridge.stdin.write(`${JSON.stringify(value)}\n`);
  async function read(): Promise<any> {
    const line = JSON.parse((await lines.next()).value ?? "");
    if (!line.authorize || !authorize) return line;
    write(Object.fromEntries(await authorize(line.authorize)));
    return read();
  }
  await read();
  function callTool(params: object) {
    write(params);
    return read();
  }
  return { call: callsOf({ callTool }), close: () => bridge.stdin.end() };
}

/** With no headers of ours, so the body arrives labelled as a form. */
export async function curl(url: string, body: unknown) {
  const { stdout } = await run("curl", ["-sS", "--noproxy", "*", url, "-d", JSON.stringify(body)]);
  return JSON.parse(stdout);
}
