// Calling an arena's tools over REST, through any spell in which it is busy.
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

export function callsTo(url: string, warn: (message: string) => void): ArenaCall {
  return async <T>(tool: string, args: Arguments = {}, signal?: AbortSignal) => {
    const key = NEEDS_KEY.test(tool) ? { idempotency_key: randomUUID() } : {};
    const request = { method: "POST", body: JSON.stringify({ ...args, ...key }), signal };
    for (;;) {
      const result = JSON.parse(await ask(`${url}/api/tools/${tool}`, request));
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

function ask(url: string, request: RequestInit): Promise<string> {
  const send = async () => {
    const response = await fetch(url, { ...request, headers: UNCOMPRESSED });
    const text = await response.text();
    const isJson = response.headers.get("Content-Type")?.includes("json");
    if (isJson && (response.ok || response.status === 429)) return text;
    const { error, hint } = isJson
      ? JSON.parse(text)
      : { error: response.status, hint: excerpt(text) };
    const isPassing = response.status > 500 || response.status === 429;
    throw new (isPassing ? Error : WrongCall)(`${error}: ${hint}`);
  };
  return pRetry(send, {
    ...BACK_OFF,
    signal: request.signal ?? undefined,
    shouldRetry: ({ error }) => !(error instanceof WrongCall),
  }).catch((error) => {
    if (error instanceof WrongCall || request.signal?.aborted) throw error;
    throw new Error(`The arena stopped answering (${error.cause?.code ?? error.message}).`);
  });
}
