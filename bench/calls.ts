// Every tool and route, one call at a time, on a small store and a large one. It fails if one is left out.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { group, max } from "d3-array";
import { FOREVER, FROZEN } from "../tests/support/battle.ts";
import { type Call, callTool, json, mcp, route, send } from "./support/calls.ts";
import { inTurn, median, ms, print, whole } from "./support/figures.ts";
import { ENDLESS, pinchline } from "./support/servers.ts";
import { fill, SIZES, type Store } from "./support/stores.ts";
import { accounts } from "./tours/accounts.ts";
import { event } from "./tours/event.ts";
import { fighters } from "./tours/fighters.ts";
import { lists } from "./tours/lists.ts";
import type { Caller, Route } from "./tours/tour.ts";

const ROUNDS = 5;
const TOURS = [fighters, event, lists, accounts];
const TRANSPORTS = ["MCP", "REST"] as const;
const OPERATOR_SECRET = randomUUID();
/** A relaxed Freeform has time for an interruption, and a sprint's is soon over. */
const RULES = {
  ...FROZEN,
  ...ENDLESS,
  hp_start: 1,
  untimed_bars: 2,
  freeform_ms: 2_000,
  judging_ms: FOREVER,
};

type Transport = (typeof TRANSPORTS)[number];

interface Sample {
  name: string;
  transport: Transport;
  took: number;
  rowsRead: number;
}

export async function calls() {
  const samples: (Sample & { store: string })[] = [];
  for (const [store, size] of Object.entries(SIZES)) {
    const settings = { rules: RULES, vars: { OPERATOR_SECRET }, wrapper: "tests/support/meter.js" };
    await using arena = await pinchline(settings);
    const [filled, own] = [await fill(arena, size), [] as Sample[]];
    await inTurn(ROUNDS, async () => {
      for (const transport of TRANSPORTS)
        for (const tour of TOURS) await tour(caller(filled, transport, own));
    });
    await assertAllTimed(filled.url, own);
    samples.push(...own.map((sample) => ({ ...sample, store })));
  }

  const stores = Object.keys(SIZES);
  const rows = [...group(samples, (sample) => sample.name)].map(([name, own]) => {
    const byStore = stores.map((store) => own.filter((sample) => sample.store === store));
    const times = byStore.flatMap((samples) =>
      TRANSPORTS.map((over) =>
        median(samples.filter((it) => it.transport === over).map((it) => it.took)),
      ),
    );
    const rowsRead = byStore.map((samples) => median(samples.map((it) => it.rowsRead)));
    const cells = [`\`${name}\``, ...times.map((it) => (it ? ms(it) : "")), ...rowsRead.map(whole)];
    return { cells, slowest: max(times) ?? 0 };
  });
  print(
    [
      "Median",
      ...stores.flatMap((store) => TRANSPORTS.map((over) => `${store}, ${over}, ms`)),
      ...stores.map((store) => `${store}, D1 rows read`),
    ],
    rows.sort((x, y) => y.slowest - x.slowest).map((row) => row.cells),
  );
}

/** Calls tools over `toolsOver`, and adds to `samples`. */
function caller(store: Store, toolsOver: Transport, samples: Sample[]): Caller {
  const { url } = store;
  const meter = async () => (await json(url, route("GET", "/meter/d1"))).read;
  async function time<T>(name: string, transport: Transport, call: () => Promise<T>) {
    await meter();
    const start = performance.now();
    const result = await call();
    samples.push({ name, transport, took: performance.now() - start, rowsRead: await meter() });
    const { ok, error } = Object(result);
    assert(ok !== false && !error, `${name}: ${JSON.stringify(result)}`);
    return result;
  }
  const timed = (name: string, call: Call) =>
    time(name, call.path.startsWith("/mcp") ? "MCP" : "REST", async () => {
      const { text, headers } = await send(url, call);
      return headers["content-type"] === "application/json" ? JSON.parse(text) : text;
    });
  const visit: Route = (method, path, { id = "", next = "", body, key } = {}) =>
    timed(
      `${method} ${path}`,
      route(method, path.replace("{id}", id).replace("{next}", next), body, key),
    );
  return {
    ...store,
    timed,
    route: visit,
    tool: (name, args) =>
      toolsOver === "MCP"
        ? time(name, "MCP", () => callTool(url, name, args))
        : timed(name, route("POST", `/api/tools/${name}`, args)),
    operate: (method, path, id, body = {}) =>
      visit(method, `/api/operator/${path}`, { id, body, key: OPERATOR_SECRET }),
  };
}

async function assertAllTimed(url: string, samples: Sample[]) {
  const { paths } = await json(url, route("GET", "/openapi.json"));
  const routes = Object.entries<object>(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) =>
      `${method.toUpperCase()} ${path}`.replace("POST /api/tools/", ""),
    ),
  );
  const { tools } = (await json(url, mcp("modern", "tools/list"))).result;
  const declared = new Set([...routes, ...tools.map(({ name }: { name: string }) => name)]);
  // A sample's name may go on, with a query or with an MCP method.
  const isTimed = (name: string) =>
    samples.some((it) => it.name.startsWith(name) && /^$|^[ ?]/.test(it.name.slice(name.length)));
  const missed = [...declared].filter((name) => !isTimed(name));
  assert(!missed.length, `No tour in bench/tours/ calls ${missed.join(", ")}.`);
}
