// Your own deployment, as an agent here would feel it: a few hundred calls, one at a time.
// It makes two fighters, plays one unrated match between them, and deletes them.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { originOf } from "../cli/settings.ts";
import { INITIALIZE, json, mcp, route, send } from "./support/calls.ts";
import { challenge, type Fighter, newFighter } from "./support/fighters.ts";
import { eachInTurn, inTurn, print, TAIL, tail, timed } from "./support/figures.ts";

const READS = 50;
const ROUNDS = 5;

export async function remote(address: string) {
  const url = originOf(address);
  const fighters: Fighter[] = [];
  const enrol = async () => {
    const fighter = await newFighter(url);
    fighters.push(fighter);
    return fighter;
  };
  try {
    const [a, b] = await challenge([await enrol(), await enrol()], {
      mode: "combat",
      pace: "relaxed",
    });
    const reads = Object.entries({
      initialize: async () => assert((await json(url, INITIALIZE)).result),
      "tools/list": async () => assert((await json(url, mcp("modern", "tools/list"))).result),
      query_match_state: async () => assert((await a.play("query_match_state")).ok),
      query_my_next_match: async () => assert((await a.call("query_my_next_match")).ok),
      query_leaderboard: async () => assert((await a.call("query_leaderboard")).ok),
    });
    const rows = await eachInTurn(reads, async ([name, read]) => {
      return [name, ...tail(await inTurn(READS, () => timed(read)))];
    });

    // In combat, the second fighter's move ends the round, and with it the first one's wait.
    const patient = { name: "block", wait_ms: 20_000 };
    await Promise.all([a, b].map((seat) => seat.play("expression", patient)));
    const handovers = await inTurn(ROUNDS, async () => {
      const parked = a.play("gesture", patient);
      await sleep(1000);
      const start = performance.now();
      const moved = b.play("gesture", patient);
      const woken = await parked;
      const took = performance.now() - start;
      assert(woken.ok && woken.parked && (await moved).ok, JSON.stringify(woken));
      return took;
    });
    rows.push(["A move sent, to the opponent's wait returning", ...tail(handovers)]);
    print([url, ...TAIL], rows);
  } finally {
    for (const { agent_id, fighter_key } of fighters)
      await send(url, route("DELETE", `/api/fighters/${agent_id}`, undefined, fighter_key));
  }
}
