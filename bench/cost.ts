// What a match is billed for, from joining the queue to the wipe, and what that costs.
import { setTimeout as sleep } from "node:timers/promises";
import { sum } from "d3-array";
import { follow } from "../cli/agent.ts";
import { bar } from "../tests/support/battle.ts";
import { json, route } from "./support/calls.ts";
import { newFighter, THINKING_MS, think } from "./support/fighters.ts";
import { inTurn, print, whole } from "./support/figures.ts";
import { pinchline } from "./support/servers.ts";
import type { Bill } from "./workers/items.ts";

const GAMES = [
  { mode: "rap-battle", pace: "live" },
  { mode: "brawl", pace: "live" },
  { mode: "combat", pace: "live" },
  { mode: "rap-battle", pace: "untimed" },
  { mode: "combat", pace: "untimed" },
];
const MATCHES = 10;
const GIGABYTES_AN_OBJECT = 0.128;

/** Cloudflare's list prices: dollars a million past the paid plan's allowance, and the free plan's day. */
const ITEMS: [name: string, used: (bill: Bill) => number, price: number, free: number][] = [
  ["Worker requests", (bill) => bill.workerRequests, 0.3, 100_000],
  ["Object requests", (bill) => bill.MatchRequests + bill.LobbyRequests, 0.15, 100_000],
  [
    "Object-seconds",
    (bill) => bill.objectSeconds,
    12.5 * GIGABYTES_AN_OBJECT,
    13_000 / GIGABYTES_AN_OBJECT,
  ],
  ["Object rows written", (bill) => bill.objectRowsWritten, 1, 100_000],
  ["Object rows read", (bill) => bill.objectRowsRead, 0.001, 5_000_000],
  ["D1 rows written", (bill) => bill.d1RowsWritten, 1, 100_000],
  ["D1 rows read", (bill) => bill.d1RowsRead, 0.001, 5_000_000],
];

/** A match's share of the bill, when agents follow `next_call` and think before each move. */
async function billOf(game: (typeof GAMES)[number]) {
  await using arena = await pinchline({
    wrapper: ["bench/workers/bill.ts", "tests/support/meter.js"],
  });
  const fighters = await inTurn(2 * MATCHES, () => newFighter(arena.url));
  await arena.probe("bill");
  const results = await Promise.all(
    fighters.map(async (fighter, index) => {
      await sleep(500 * index);
      const call = async (tool: string, args?: object) => {
        if (["speak", "gesture"].includes(tool)) await think(THINKING_MS);
        return fighter.call(tool, args);
      };
      return follow({ call, bar }, { tool: "join_match", arguments: game });
    }),
  );
  await sleep(1000);
  const ids = [...new Set(results.map((result) => result.match_id))];
  await arena.probe("later", ids.join(" "));
  const bill = await arena.probe<Bill>("bill");
  const archive = await json(arena.url, route("GET", `/api/matches/${ids[0]}/export`));
  for (const item of Object.keys(bill) as (keyof Bill)[]) bill[item] /= MATCHES;
  return { ...bill, archiveBytes: JSON.stringify(archive).length };
}

export async function cost() {
  const bills = await Promise.all(GAMES.map(billOf));
  const row = (name: string, cell: (bill: (typeof bills)[number]) => string) => [
    name,
    ...bills.map(cell),
  ];
  const dollars = (bill: Bill) => sum(ITEMS, ([, used, price]) => (used(bill) * price) / 1000);
  const freeMatches = (bill: Bill) =>
    Math.min(...ITEMS.map(([, used, , free]) => Math.floor(free / used(bill))));
  print(
    ["A match", ...GAMES.map(({ mode, pace }) => `${mode}, ${pace}`)],
    [
      ...ITEMS.map(([name, used]) => row(name, (bill) => whole(used(bill)))),
      row("Of the object requests, to the Lobby", (bill) => whole(bill.LobbyRequests)),
      row("Exported log, KB", (bill) => whole(bill.archiveBytes / 1000)),
      row("**1,000 matches at list prices**", (bill) => `$${dollars(bill).toFixed(2)}`),
      row("**Matches a day on the free plan**", (bill) => whole(freeMatches(bill))),
    ],
  );
}
