// Runs in workerd around the built Worker, and opens it to measurement at `POST /probe/NAME`.
import { env } from "cloudflare:workers";

// The build keeps its wasm instance to itself, so it is caught as it is made.
let wasm: {
  memory: WebAssembly.Memory;
  __wbindgen_externrefs: WebAssembly.Table;
};
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance: WebAssembly.Instance = Reflect.construct(Instance, args);
    wasm = instance.exports as typeof wasm;
    return instance;
  },
});
const built = await import("../../build/worker.js");

export const { Lobby, Room } = built;

export class Match extends built.Match {
  lastRow(): object {
    const [last] = this.ctx.storage.kv.list<string>({ prefix: "step/", reverse: true, limit: 1 });
    if (!last) throw new Error("The match has stored no step.");
    return JSON.parse(last[1]);
  }
  evict() {
    this.ctx.abort();
  }
}

const { MATCH } = env as { MATCH: DurableObjectNamespace<Match> };

const PROBES: Record<string, (body: string) => unknown> = {
  wasmBytes: () => wasm.memory.buffer.byteLength,
  /** How many JavaScript values the Rust holds. */
  heldValues: () => {
    const table = wasm.__wbindgen_externrefs;
    return Array.from({ length: table.length }, (_, place) => table.get(place)).filter(Boolean)
      .length;
  },
  skipMs: (ms) => {
    const { now } = Date;
    Date.now = () => now() + Number(ms);
    return true;
  },
  lastRow: (matchId) => MATCH.getByName(matchId).lastRow(),
  // An object that aborts fails the call that asked it to.
  evict: (matchId) =>
    MATCH.getByName(matchId)
      .evict()
      .catch(() => true),
};

export default {
  async fetch(request: Request, env: unknown) {
    const probe = PROBES[request.url.split("/probe/")[1] ?? ""];
    if (!probe) return built.default.fetch(request, env);
    return Response.json(await probe(await request.text()));
  },
};
