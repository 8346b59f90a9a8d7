// Requests as plain data, so that the same one can be sent once or by the load generator.
import { request } from "undici";
import type * as wire from "../../web/wire.ts";

const MODERN = "2026-07-28";
const LEGACY = "2025-11-25";
const CLIENT = { name: "pinchline-bench", version: "1.0.0" };
const JSON_BODY = { "Content-Type": "application/json" };

export type Era = "legacy" | "modern";

export type Method = "GET" | "POST" | "PATCH" | "DELETE";

export interface Call {
  method: Method;
  path: string;
  headers?: Record<string, string>;
  body?: string;
}

interface Params {
  name?: string;
  [field: string]: unknown;
}

/** What the benchmarks read of each tool's result, besides `ok`. */
interface Answers {
  configure_character: wire.ConfiguredAnswer & { fighter_key: string };
  create_challenge: { invite: string };
  create_tournament: { invite: string };
  gesture: wire.ActionResultAnswer;
  join_match: wire.QueueStatusAnswer;
  prepare_for_match: wire.ActionResultAnswer;
  query_match_state: wire.StateResultAnswer;
  speak: wire.ActionResultAnswer;
  request_claim_code: wire.ClaimLinkAnswer;
  wait_for_match_assignment: wire.QueueStatusAnswer;
  wait_for_match_event: wire.ActionResultAnswer & { events: wire.MatchEvent[] };
}

type Answer<Name> = { ok: boolean } & (Name extends keyof Answers ? Answers[Name] : unknown);
export type Tool = <Name extends string>(name: Name, args?: object) => Promise<Answer<Name>>;

/** With the headers and `_meta` that the official client sends in that era. */
export function mcp(era: Era, method: string, params: Params = {}, session?: string): Call {
  const headers: Record<string, string> = {
    ...JSON_BODY,
    Accept: "application/json, text/event-stream",
    "MCP-Protocol-Version": era === "modern" ? MODERN : LEGACY,
  };
  if (session) headers["Mcp-Session-Id"] = session;
  if (era === "modern") {
    Object.assign(headers, { "Mcp-Method": method }, params.name && { "Mcp-Name": params.name });
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": MODERN,
      "io.modelcontextprotocol/clientInfo": CLIENT,
      "io.modelcontextprotocol/clientCapabilities": {},
    };
    params = { ...params, _meta };
  }
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
  return { method: "POST", path: "/mcp", headers, body };
}

export const INITIALIZE = mcp("legacy", "initialize", {
  protocolVersion: LEGACY,
  capabilities: {},
  clientInfo: CLIENT,
});

export const tool = (era: Era, name: string, args = {}, session?: string) =>
  mcp(era, "tools/call", { name, arguments: args }, session);

export function route(method: Method, path: string, body?: unknown, key?: string): Call {
  const headers = { ...JSON_BODY, ...(key && { Authorization: `Bearer ${key}` }) };
  return { method, path, headers, body: JSON.stringify(body) };
}

/** Throws unless the status is a success. */
export async function send(url: string, { path, ...options }: Call) {
  const response = await request(url + path, options);
  const text = await response.body.text();
  if (response.statusCode >= 300) throw new Error(`${path}: ${response.statusCode} ${text}`);
  return { text, headers: response.headers };
}

export const json = async (url: string, call: Call) => JSON.parse((await send(url, call)).text);

/** A tool's result over MCP. An error is thrown; a rule's refusal is returned. */
export async function callTool<Name extends string>(
  url: string,
  name: Name,
  args = {},
): Promise<Answer<Name>> {
  const reply = await json(url, tool("modern", name, args));
  if (!reply.result?.structuredContent) throw new Error(`${name}: ${JSON.stringify(reply)}`);
  return reply.result.structuredContent;
}
