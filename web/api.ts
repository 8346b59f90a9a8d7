// The arena's public HTTP API. The arena is wherever this script came from, even inside an MCP host.
import { explain, type Turndown } from "./explanations.ts";
import type { LiveMatchesReply, OpponentsAnswer } from "./wire.ts";

export const ARENA = new URL(import.meta.url).origin;
/** Longer than the longest wait that the arena holds. */
const PATIENCE_MS = 30_000;

/** A call that failed or was refused. Its message is for people. */
export class ArenaError extends Error {
  /** The reply's `error` or `reason`, or `unreachable`. */
  readonly code: string;
  /** The arena was away or busy. The call may have had its effect, and may work if it is repeated. */
  readonly isOutage: boolean;

  constructor(reply: Turndown, status = 200) {
    super(explain(reply));
    this.code = reply.error ?? reply.reason ?? "";
    this.isOutage = status >= 500;
  }
}

export const hasCode = (error: unknown, code: string) =>
  error instanceof ArenaError && error.code === code;

export const isOutage = (error: unknown): error is ArenaError =>
  error instanceof ArenaError && error.isOutage;

/** Whether the arena answered and said no, so that repeating the call would not help. */
export const isFinal = (error: unknown): error is ArenaError =>
  error instanceof ArenaError && !error.isOutage;

function unreachable(): never {
  throw new ArenaError({ error: "unreachable" }, 503);
}

/** Throws for an error. A refusal is an ordinary reply, unless it is passed to `accepted`. */
export async function send<T>(path: string, init?: RequestInit): Promise<T> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(ARENA + path, { ...init, signal }).catch(unreachable);
  // What is not JSON is the error page of something in front of the arena.
  const body = await response.json().catch(unreachable);
  if (body.error) throw new ArenaError(body, response.status);
  return body;
}

export const get = <T>(path: string) => send<T>(path);

export const post = <T>(path: string, body: object) =>
  send<T>(path, { method: "POST", body: JSON.stringify(body) });

/** Throws if the reply is a refusal. */
export function accepted<T extends Turndown & { ok: boolean }>(reply: T): T {
  if (!reply.ok) throw new ArenaError(reply);
  return reply;
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : `${error}`);

export const listHouse = () => post<OpponentsAnswer>("/api/tools/list_opponents", {});

/** The newest, as many as one page holds. */
export const listLive = async () => (await get<LiveMatchesReply>("/api/live?limit=100")).matches;
