// What the peer and the floor must match, taken from a real Pinchline: its tools, results and rows.
import assert from "node:assert/strict";
import { INITIALIZE, json, mcp } from "./calls.ts";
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

export async function takeSample() {
  await using arena = await pinchline({ rules: ENDLESS, wrapper: PROBE });
  const [seat] = await midFight(arena.url);
  const gesture = await seat.play("gesture", STRIKE);
  assert.equal(gesture.status, "resolved");
  return {
    tools: (await json(arena.url, mcp("legacy", "tools/list"))).result.tools,
    initialize: (await json(arena.url, INITIALIZE)).result,
    results: { gesture, query_match_state: await seat.play("query_match_state") },
    row: await arena.probe("lastRow", seat.match_id),
  };
}
