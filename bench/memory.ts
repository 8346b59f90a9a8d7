// Whether memory levels off as one process plays match after match.
import { QUICK } from "../tests/support/battle.ts";
import { challenge, type Fighter, newPair, newWakes, type Pair, rap } from "./support/fighters.ts";
import { inTurn, megabytes, print, whole } from "./support/figures.ts";
import { memoryOf } from "./support/inspector.ts";
import { PROBE, pinchline } from "./support/servers.ts";

const STAGES = 8;
const PAIRS = 10;
const EACH_PAIR_A_STAGE = 10;

export async function memory() {
  const rules = { ...QUICK, bell_after_ready_ms: 0, freeform_ms: 0, judging_ms: 0 };
  await using arena = await pinchline({ rules, wrapper: PROBE, inspect: true });
  const pairs = await inTurn(PAIRS, () => newPair(arena.url));
  const play = async (pair: Pair<Fighter>) => {
    const seats = await challenge(pair, { mode: "rap-battle" });
    await Promise.all(seats.map((seat) => rap(seat, 0, newWakes())));
  };
  const stages = await inTurn(STAGES, async () => {
    await Promise.all(pairs.map((pair) => inTurn(EACH_PAIR_A_STAGE, () => play(pair))));
    return memoryOf(arena, { collect: true });
  });
  print(
    ["Matches played", ...stages.map((_, stage) => whole((stage + 1) * PAIRS * EACH_PAIR_A_STAGE))],
    [
      ["Wasm memory, MB", ...stages.map(({ wasm }) => megabytes(wasm))],
      ["JavaScript heap after collection, MB", ...stages.map(({ heap }) => megabytes(heap))],
    ],
  );
}
