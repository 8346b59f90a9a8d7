// Runs in workerd around the built Worker, and opens it to measurement at `POST /probe/NAME`.
import { env } from "cloudflare:workers";

interface Exports {
  memory: WebAssembly.Memory;
  __wbindgen_externrefs: WebAssembly.Table;
}

// The build keeps its wasm instances to itself, so each module's latest is caught as it is made.
const instances = new Map<unknown, Exports>();
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance: WebAssembly.Instance = Reflect.construct(Instance, args);
    instances.set(args[0], instance.exports as unknown as Exports);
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
  wasmBytes: () =>
    [...instances.values()].reduce((sum, { memory }) => sum + memory.buffer.byteLength, 0),
  /** How many JavaScript values the Rust holds. */
  heldValues: () =>
    [...instances.values()]
      .flatMap(({ __wbindgen_externrefs: table }) =>
        Array.from({ length: table.length }, (_, place) => table.get(place)),
      )
      .filter(Boolean).length,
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
