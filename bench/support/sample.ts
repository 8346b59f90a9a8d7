// What the peer and the floor must match, taken from a real Pinchline: its tools, results and rows.
import type { Json } from "miniflare";
import { bar, eventually } from "../../tests/support/battle.ts";
import { type Call, INITIALIZE, json, mcp } from "./calls.ts";
import { type Pair, type Seat, underWay } from "./fighters.ts";
import { inTurn } from "./figures.ts";
import { ENDLESS, PROBE, pinchline } from "./servers.ts";

export const STRIKE = { name: "jab" };

export const tradeStrikes = ([a, b]: Pair<Seat>, strikes: number) =>
  inTurn(strikes, (turn) => (turn % 2 ? b : a).play("gesture", STRIKE));

/** A brawl some way in, so that its results have the size that they keep. */
export async function midFight(url: string) {
  const seats = await underWay(url, "brawl");
  await tradeStrikes(seats, 24);
  return seats;
}

/** Both have opened, and Freeform stands still. */
export async function midRap(url: string) {
  const seats = await underWay(url, "rap-battle");
  const opens = async (seat: Seat) => {
    await eventually(
      () => seat.play("query_match_state"),
      (state) => state.may_speak,
    );
    await seat.play("speak", { text: bar() });
  };
  await Promise.all(seats.map(opens));
  return seats;
}

/** Both owe a move, so that each read comes with a suggested one. */
export async function midCombat(url: string) {
  const seats = await underWay(url, "combat");
  await tradeStrikes(seats, 6);
  return seats;
}

export async function takeSample() {
  await using arena = await pinchline({ rules: ENDLESS, wrapper: PROBE });
  const [seat] = await midFight(arena.url);
  return {
    tools: (await json(arena.url, mcp("legacy", "tools/list"))).result.tools,
    initialize: (await json(arena.url, INITIALIZE)).result,
    row: await arena.probe("lastRow", seat.match_id),
  };
}

/** What each match answers to each tool that these calls ask of it, and each key's match. */
export async function resultsOf(url: string, calls: Call[]) {
  const results: Record<string, Record<string, Json>> = {};
  const matchOfKey: Record<string, string> = {};
  for (const call of calls) {
    const { name, arguments: args } = JSON.parse(call.body ?? "").params;
    if (!name) continue;
    const { structuredContent } = (await json(url, call)).result;
    const { match_id } = structuredContent;
    results[match_id] = { ...results[match_id], [name]: structuredContent };
    matchOfKey[args.fighter_key] = match_id;
  }
  return { results, matchOfKey };
}
