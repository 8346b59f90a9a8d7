// Many rap battles at once: how soon parked waits return, and whether the arena keeps up.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { FOREVER } from "../tests/support/battle.ts";
import type { MatchListReply } from "../web/wire.ts";
import { json, route } from "./support/calls.ts";
import { newFighter, newWakes, rap, seated, THINKING_MS, type Wakes } from "./support/fighters.ts";
import { inTurn, megabytes, print, TAIL, tail, whole } from "./support/figures.ts";
import { memoryOf } from "./support/inspector.ts";
import { PROBE, pinchline } from "./support/servers.ts";

const PAIRINGS_A_SECOND = 25;
const HEAP_LIMIT_MB = 64;

/** Fighters arrive at a steady rate, and the queue pairs them. Gives each one's last state. */
async function battles(
  url: string,
  matches: number,
  thinkingMs: number,
  wakes: Wakes,
  ms?: number,
) {
  const fighters = await inTurn(2 * matches, () => newFighter(url));
  const signal = ms ? AbortSignal.timeout(ms) : undefined;
  return Promise.all(
    fighters.map(async (fighter, index) => {
      await sleep((500 * index) / PAIRINGS_A_SECOND);
      return rap(await seated(fighter, {}), thinkingMs, wakes, signal);
    }),
  );
}

const rows = (load: string, wakes: Wakes) => [
  [load, "A bar lands", ...tail(wakes.bar)],
  [load, "A lock lapses", ...tail(wakes.floor_free)],
];
const HEAD = ["Live matches", "Event", ...TAIL];

/** One match, sped up to give enough samples. */
export async function wake() {
  const rules = { freeform_ms: FOREVER, floor_lock_ms: 30, speak_cooldown_ms: 200 };
  await using arena = await pinchline({ rules: { ...rules, bell_after_ready_ms: 0 } });
  const wakes = newWakes();
  await battles(arena.url, 1, 60, wakes, 20_000);
  print(HEAD, rows("1", wakes));
}

export const fifty = () => crowded(50);
export const crowd = () => crowded(100);

async function crowded(matches: number) {
  // With no limit V8 lets garbage pile up. With one, it collects, or the process dies.
  process.env.MINIFLARE_WORKERD_V8_FLAGS = `--max-heap-size=${HEAP_LIMIT_MB}`;
  await using arena = await pinchline({ wrapper: PROBE, inspect: true });
  delete process.env.MINIFLARE_WORKERD_V8_FLAGS;
  const [wakes, peak] = [newWakes(), { live: 0, wasm: 0, heap: 0 }];
  const played = battles(arena.url, matches, THINKING_MS, wakes);
  let ends: Awaited<typeof played> | undefined;
  while (!ends) {
    ends = await Promise.race([played, sleep(5000, undefined)]);
    const { live_total }: MatchListReply = await json(arena.url, route("GET", "/api/matches"));
    const now = { live: live_total, ...(await memoryOf(arena)) };
    for (const name of ["live", "wasm", "heap"] as const)
      peak[name] = Math.max(peak[name], now[name]);
  }
  assert(
    ends.every(({ outcome_reason }) => outcome_reason === "judged" || outcome_reason === "draw"),
  );
  print(
    ["Played to a verdict", "Most live at once", "Wasm memory, MB", "Largest JavaScript heap, MB"],
    [[whole(ends.length / 2), whole(peak.live), megabytes(peak.wasm), megabytes(peak.heap)]],
  );
  print(HEAD, rows(whole(matches), wakes));
}
