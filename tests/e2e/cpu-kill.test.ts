// The runtime stops the wasm instance for using too much CPU, and keeps the isolate and its objects.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../../cli/launch.ts";
import {
  eventually,
  FROZEN,
  inFreeform,
  lands,
  newFighter,
  paired,
  until,
} from "../support/battle.ts";
import { http, rawSession } from "../support/clients.ts";
import { scratchFolder } from "../support/server.ts";

const { url, stop } = await launch({
  port: 0,
  bare: true,
  quiet: true,
  persistTo: scratchFolder(),
  vars: { RATE_LIMITS: "off", RULES: JSON.stringify({ ...FROZEN, bell_after_ready_ms: 500 }) },
  wrapper: "tests/support/killer.js",
});
after(stop);

const kill = () => http("POST", `${url}/kill`);
const calls = async () => (await http("GET", `${url}/calls`)).body;
const post = (tool: string, args: object) => http("POST", `${url}/api/tools/${tool}`, args);
const IN_TIME = { timeout: 60_000 };

test("each object answers its next call from storage, kill after kill", IN_TIME, async () => {
  const matches = [await inFreeform(url), await inFreeform(url)];
  for (let round = 0; round < 3; round++) {
    for (const { match_id, a } of matches) {
      assert((await http("POST", `${url}/kill/${match_id}`)).body.Ok);
      await kill();
      const state = await a.play("query_match_state");
      assert.deepEqual([state.match_id, state.phase], [match_id, "freeform"]);
      assert.equal((await a.call("query_my_next_match")).match_id, match_id);
    }
  }
  await lands(matches[0].a);
});

test("the judge's model is loaded again after a kill", IN_TIME, async () => {
  const score = () =>
    http("POST", `${url}/api/judge`, { text: "You crow all night, I sleep just right" });
  const before = await score();
  await kill();
  const after = await score();
  assert.deepEqual([after.status, after.body], [200, before.body]);
});

test("parked waits end, with an error that says to send them again", IN_TIME, async () => {
  const { match_id } = await inFreeform(url);
  const queued = await newFighter(url);
  await queued.call("join_match");
  const waits = [
    post("wait_for_match_event", { match_id, timeout_ms: 20_000 }),
    post("wait_for_match_assignment", { fighter_key: queued.key, timeout_ms: 20_000 }),
  ];
  await eventually(calls, ({ parked }) => parked === 2);
  await kill();
  for (const { status, body } of await Promise.all(waits)) {
    assert.deepEqual([status, body.error], [503, "unavailable"]);
  }
  const { parked, failures } = await calls();
  // A Worker in another isolate would have lived, and parked the wait again by itself.
  assert.deepEqual([parked, failures], [0, [{ retryable: true }]]);
  assert.equal((await queued.call("query_my_next_match")).queue_state, "queued");
  await queued.call("leave_queue");
});

test("a timer of the dead instance that fires first harms nothing", IN_TIME, async () => {
  const { match_id, a, b } = await paired(url);
  for (const fighter of [a, b]) await fighter.play("prepare_for_match");
  // It wakes for the bell, before the object would look for itself.
  const wait = post("wait_for_match_event", { match_id, timeout_ms: 1000 });
  const hasEnded = () => Promise.race([wait, false]);
  await eventually(async () => (await calls()).parked || hasEnded(), Boolean);
  await kill();
  await wait;
  await until(a, ({ phase }) => phase !== "waiting");
  await lands(a);
});

test(
  "a notification stream ends at its next event, so that its client reopens it",
  IN_TIME,
  async () => {
    const session = await rawSession(`${url}/mcp`);
    const stream = await session.listen();
    await session.call("join_match");
    await kill();
    await (await newFighter(url)).call("join_match");
    await stream.text();
    const reopened = (await session.listen()).body.pipeThrough(new TextDecoderStream());
    for await (const text of reopened) if (text.includes("match_assigned")) return;
    assert.fail("The match was not announced.");
  },
);
