// The Durable Object of the peer and the floor. It has no rules: it replays a sample of Pinchline's
// work, serialising a result of the same size and, for a strike, storing a row of the same size.
import { DurableObject, env } from "cloudflare:workers";
import type { InitializeResult, Tool } from "@modelcontextprotocol/server";

export type Arguments = { match_id: string };

interface Env {
  MATCH: DurableObjectNamespace<Match>;
  SAMPLE: {
    tools: Omit<Tool, "outputSchema">[];
    initialize: InitializeResult;
    /** By match, then by tool. */
    results: Record<string, Record<string, unknown>>;
    row: unknown;
  };
}

export const { SAMPLE } = env as Env;
const { results, row } = SAMPLE;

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

export const callMatch = (tool: string, args: Arguments) =>
  (env as Env).MATCH.getByName(args.match_id).call(tool, JSON.stringify(args));
