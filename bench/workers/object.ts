// The Durable Object of the peer and the floor. It has no rules: it replays a sample of Pinchline's
// work, serialising a result of the same size and, for a strike, storing a row of the same size.
import { DurableObject, env } from "cloudflare:workers";
import type { InitializeResult, Tool } from "@modelcontextprotocol/server";

export type Arguments = { fighter_key: string; match_id?: string };

interface Env {
  MATCH: DurableObjectNamespace<Match>;
  SAMPLE: {
    tools: Omit<Tool, "outputSchema">[];
    initialize: InitializeResult;
    /** By match, then by tool. */
    results: Record<string, Record<string, unknown>>;
    /** So a call that names no match costs no more than one that does. */
    matchOfKey: Record<string, string>;
    row: unknown;
  };
}

export const { SAMPLE } = env as Env;
const { results, matchOfKey, row } = SAMPLE;

export class Match extends DurableObject {
  #steps = 0;
  #results = results[this.ctx.id.name ?? ""] ?? {};

  call(tool: string, _arguments: string) {
    if (tool === "gesture") {
      const key = `step/${String(this.#steps++).padStart(9, "0")}`;
      this.ctx.storage.kv.put(key, JSON.stringify(row));
    }
    return JSON.stringify(this.#results[tool]);
  }
}

export function callMatch(tool: string, args: Arguments) {
  const matchId = args.match_id ?? matchOfKey[args.fighter_key] ?? "";
  return (env as Env).MATCH.getByName(matchId).call(tool, JSON.stringify(args));
}
