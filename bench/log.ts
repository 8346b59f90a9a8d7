// What a long log costs: in a read, and in waking after eviction.
import { type Seat, underWay } from "./support/fighters.ts";
import { eachInTurn, interleaved, median, ms, print, timed, whole } from "./support/figures.ts";
import { tradeStrikes } from "./support/sample.ts";
import { ENDLESS, PROBE, pinchline } from "./support/servers.ts";

/** A whole brawl by the default rules has at most 46 strikes. */
const STRIKES = [50, 500, 5000];

export async function log() {
  await using arena = await pinchline({ rules: ENDLESS, wrapper: PROBE });
  const matches = await eachInTurn(STRIKES, async (strikes) => {
    const seats = await underWay(arena.url, "brawl");
    await tradeStrikes(seats, strikes);
    return { strikes, seat: seats[0] };
  });
  const read = (seat: Seat) => timed(() => seat.play("query_match_state"));
  const warm = await interleaved(500, matches, ({ seat }) => read(seat));
  const reads = warm.map(({ samples, ...match }) => ({ ...match, readMs: median(samples) }));
  const wakings = await interleaved(20, reads, async ({ seat }) => {
    await arena.probe("evict", seat.match_id);
    return read(seat);
  });
  print(
    ["Strikes in the log", "A read, ms", "The first read after eviction, ms"],
    wakings.map(({ strikes, readMs, samples }) => [
      whole(strikes),
      ms(readMs),
      ms(median(samples)),
    ]),
  );
}
