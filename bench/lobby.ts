// The one Lobby's ceiling, with the arena full and the queue nearly so.
import assert from "node:assert/strict";
import { FROZEN } from "../tests/support/battle.ts";
import { tool } from "./support/calls.ts";
import { newFighter } from "./support/fighters.ts";
import { eachInTurn, inTurn, median, print, spread, timed, whole } from "./support/figures.ts";
import { CONNECTIONS, saturate } from "./support/load.ts";
import { pinchline } from "./support/servers.ts";

const MATCHES = 500;
const QUEUED = 1000;
const TURNOVER = 200;

export async function lobby() {
  const vars = { MAX_LIVE_MATCHES: `${MATCHES}`, MAX_QUEUE: `${QUEUED}` };
  await using arena = await pinchline({ rules: FROZEN, vars });
  const fighters = await inTurn(2 * MATCHES + QUEUED, async () => {
    const fighter = await newFighter(arena.url);
    await fighter.call("join_match");
    return fighter;
  });
  const rows = await eachInTurn(["query_my_next_match", "join_match"], async (name) => {
    const calls = fighters
      .slice(-CONNECTIONS)
      .map(({ fighter_key }) => tool("modern", name, { fighter_key }));
    const work = { calls, proof: '"queue_state":"queued"' };
    const runs = (await inTurn(4, () => saturate(arena, work, 1.5))).slice(1);
    const rates = runs.map((run) => run.perSecond);
    return [name, spread(rates), whole(median(runs.map((run) => run.cpuMicros)))];
  });
  // Each concession frees a place, which the Lobby fills from the queue.
  const cpuBefore = await arena.cpuMs();
  const took = await timed(() =>
    inTurn(TURNOVER, async (match) => {
      const pair = fighters.slice(2 * match, 2 * match + 2);
      assert((await pair[0]?.call("concede_match"))?.ok);
      for (const fighter of pair) await fighter.call("join_match");
    }),
  );
  const cpuMicros = (1000 * ((await arena.cpuMs()) - cpuBefore)) / TURNOVER;
  rows.push([
    "A match ends, the next begins, two rejoin",
    whole((1000 * TURNOVER) / took),
    whole(cpuMicros),
  ]);
  print(["Through the Lobby", "A second", "CPU for each, µs"], rows);
}
