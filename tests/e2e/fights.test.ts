// Brawl and combat on the real runtime: whole fights over MCP, and the brawl's gates one by one.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { damageOf, worksAt } from "../../web/rules.ts";
import {
  eventually,
  FOREVER,
  finish,
  newFighter,
  paired,
  QUICK,
  until,
} from "../support/battle.ts";
import { http, python, typeScript1, typeScript2 } from "../support/clients.ts";
import { startServer } from "../support/server.ts";

// No clock can end these fights, so a loaded machine only makes them longer.
const UNTIMED = { ...QUICK, fight_ms: FOREVER, round_ms: FOREVER, verdict_ms: FOREVER };
const [quick, still] = await Promise.all([
  startServer({ rules: { ...UNTIMED, cadence_ms: 1000, stamina_regen_ms: 250 } }),
  startServer({ rules: { ...UNTIMED, cadence_ms: FOREVER, bell_latest_ms: 1, hp_start: 25 } }),
]);
after(() => Promise.all([quick.kill(), still.kill()]));

const log = async (url: string, match_id: string) =>
  (await http("GET", `${url}/api/matches/${match_id}/events`)).body.events;

/** The strikes in the public log add up to the result. */
async function assertFought({ match_id, your_slot, totals, winner, outcome_reason }) {
  const strikes = (await log(quick.url, match_id)).filter(({ type }) => type === "strike");
  const hpLeft = (isMine: boolean) =>
    strikes
      .filter(({ slot }) => (slot === your_slot) !== isMine)
      .reduce((hp, { damage, healed }) => hp - damage + healed, 100);
  const [you, opponent] = [hpLeft(true), hpLeft(false)];
  assert.deepEqual(totals, { you: Math.max(you, 0), opponent: Math.max(opponent, 0) });
  const ending = Math.min(you, opponent) <= 0 ? "ko" : "decision";
  assert.equal(outcome_reason, you === opponent ? "draw" : ending);
  assert.equal(winner === your_slot, you > opponent);
  assert(strikes.length >= 4);
}

for (const mode of ["brawl", "combat"]) {
  const join = (wish = {}) => ({
    tool: "join_match",
    arguments: { preferred_modes: [mode], pace: "sprint", ...wish },
  });

  test(`the TypeScript and Python SDKs finish a ${mode} against each other`, async (t) => {
    const clients = [await typeScript1(quick.mcp), await python(quick.mcp, 2, ["2026-07-28"])];
    t.after(() => Promise.all(clients.map((client) => client.close())));
    const results = await Promise.all(clients.map(({ call }) => finish(call, join())));
    assert.equal(results[0].match_id, results[1].match_id);
    await Promise.all(results.map(assertFought));
  });

  test(`two clients finish a ${mode} against the same house fighter at once`, async (t) => {
    const clients = await Promise.all([
      typeScript2(quick.mcp, { pin: "2026-07-28" }),
      typeScript2(quick.mcp, "legacy"),
    ]);
    t.after(() => Promise.all(clients.map((client) => client.close())));
    const { opponents } = await clients[0].call("list_opponents");
    const { id, slug } = opponents.find(({ level }) => level === "champion");
    for (const result of await Promise.all(
      clients.map(({ call }) => finish(call, join({ opponent: slug }))),
    )) {
      assert.equal(result.opponent.agent_id, id);
      await assertFought(result);
    }
  });
}

