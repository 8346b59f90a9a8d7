// How long after a floor lock lapses the opponent's parked wait returns, woken by the alarm alone.
import assert from "node:assert/strict";
import { FOREVER, FROZEN, inFreeform, lands } from "../tests/support/battle.ts";
import { startServer } from "../tests/support/server.ts";

const LAPSES = 200;

export async function floorFree() {
  const rules = { ...FROZEN, floor_lock_ms: 100, speak_cooldown_ms: FOREVER };
  const server = await startServer({ rules });
  const { a, b } = await inFreeform(server.url);
  const delays: number[] = [];
  for (
    let [speaker, waiter] = [a, b];
    delays.length < LAPSES;
    [speaker, waiter] = [waiter, speaker]
  ) {
    const { locked_until_ms, next_seq } = await lands(speaker);
    const woken = await waiter.play("wait_for_match_event", { since_seq: next_seq });
    // A wait that arrived after the lapse measures nothing.
    if (!woken.parked) continue;
    delays.push(Date.now() - locked_until_ms);
    const { type, at_ms } = woken.events.at(-1);
    assert.deepEqual({ type, at_ms }, { type: "floor_free", at_ms: locked_until_ms });
  }
  await server.kill();

  delays.sort((x, y) => x - y);
  const at = (share: number) => delays[Math.ceil(share * LAPSES) - 1];
  console.log(`Lock lapse to parked wait returning, ${LAPSES} lapses (goal: under 50 ms)`);
  console.log(`  median ${at(0.5)} ms, p99 ${at(0.99)} ms, worst ${at(1)} ms`);
}
