// Plays one match of the schedule, and works out whether it counts.
import type { Slot } from "../../../web/wire.ts";
import type { Report } from "../../report.ts";
import { Fault, Outage } from "../failures.ts";
import { type Entrant, isOwn } from "../options/entrants.ts";
import type { Assignment, Player, Seat } from "../players/seat.ts";
import { exportOf } from "./calls.ts";
import { type Fixture, fingerprint, isGivenUp, type Played, scoreOf } from "./played.ts";
import type { Store } from "./store.ts";
import { seedFor, type Venue } from "./venue.ts";

export interface Run {
  entrants: Entrant[];
  /** By entrant. The house and strangers have none. */
  players: (Player | undefined)[];
  venue: Venue;
  store: Store;
  /** Ends the run. */
  signal: AbortSignal;
  started(watchUrl: string): void;
  warn(message: string): void;
}

/** One of our fighters in the match. */
interface Side {
  index: number;
  name: string;
  key: string;
  player: Player;
  /** Its API failed at least once, which took some of its time. */
  wasHeldUp?: boolean;
  failure?: Fault | Outage;
}

export interface Attempt {
  played: Played;
  /** The entrant whose API spoilt the match. */
  culprit?: number;
}

export async function playMatch(
  run: Run,
  fixture: Fixture,
  job: number,
): Promise<Attempt | undefined> {
  const { entrants, venue, store, signal } = run;
  const sides: Side[] = [];
  for (const index of [fixture.first, fixture.second]) {
    const [entrant, player] = [entrants[index], run.players[index]];
    if (entrant && isOwn(entrant) && player)
      sides.push({ index, name: entrant.name, key: await venue.keyOf(entrant, job), player });
  }
  const [own, other] = sides as [Side, Side?];
  const isFirst = own.index === fixture.first;
  const opponent = isFirst ? fixture.second : fixture.first;
  // Both matches of a pair have one seed, and so has that pair of every other entrant's.
  const seed = seedFor(store.seed, Math.floor(fixture.number / 2));
  const assignment = await venue.pair({
    keys: [own.key, other?.key],
    opponent: entrants[opponent] as Entrant,
    slot: isFirst === (fixture.number % 2 === 0) ? "a" : "b",
    seed,
  });
  if (!assignment) return undefined;
  const { match_id } = assignment;
  run.started(`${venue.url}/m/${match_id}`);
  await playOut(run, assignment, sides, fixture);

  const result = await venue.call<Report>(
    "query_last_match_result",
    { fighter_key: own.key, match_id },
    signal,
  );
  if (!result.ok) throw new Error(`Match ${match_id} has no result. ${result.hint}`);
  if (store.folder) store.keepExport(match_id, await exportOf(venue.url, match_id, signal));

  const theirs = other?.name ?? result.opponent.display_name;
  const names: Record<Slot, string> =
    result.your_slot === "a" ? { a: own.name, b: theirs } : { a: theirs, b: own.name };
  const score = scoreOf(result);
  const loser = score === 0.5 ? undefined : score === 0 ? own : other;
  const { failure, isSpoilt } = ending(result, loser);
  const played: Played = {
    ...fixture,
    score: isFirst ? score : 1 - score,
    fingerprint: fingerprint(result, names),
    pace: assignment.pace,
    names,
    failure,
    spoilt: isSpoilt || undefined,
    result,
  };
  return { played, culprit: isSpoilt ? loser?.index : undefined };
}

async function playOut(run: Run, assignment: Assignment, sides: Side[], fixture: Fixture) {
  const { venue, store } = run;
  const { match_id, game_mode, pace } = assignment;
  const over = new AbortController();
  const signal = AbortSignal.any([run.signal, over.signal]);

  const play = async (side: Side) => {
    const { index, name, key: fighter_key } = side;
    const seat: Seat = {
      ...{ match_id, game_mode, pace, fighter_key, signal },
      url: venue.url,
      arena: venue.call,
      seed: seedFor(store.seed, fixture.first, fixture.second, fixture.number, index),
      record(exchange) {
        if (exchange.error) side.wasHeldUp = true;
        store.keepCall({ entrant: index, name, match_id, ...exchange });
      },
      recordOutput: (output) => store.keepOutput({ entrant: index, name, match_id, output }),
      warn: (message) => run.warn(`${name}: ${message}`),
    };
    try {
      await side.player(seat);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Fault || error instanceof Outage)) throw error;
      side.failure = error;
      await venue.call("concede_match", { fighter_key, match_id }, run.signal);
    } finally {
      // The match is over, so the other side need not wait for its model.
      over.abort();
    }
  };
  const errors = (await Promise.allSettled(sides.map(play))).filter(
    (it) => it.status === "rejected",
  );
  if (errors[0]) throw errors[0].reason;
  run.signal.throwIfAborted();
  // A program that follows `next_call` past the result is in a queue, or another match, by now.
  for (const { index, key } of sides)
    if (run.entrants[index]?.kind === "agent" && !venue.isInContest)
      await venue.withdraw(key, run.signal);
}

function ending(result: Report, loser?: Side): { failure?: string; isSpoilt: boolean } {
  const { outcome_reason } = result;
  if (outcome_reason === "no_contest")
    return { failure: "the arena declared no contest", isSpoilt: true };
  if (loser?.failure && isGivenUp(result)) {
    const { name, failure } = loser;
    return { failure: `${name}: ${failure.message}`, isSpoilt: failure instanceof Outage };
  }
  if (loser?.wasHeldUp && outcome_reason === "no_show_forfeit")
    return { failure: `${loser.name}: its time ran out while its API failed`, isSpoilt: true };
  return { isSpoilt: false };
}
