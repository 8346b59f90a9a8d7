// A match that has been played, as a run keeps it.
import { createHash } from "node:crypto";
import type { Pace, Slot } from "../../../web/wire.ts";
import type { Report } from "../../report.ts";
import type { Game } from "../stats/pairing.ts";

/** A place in the schedule: two entrants, by their indexes, and which of their matches it is. */
export interface Fixture {
  first: number;
  second: number;
  number: number;
}

export interface Played extends Fixture, Game {
  pace: Pace;
  names: Record<Slot, string>;
  /** Why an entrant could not play on. */
  failure?: string;
  /** It was not an entrant's own doing, so the match does not count. */
  spoilt?: true;
  /** As the arena gave it to the first entrant, or to the second if the first is the house. */
  result: Report;
}

export function scoreOf({ winner, your_slot }: Report): number {
  if (!winner) return 0.5;
  return winner === your_slot ? 1 : 0;
}

export function isGivenUp({ outcome_reason }: Report): boolean {
  return outcome_reason === "concede" || outcome_reason === "no_show_forfeit";
}

/** Leaves out ids and times. A match that was given up is not the game repeating itself, so it is always new. */
export function fingerprint(result: Report, names: Played["names"]): string {
  const { match_id, transcript, rounds, strikes } = result;
  const play = [
    names,
    transcript.map(({ slot, text, uses_move }) => [slot, text, uses_move]),
    rounds,
    strikes?.map(({ at_ms, ...strike }) => strike),
    isGivenUp(result) && match_id,
  ];
  return createHash("sha256").update(JSON.stringify(play)).digest("base64url").slice(0, 16);
}
