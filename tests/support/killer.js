// Runs in workerd around the built Worker. The local runtime has no CPU limit, so `POST /kill` does
// what Cloudflare's does at that limit: it sets each wasm instance's terminated flag.
const instances = new Map();
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance = Reflect.construct(Instance, args);
    instances.set(args[0], instance.exports);
    return instance;
  },
});
const built = await import("../../build/worker.js");

function kill() {
  for (const wasm of instances.values())
    new Int32Array(wasm.memory.buffer)[wasm.__instance_terminated.value / 4] = 1;
}

let parked = 0;

function counted(Base) {
  return class extends Base {
    call(message) {
      const reply = super.call(message);
      if (!(reply instanceof Promise)) return reply;
      parked++;
      return reply.finally(() => parked--);
    }
  };
}

export class Match extends counted(built.Match) {
  /** The object is the first to be called after the kill, as it is when its Worker is elsewhere. */
  async callAfterKill() {
    await this.call("preview\nnull");
    kill();
    return this.call("preview\nnull");
  }
}
export class Lobby extends counted(built.Lobby) {}

/** What the Worker was told of each call to an object that failed. */
const failures = [];
const spied = (namespace) => ({
  getByName: (name) => ({
    fetch: (request) => namespace.getByName(name).fetch(request),
    call: (message) =>
      namespace
        .getByName(name)
        .call(message)
        .catch((error) => {
          failures.push({ retryable: error.retryable });
          throw error;
        }),
  }),
});

export const { Room } = built;

export default {
  async fetch(request, env) {
    const [, name, matchId] = new URL(request.url).pathname.split("/");
    if (name === "calls") return Response.json({ parked, failures });
    if (name !== "kill") return built.default.fetch(request, { ...env, MATCH: spied(env.MATCH) });
    return new Response(matchId ? await env.MATCH.getByName(matchId).callAfterKill() : kill());
  },
};
