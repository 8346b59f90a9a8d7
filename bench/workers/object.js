// The Durable Object of the peer and the floor. It has no rules: it replays a sample of Pinchline's
// work, serialising a result of the same size and, for a strike, storing a row of the same size.
import { DurableObject, env } from "cloudflare:workers";

const { results, row } = env.SAMPLE;

export class Match extends DurableObject {
  #steps = 0;

  call(tool, _arguments) {
    if (tool === "gesture") {
      const key = `step/${String(this.#steps++).padStart(9, "0")}`;
      this.ctx.storage.kv.put(key, JSON.stringify(row));
    }
    return JSON.stringify(results[tool]);
  }
}

export const callMatch = (tool, args) =>
  env.MATCH.getByName(args.match_id).call(tool, JSON.stringify(args));
