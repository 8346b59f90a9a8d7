// Calling an arena's tools over REST or its lean address, through any spell in which it is busy.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import type { Arguments, Result } from "../../agent.ts";
import { excerpt } from "../secrets.ts";

/** The arena found a call wrong, and changed nothing. */
export class WrongCall extends Error {}

export type ArenaCall = <T>(
  tool: string,
  args?: Arguments,
  signal?: AbortSignal,
) => Promise<T & Result>;

const BACK_OFF = { retries: Infinity, minTimeout: 250, maxTimeout: 5000, maxRetryTime: 120_000 };
/** Sent twice, these would count twice. */
const NEEDS_KEY = /^(speak|interrupt|gesture|concede_match|create_challenge|configure_character)$/;
const FOR_NOW = /^(rate_limited|arena_busy|arena_full|queue_full)$/;
/** Answers are small, and unpacking them would cost more than it saves. */
const UNCOMPRESSED = { "Accept-Encoding": "identity" };
const LONG_WAIT_MS = 5000;

/** The codes of the errors that are the arena's own, which MCP gives with no status. */
const ARENA_ERROR = /^(busy|unavailable|storage_failed|quota_spent|not_migrated|misconfigured):/;
export const LEAN_PATH = "/mcp/lean";

/** Gives a result as text. */
type Send = (url: string, tool: string, args: Arguments, signal?: AbortSignal) => Promise<string>;

const overRest: Send = (url, tool, args, signal) =>
  ask(`${url}/api/tools/${tool}`, { method: "POST", body: JSON.stringify(args), signal });

/** The key goes in a header, so that no result repeats it. */
export const overLeanMcp: Send = (url, name, { fighter_key, ...args }, signal) => {
  const message = {
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name, arguments: args },
  };
  const headers = { Authorization: `Bearer ${fighter_key}`, "Content-Type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(message), signal };
  return ask(url + LEAN_PATH, request, (reply) => {
    const { result, error } = JSON.parse(reply);
    if (error) throw new WrongCall(error.message);
    const [{ text }] = result.content;
    if (result.isError) throw new (ARENA_ERROR.test(text) ? Error : WrongCall)(text);
    return text;
  });
};

export function callsTo(url: string, warn: (message: string) => void, send = overRest): ArenaCall {
  return async <T>(tool: string, args: Arguments = {}, signal?: AbortSignal) => {
    const key = NEEDS_KEY.test(tool) ? { idempotency_key: randomUUID() } : {};
    for (;;) {
      const result = JSON.parse(await send(url, tool, { ...args, ...key }, signal));
      if (!result.retryable || !FOR_NOW.test(result.reason)) return result as T & Result;
      const waitMs = result.retry_after_ms ?? LONG_WAIT_MS;
      if (waitMs >= LONG_WAIT_MS)
        warn(`The arena says ${result.reason}; waiting ${Math.ceil(waitMs / 1000)} s`);
      await sleep(waitMs, undefined, { signal });
    }
  };
}

export function exportOf(url: string, matchId: string, signal: AbortSignal): Promise<string> {
  return ask(`${url}/api/matches/${matchId}/export`, { signal });
}

/** `unwrap` finds the result in a reply, or throws the error that it holds. */
function ask(
  url: string,
  request: RequestInit,
  unwrap = (reply: string) => reply,
): Promise<string> {
  const send = async () => {
    const response = await fetch(url, {
      ...request,
      headers: { ...request.headers, ...UNCOMPRESSED },
    });
    const text = await response.text();
    const isJson = response.headers.get("Content-Type")?.includes("json");
    if (isJson && (response.ok || response.status === 429)) return unwrap(text);
    const { error, hint } = isJson
      ? JSON.parse(text)
      : { error: response.status, hint: excerpt(text) };
    const isArenas = response.status >= 500 || response.status === 429;
    throw new (isArenas ? Error : WrongCall)(`${error}: ${hint}`);
  };
  return pRetry(send, {
    ...BACK_OFF,
    signal: request.signal ?? undefined,
    shouldRetry: ({ error }) =>
      !(error instanceof WrongCall || error.message.startsWith("misconfigured:")),
  }).catch((error) => {
    if (error instanceof WrongCall || request.signal?.aborted) throw error;
    throw new Error(`The arena stopped answering (${error.cause?.code ?? error.message}).`);
  });
}
