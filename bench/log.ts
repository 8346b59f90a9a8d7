// What a long log costs: in a read, and in waking after eviction.
import { underWay } from "./support/fighters.ts";
import { inTurn, median, ms, print, timed, whole } from "./support/figures.ts";
import { STRIKE } from "./support/sample.ts";
import { ENDLESS, PROBE, pinchline } from "./support/servers.ts";

/** A whole brawl by the default rules has at most 46 strikes. */
const STRIKES = [50, 500, 5000];

export async function log() {
  await using arena = await pinchline({ rules: ENDLESS, wrapper: PROBE });
  const matches = await inTurn(STRIKES.length, async (index) => {
    const seats = await underWay(arena.url, "brawl");
    await inTurn(STRIKES[index], (turn) => seats[turn % 2].play("gesture", STRIKE));
    return seats[0];
  });
  const read = (index: number) => timed(() => matches[index].play("query_match_state"));
  const reads = await inTurn(500, () => inTurn(matches.length, read));
  const wakings = await inTurn(20, () =>
    inTurn(matches.length, async (index) => {
      await arena.probe("evict", matches[index].match_id);
      return read(index);
    }),
  );
  print(
    ["Strikes in the log", "A read, ms", "The first read after eviction, ms"],
    STRIKES.map((strikes, index) => [
      whole(strikes),
      ...[reads, wakings].map((rounds) => ms(median(rounds, (round) => round[index]))),
    ]),
  );
}
