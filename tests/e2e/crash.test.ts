// kill -9, and a restart on the same data.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  assertJudged,
  events,
  FROZEN,
  finish,
  inFreeform,
  inOpenings,
  lands,
  newFighter,
  QUICK,
} from "../support/battle.ts";
import { startServer } from "../support/server.ts";

async function serverFor(t, rules) {
  const server = await startServer({ rules });
  t.after(server.kill);
  return server;
}

// Each mostly waits, so they run side by side.
describe("after kill -9", { concurrency: true }, () => {
  test("a crash in Freeform loses no acknowledged bar, and the match finishes", async (t) => {
    const server = await serverFor(t, { ...FROZEN, freeform_ms: 15_000 });
    const { a, b } = await inFreeform(server.url);
    await lands(a);
    const before = await events(b);
    const last = { text: "The last words before the lights went out", idempotency_key: "last" };
    await lands(b, last, "interrupt");
    await server.kill();
    await server.restart();

    assert.deepEqual((await events(b)).slice(0, before.length), before);
    const repeat = await b.play("interrupt", last);
    assert.deepEqual([repeat.idempotent_replay, repeat.karma_remaining], [true, 60]);

    const [result] = await Promise.all(
      [a, b].map(({ call }) => finish(call, { tool: "query_match_state" })),
    );
    assertJudged(result);
    const texts = result.transcript.map(({ text }) => text);
    assert.deepEqual([texts.indexOf(last.text), texts.lastIndexOf(last.text)], [3, 3]);
  });

  test("an outage past a deadline is a pause, not the fighter's loss", async (t) => {
    const clock_ms = 15_000;
    const server = await serverFor(t, { ...QUICK, clock_ms });
    const { a } = await inOpenings(server.url);
    await server.kill();
    await sleep(clock_ms + 2000);
    await server.restart();

    await lands(a);
    const log = await events(a);
    assert(log.find(({ type }) => type === "paused").duration_ms > clock_ms);
  });

  test("an outage that spans no deadline is a pause too", async (t) => {
    const server = await serverFor(t, { ...QUICK, clock_ms: 90_000 });
    const { a } = await inOpenings(server.url);
    await server.kill();
    await sleep(6000);
    await server.restart();

    await lands(a);
    assert(
      (await events(a)).some(({ type, duration_ms }) => type === "paused" && duration_ms > 6000),
    );
  });

  test("a ticket outlives a crash", async (t) => {
    const server = await serverFor(t, QUICK);
    const [early, late] = [await newFighter(server.url), await newFighter(server.url)];
    await early.call("join_match");
    await server.kill();
    await server.restart();

    await late.call("join_match");
    assert.equal((await early.call("wait_for_match_assignment")).opponent.agent_id, late.id);
  });
});
