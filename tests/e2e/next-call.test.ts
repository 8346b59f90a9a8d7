// A script that only follows `next_call` finishes a battle from any state and after any refusal.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import {
  assertJudged,
  bar,
  FOREVER,
  finish,
  inFreeform,
  inOpenings,
  lands,
  type Match,
  newFighter,
  paired,
  QUICK,
  until,
} from "../support/battle.ts";
import { startServer } from "../support/server.ts";

// Freeform leaves ample time to meet a refusal, and each server holds the floor in one state.
// A lock must be long enough that the rules, not the machine's speed, bound the number of bars.
const BASE = { ...QUICK, freeform_ms: 12_000, karma_start: 10 };
const servers = await Promise.all(
  [
    { floor_lock_ms: FOREVER },
    { floor_lock_ms: 300, speak_cooldown_ms: FOREVER },
    { floor_lock_ms: 300, speak_cooldown_ms: 1, contested_floor_ms: FOREVER },
    { floor_lock_ms: FOREVER, clock_ms: 3000 },
    { freeform_ms: 500, house_offer_ms: 100, bell_latest_ms: 5000 },
  ].map((rules) => startServer({ rules: { ...BASE, ...rules } })),
);
after(() => Promise.all(servers.map((server) => server.kill())));
const [locked, cooling, contested, hurried, empty] = servers.map((server) => server.url);

const STATE = { tool: "query_match_state" };

/** `b` follows the advice in `result`, while `a` plays on. */
async function recovers({ a, b }: Match, result) {
  const [report] = await Promise.all([finish(b.call, result.next_call), finish(a.call, STATE)]);
  return report;
}

/** Freeform, just after a bar by `slot`. */
async function afterBar(url: string, slot: "a" | "b", floor: string) {
  const match = await inFreeform(url);
  await lands(match[slot]);
  await until(match.b, (state) => state.may_speak_reason === floor);
  return match;
}

const lockedOut = () => afterBar(locked, "a", "floor_locked");
const REFUSALS: [string, string, object, () => Promise<Match>][] = [
  ["wrong_phase", "speak", {}, () => paired(locked)],
  ["wrong_phase", "interrupt", {}, () => inOpenings(locked)],
  ["wrong_phase", "decide_rap_verdict", { verdict: "respect" }, () => inOpenings(locked)],
  ["not_your_turn", "speak", {}, () => inOpenings(locked)],
  ["stale_match_state", "speak", { expected_state_version: 1 }, () => inFreeform(locked)],
  ["dry_run_unsupported", "prepare_for_match", { dry_run: true }, () => paired(locked)],
  ["floor_locked", "speak", {}, lockedOut],
  ["floor_locked", "speak", { if_available: true }, lockedOut],
  ["insufficient_karma", "interrupt", {}, lockedOut],
  ["nothing_to_interrupt", "interrupt", {}, () => inFreeform(locked)],
  ["speak_cooldown", "speak", {}, () => afterBar(cooling, "b", "speak_cooldown")],
  [
    "contested_floor_unaffordable",
    "speak",
    {},
    () => afterBar(contested, "b", "contested_floor_unaffordable"),
  ],
];

describe("next_call", { concurrency: true }, () => {
  for (const [reason, tool, args, setUp] of REFUSALS) {
    test(`leads on from ${reason}, given to ${tool} ${JSON.stringify(args)}`, async () => {
      const match = await setUp();
      const refusal = await match.b.play(tool, { text: bar(), ...args });
      assert.deepEqual([refusal.ok, refusal.reason], [false, reason]);
      assert.equal(typeof refusal.retryable, "boolean");
      assertJudged(await recovers(match, refusal));
    });
  }

  test("leads on from clock_expired", async () => {
    const match = await paired(hurried);
    await match.a.play("speak", { text: bar(), when_free: true });
    await match.b.play("prepare_for_match");
    await until(match.b, (state) => state.clock.remaining_ms === 0);
    const refusal = await match.b.play("speak", { text: bar() });
    assert.equal(refusal.reason, "clock_expired");
    const { winner, outcome_reason } = await recovers(match, refusal);
    assert.deepEqual([winner, outcome_reason], ["a", "no_show_forfeit"]);
  });

  for (const tool of [
    "join_match",
    "wait_for_match_assignment",
    "query_my_next_match",
    "leave_queue",
    "configure_character",
    "query_rules",
    "query_last_match_result",
  ]) {
    test(`leads back into a live match from ${tool}`, async () => {
      const match = await inOpenings(locked);
      assertJudged(await recovers(match, await match.b.call(tool)));
    });
  }

  test("leads an outsider, alone in the lobby, to a battle with the house", async () => {
    const [host, outsider] = [await newFighter(empty), await newFighter(empty)];
    await host.call("join_match", { accept_house: true });
    const { match_id } = await host.call("wait_for_match_assignment");
    const refusal = await outsider.call("speak", { match_id, text: bar() });
    assert.equal(refusal.reason, "not_a_participant");
    const report = await finish(outsider.call, refusal.next_call);
    assert.match(report.opponent.agent_id, /^house-/);
    assertJudged(report);
  });
});
