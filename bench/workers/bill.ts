// Runs in workerd around the tests' meter, and counts all that Cloudflare bills for.
// `POST /probe/bill` gives the counts since it was last asked.
import { env } from "cloudflare:workers";
import Metered, * as metered from "../../tests/support/meter.js";
import type { Bill } from "./items.ts";

let bill: Partial<Bill> = {};
const add = (item: keyof Bill, amount = 1) => {
  bill[item] = (bill[item] ?? 0) + amount;
};

/** Adds to `item` whenever `owner[method]` is called. */
function tally<Owner extends object>(
  owner: Owner,
  method: keyof Owner,
  item: keyof Bill,
  amount = () => 1,
) {
  const original = owner[method] as (...args: unknown[]) => unknown;
  const counted = (...args: unknown[]) => {
    add(item, amount());
    return original.apply(owner, args);
  };
  Object.assign(owner, { [method]: counted });
}

function billed(name: "Match" | "Lobby", Base: typeof metered.Match) {
  return class extends Base {
    #running = 0;
    #since = 0;

    constructor(ctx: DurableObjectState, env: Cloudflare.Env) {
      const { storage } = ctx;
      const { kv } = storage;
      Object.defineProperty(storage, "kv", { value: kv });
      const list = kv.list.bind(kv);
      const stored = () => [...list()].length;
      tally(kv, "list", "objectRowsRead", stored);
      tally(storage, "getAlarm", "objectRowsRead");
      for (const method of ["put", "delete"] as const) tally(kv, method, "objectRowsWritten");
      for (const method of ["setAlarm", "deleteAlarm"] as const)
        tally(storage, method, "objectRowsWritten");
      tally(storage, "deleteAll", "objectRowsWritten", stored);
      super(ctx, env);
      const waitUntil = ctx.waitUntil.bind(ctx);
      ctx.waitUntil = (task) => waitUntil(this.#awake(task));
    }

    /** An object is billed for the time in which anything is running in it, however many things. */
    async #awake<T>(work: T | Promise<T>) {
      if (this.#running++ === 0) this.#since = Date.now();
      try {
        return await work;
      } finally {
        if (--this.#running === 0) add("objectSeconds", (Date.now() - this.#since) / 1000);
      }
    }

    #request<T>(work: T | Promise<T>) {
      add(`${name}Requests`);
      return this.#awake(work);
    }
    override call(message: string) {
      return this.#request(super.call(message));
    }
    override alarm() {
      return this.#request(super.alarm());
    }
    ring() {
      return this.alarm();
    }
  };
}

export const Match = billed("Match", metered.Match);
export const Lobby = billed("Lobby", metered.Lobby);
export const { Room } = metered;

const { MATCH, LOBBY } = env as Record<
  "MATCH" | "LOBBY",
  DurableObjectNamespace<InstanceType<typeof Match>>
>;

const PROBES: Record<string, (body: string) => unknown> = {
  /** Skips two hours and rings the alarms, so that the clean-up after these matches is counted. */
  async later(matchIds) {
    const now = Date.now;
    Date.now = () => now() + 2 * 3_600_000;
    for (const id of matchIds.split(" ")) await MATCH.getByName(id).ring();
    await LOBBY.getByName("lobby").ring();
    await scheduler.wait(1000);
    return true;
  },
  async bill() {
    const meter = await Metered.fetch(new Request("http://meter/meter/d1"), env);
    const d1 = await meter.json<{ read: number; written: number }>();
    const counts = { ...bill, d1RowsRead: d1.read, d1RowsWritten: d1.written };
    bill = {};
    return counts;
  },
};

export default {
  async fetch(request: Request) {
    const probe = PROBES[request.url.split("/probe/")[1] ?? ""];
    if (probe) return Response.json(await probe(await request.text()));
    add("workerRequests");
    return Metered.fetch(request, env);
  },
};
