// Runs in workerd around the built Worker, and opens it to measurement at `POST /probe/NAME`.
import { env } from "cloudflare:workers";

// The build keeps its wasm instance to itself, so it is caught as it is made.
let memory;
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance = new Instance(...args);
    memory = instance.exports.memory;
    return instance;
  },
});
const built = await import("../../build/worker.js");

export const Lobby = built.Lobby;

export class Match extends built.Match {
  lastRow() {
    const [[, row]] = this.ctx.storage.kv.list({ prefix: "step/", reverse: true, limit: 1 });
    return JSON.parse(row);
  }
  evict() {
    this.ctx.abort();
  }
}

const PROBES = {
  wasmBytes: () => memory.buffer.byteLength,
  lastRow: (matchId) => env.MATCH.getByName(matchId).lastRow(),
  // An object that aborts fails the call that asked it to.
  evict: (matchId) =>
    env.MATCH.getByName(matchId)
      .evict()
      .catch(() => true),
};

export default {
  async fetch(request, env) {
    const probe = PROBES[request.url.split("/probe/")[1]];
    if (!probe) return built.default.fetch(request, env);
    return Response.json(await probe(await request.text()));
  },
};
