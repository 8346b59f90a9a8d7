// What a call costs on the platform, counted by a wrapper around the real build.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../../cli/launch.ts";
import {
  allScored,
  bar,
  eventually,
  FROZEN,
  inFreeform,
  inOpenings,
  lands,
  newFighter,
} from "../support/battle.ts";
import { http, rawSession } from "../support/clients.ts";
import { scratchFolder } from "../support/server.ts";

const { url, stop } = await launch({
  port: 0,
  bare: true,
  quiet: true,
  persistTo: scratchFolder(),
  vars: { RULES: JSON.stringify(FROZEN), RATE_LIMITS: "off" },
  wrapper: "tests/support/meter.js",
});
after(stop);

async function cost(action: () => Promise<unknown>) {
  await http("GET", `${url}/meter`);
  await action();
  return (await http("GET", `${url}/meter`)).body;
}

const checkHealth = () => http("GET", `${url}/healthz`);
const firstCheck = await cost(checkHealth);

const ONE_READ = { Match: 1, Lobby: 0, d1: 0, rowsWritten: 0 };

test("the meter sees D1, both objects and their writes", async () => {
  const counts = await cost(() => inOpenings(url));
  for (const [name, count] of Object.entries(counts)) assert(count > 0, name);
});

test("an action with match_id is one hop and no D1 query", async () => {
  const { a } = await inFreeform(url);
  const { rowsWritten, ...calls } = await cost(() => lands(a));
  assert.deepEqual(calls, { Match: 1, Lobby: 0, d1: 0 });
  assert(rowsWritten > 0);
});

test("reads, waits, dry runs and unsent bars are one hop and write nothing", async () => {
  const { a, b } = await inFreeform(url);
  await lands(a);
  await allScored(a);
  for (const [tool, args] of [
    ["query_match_state", {}],
    ["wait_for_match_event", { since_seq: 0 }],
    ["wait_for_match_event", { timeout_ms: 1000 }],
    ["interrupt", { text: bar(), dry_run: true }],
    ["speak", { text: bar(), if_available: true }],
  ]) {
    assert.deepEqual(await cost(() => b.play(tool, args)), ONE_READ, tool);
  }
});

test("a bound session costs no more than a key", async () => {
  const session = await rawSession(`${url}/mcp`);
  const fighters = [await newFighter(url), await newFighter(url)];
  await session.call("join_match", { fighter_key: fighters[0].key });
  const { match_id } = await inOpenings(url, fighters);
  assert.deepEqual(await cost(() => session.call("query_match_state", { match_id })), ONE_READ);
});

test("waiting in the lobby is one hop and writes nothing", async () => {
  const { call } = await newFighter(url);
  await call("join_match");
  const counts = await cost(() => call("wait_for_match_assignment", { timeout_ms: 1000 }));
  assert.deepEqual(counts, { ...ONE_READ, Match: 0, Lobby: 1 });
});

test("the match list is fetched at most once in 2 s, and then shows what is new", async () => {
  const liveTotal = async () => (await http("GET", `${url}/api/matches`)).body.live_total;
  const start = Date.now();
  const { Lobby } = await cost(async () => {
    for (let reads = 0; reads < 20; reads++) await liveTotal();
  });
  assert(Lobby <= 1 + (Date.now() - start) / 2000, `${Lobby} calls`);

  const before = await liveTotal();
  await http("POST", `${url}/api/exhibitions`);
  await eventually(liveTotal, (total) => total > before);
});

test("the health check that passed before all these tests still holds", async () => {
  assert(firstCheck.rowsWritten > 0);
  await http("GET", `${url}/meter/d1`);
  await checkHealth();
  assert.equal((await http("GET", `${url}/meter/d1`)).body.written, 0);
});
