// Calls a second beside the peer and the floor, in interleaved rounds.
import { writeFile } from "node:fs/promises";
import { type Era, INITIALIZE, mcp, send, tool } from "./support/calls.ts";
import { type Bar, chart } from "./support/chart.ts";
import type { Seat } from "./support/fighters.ts";
import { inTurn, interleaved, median, print, spread, whole } from "./support/figures.ts";
import { saturate, type Work } from "./support/load.ts";
import { midCombat, midFight, midRap, resultsOf, STRIKE, takeSample } from "./support/sample.ts";
import { ENDLESS, pinchline, rival } from "./support/servers.ts";

const MATCHES = 8;
const WARM_UP_ROUNDS = 3;
const ROUNDS = 7;
const SECONDS = 1;

const FIGHTING = '"phase":"fighting"';
const IN_FREEFORM = '"phase":"freeform"';
const OWES_A_MOVE = '"your_turn":true';

/** The same bytes go to all three servers. */
export async function workloads(url: string) {
  const seatsIn = async (match: typeof midFight) =>
    (await inTurn(MATCHES, () => match(url))).flat();
  const brawl = await seatsIn(midFight);
  const rap = await seatsIn(midRap);
  const combat = await seatsIn(midCombat);
  const sessions = await inTurn(brawl.length, async () => {
    return (await send(url, INITIALIZE)).headers["mcp-session-id"] as string;
  });
  const calls = (seats: Seat[], era: Era, name: string, args = {}) =>
    seats.map(({ identity }, index) =>
      tool(era, name, { ...identity, ...args }, era === "legacy" ? sessions[index] : undefined),
    );
  const read = (seats: Seat[], era: Era, proof: string, args = {}) => ({
    calls: calls(seats, era, "query_match_state", args),
    proof,
  });
  const unnamed = { match_id: undefined };
  return {
    "brawl read, modern": read(brawl, "modern", FIGHTING),
    "brawl read, legacy": read(brawl, "legacy", FIGHTING),
    "rap read, modern": read(rap, "modern", IN_FREEFORM),
    "rap read, legacy": read(rap, "legacy", IN_FREEFORM),
    "combat read, modern": read(combat, "modern", OWES_A_MOVE),
    "combat read, legacy": read(combat, "legacy", OWES_A_MOVE),
    "no match_id, modern": read(brawl, "modern", FIGHTING, unnamed),
    "no match_id, legacy": read(brawl, "legacy", FIGHTING, unnamed),
    "accepted strike": {
      calls: calls(brawl, "modern", "gesture", STRIKE),
      proof: '"status":"resolved"',
    },
    "tools/list": { calls: [mcp("modern", "tools/list")], proof: '"name":"join_match"' },
    initialize: { calls: [INITIALIZE], proof: '"serverInfo"' },
  } satisfies Record<string, Work>;
}

export async function throughput({ chartTo }: { chartTo?: string }) {
  await using ours = await pinchline({ rules: ENDLESS });
  const works = Object.entries(await workloads(ours.url));
  const calls = works.flatMap(([, work]) => work.calls);
  const sample = { ...(await takeSample()), ...(await resultsOf(ours.url, calls)) };
  await using peer = await rival("peer", sample);
  await using floor = await rival("floor", sample);
  const servers = Object.entries({ Pinchline: ours, Peer: peer, Floor: floor }).map(
    ([name, server]) => ({ name, server }),
  );

  const results: { measure: string; bars: (Bar & { cpuMicros: number })[] }[] = [];
  for (const [measure, work] of works) {
    const run = (rounds: number) =>
      interleaved(rounds, servers, ({ server }) => saturate(server, work, SECONDS));
    // The first rounds let V8 compile what is hot.
    await run(WARM_UP_ROUNDS);
    const bars = (await run(ROUNDS)).map(({ name, samples }) => ({
      measure,
      server: name,
      rates: samples.map(({ perSecond }) => perSecond),
      cpuMicros: median(samples.map(({ cpuMicros }) => cpuMicros)),
    }));
    results.push({ measure, bars });
  }

  const names = servers.map(({ name }) => name);
  print(
    ["Calls a second", ...names, "Against the peer", "Of the floor"],
    results.map(({ measure, bars }) => {
      const [ours = NaN, peer = NaN, floor = NaN] = bars.map(({ rates }) => median(rates));
      const ratios = [`${(ours / peer).toFixed(1)}x`, `${whole((100 * ours) / floor)}%`];
      return [measure, ...bars.map(({ rates }) => spread(rates)), ...ratios];
    }),
  );
  print(
    ["CPU a call, µs", ...names],
    results.map(({ measure, bars }) => [measure, ...bars.map(({ cpuMicros }) => whole(cpuMicros))]),
  );
  if (chartTo) await writeFile(chartTo, chart(results.flatMap(({ bars }) => bars)));
}
