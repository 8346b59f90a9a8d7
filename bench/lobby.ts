// The one Lobby's ceiling, with the arena full and the queue nearly so.
import { FROZEN } from "../tests/support/battle.ts";
import { tool } from "./support/calls.ts";
import { newFighter } from "./support/fighters.ts";
import { inTurn, median, print, spread, whole } from "./support/figures.ts";
import { CONNECTIONS, saturate } from "./support/load.ts";
import { pinchline } from "./support/servers.ts";

const MATCHES = 500;
const QUEUED = 1000;

export async function lobby() {
  const vars = { MAX_LIVE_MATCHES: `${MATCHES}`, MAX_QUEUE: `${QUEUED}` };
  await using arena = await pinchline({ rules: FROZEN, vars });
  const fighters = await inTurn(2 * MATCHES + QUEUED, async () => {
    const fighter = await newFighter(arena.url);
    await fighter.call("join_match");
    return fighter;
  });
  const tools = ["query_my_next_match", "join_match"];
  const rows = await inTurn(tools.length, async (index) => {
    const calls = fighters
      .slice(-CONNECTIONS)
      .map(({ fighter_key }) => tool("modern", tools[index], { fighter_key }));
    const work = { calls, proof: '"queue_state":"queued"' };
    const runs = (await inTurn(4, () => saturate(arena, work, 1.5))).slice(1);
    const rates = runs.map((run) => run.perSecond);
    return [tools[index], spread(rates), whole(median(runs, (run) => run.cpuMicros))];
  });
  print(["Through the Lobby", "Calls a second", "CPU a call, µs"], rows);
}
