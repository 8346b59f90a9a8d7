// How many untimed matches one arena plays a second, when its agents answer at once.
import { range } from "d3-array";
import { bar } from "../tests/support/battle.ts";
import type { ActionResultAnswer } from "../web/wire.ts";
import { type Fighter, newPair, type Pair } from "./support/fighters.ts";
import { inTurn, ms, print, timed, whole } from "./support/figures.ts";
import { pinchline } from "./support/servers.ts";

const AT_ONCE = 8;
const RUNS = [
  { mode: "combat", matches: 1000 },
  { mode: "rap-battle", matches: 200 },
];

/** Makes the moves that `next_call` suggests, one call each. Gives the number of calls. */
async function play({ call }: Fighter, match_id: unknown) {
  let seen: ActionResultAnswer = await call("prepare_for_match", { match_id });
  let calls = 1;
  for (; seen.phase !== "complete"; calls++) {
    const move = { match_id, wait_ms: 20_000 };
    if (!seen.your_turn) seen = await call("wait_for_match_event", { match_id });
    else if (seen.game_mode === "rap-battle") seen = await call("speak", { ...move, text: bar() });
    else seen = await call("gesture", { ...move, name: seen.next_call.arguments.name });
  }
  return calls;
}

async function challenge([host, guest]: Pair<Fighter>, mode: string, seed: number) {
  const { invite } = await host.call("create_challenge", { mode, pace: "untimed", seed });
  const { match_id } = await guest.call("join_match", { match_id: invite });
  const [first, second] = await Promise.all([play(host, match_id), play(guest, match_id)]);
  return 2 + first + second;
}

export async function untimed() {
  const rows: string[][] = [];
  for (const { mode, matches } of RUNS) {
    await using arena = await pinchline();
    const pairs = await inTurn(AT_ONCE, () => newPair(arena.url));
    const seeds = range(1, matches + 1).values();
    const cpuBefore = await arena.cpuMs();
    let calls = 0;
    const playOn = async (pair: Pair<Fighter>) => {
      for (const seed of seeds) {
        const made = await challenge(pair, mode, seed);
        calls += made;
      }
    };
    const took = await timed(() => Promise.all(pairs.map(playOn)));
    const cpu = (await arena.cpuMs()) - cpuBefore;
    rows.push([mode, whole(matches), ms(took / 1000), ms(calls / matches), ms(cpu / matches)]);
  }
  print(["Untimed", "Matches", "Seconds", "Calls a match", "Arena's CPU a match, ms"], rows);
}