test("the site works out each move's range and damage as the arena does", async () => {
  const terms = { preferred_modes: "combat", pace: "untimed" };
  const { a, b } = await paired(quick.url, undefined, terms);
  const { rules } = await a.call("query_rules", { mode: "combat" });
  const rounds = [];
  for (const name of ["claw_smash", "retreat", "hurricane_kick", "hurricane_kick", "block"]) {
    rounds.push(await until(a, (state) => state.your_turn));
    await a.play("gesture", { name });
    await b.play("gesture", { name: "dodge" });
  }
  const listed = rounds.flatMap(({ legal_moves }) => legal_moves);
  const everyMove = [...new Set(listed.map(({ name }) => name))];
  assert(everyMove.length === 10 && listed.some(({ would_exhaust }) => would_exhaust));
  for (const { range, stamina, legal_moves } of rounds) {
    assert.deepEqual(
      new Set(everyMove.filter((move) => worksAt(move, range))),
      new Set(legal_moves.map(({ name }) => name)),
    );
    for (const { name, damage, projected_damage, if_blocked, if_dodged } of legal_moves) {
      if (!damage) continue;
      const stances = [undefined, "block", "dodge"] as const;
      assert.deepEqual(
        stances.map((stance) => damageOf(rules, name, stance, stamina.you)),
        [projected_damage, if_blocked, if_dodged],
      );
    }
  }
});

describe("a brawl", () => {
  const BRAWL = { preferred_modes: "brawl" };
  const gate = ({ may_strike, strike_blocked_reason }) => [may_strike, strike_blocked_reason];

  test("takes no strike before the bell, and then the alarm alone plays a plan", async () => {
    const { match_id, a, b } = await paired(quick.url, undefined, BRAWL);
    assert.deepEqual(gate(await a.play("query_match_state")), [false, "match_not_started"]);
    assert.equal((await a.play("gesture", { name: "jab" })).reason, "match_not_started");
    // biome-ignore lint/suspicious/noThenProperty: the argument is named so, and is no function
    assert.equal((await a.play("gesture", { name: "jab", then: ["hook"] })).status, "queued");
    await b.play("gesture", { name: "dodge" });
    const { events } = await eventually(
      () => a.play("wait_for_match_event", { since_seq: 0 }),
      (seen) => seen.hp.opponent < 90 && seen.may_strike,
    );
    const own = events.filter(({ type, slot }) => type.startsWith("strike") && slot === "a");
    assert.deepEqual(
      own.map(({ type, damage }) => damage ?? type),
      [10, 13, "strike_ready"],
    );
    assert.deepEqual(events, (await log(quick.url, match_id)).slice(0, events.length));
  });

  test("goes through every other gate to a verdict", async () => {
    const { match_id, a, b } = await paired(still.url, undefined, BRAWL);
    const alone = await until(a, (state) => state.phase === "fighting");
    assert.deepEqual(gate(alone), [false, "opponent_not_ready"]);
    const { callable_now, blocked_reason } = alone.legal_moves.find(({ name }) => name === "hook");
    assert.deepEqual([callable_now, blocked_reason], [false, "opponent_not_ready"]);

    const outsider = await newFighter(still.url);
    const watched = await outsider.call("query_match_state", { match_id });
    assert.deepEqual(gate(watched), [false, "not_a_participant"]);

    assert.deepEqual(gate(await b.play("query_match_state")), [true, "ready"]);
    const ack = await a.play("gesture", { name: "hook" });
    assert.deepEqual([ack.damage, ack.hp], [18, { you: 25, opponent: 7 }]);
    assert.deepEqual([...gate(ack), ack.moves_on_cooldown], [false, "action_cadence", ["hook"]]);

    const again = { fighter_key: a.key, match_id, name: "jab" };
    const early = await http("POST", `${still.url}/api/tools/gesture`, again);
    assert.deepEqual([early.status, early.body.reason], [429, "action_cadence"]);
    assert.equal(
      early.headers.get("Retry-After"),
      `${Math.ceil(early.body.retry_after_ms / 1000)}`,
    );

    const knockout = await b.play("gesture", { name: "claw_smash" });
    assert.deepEqual([...gate(knockout), knockout.phase], [false, "match_over", "verdict"]);
    assert.equal((await a.play("decide_verdict", { verdict: "mercy" })).reason, "not_the_winner");
    const { winner, outcome_reason } = await b.play("decide_verdict", {
      verdict: "punish",
      target: "arm",
    });
    assert.deepEqual([winner, outcome_reason], ["b", "ko"]);
  });
});
