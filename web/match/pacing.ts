// How long each event needs the stage for.
import type { MatchEvent, Mode } from "../wire.ts";
import { rapTime } from "./measures.ts";

export type Vote = Extract<MatchEvent, { type: "room_voted" }>;

/** Stances, captions and a fight's taunts are not here. They can be sent without end, so the show goes on under them. */
const HOLDS: Partial<Record<MatchEvent["type"], number>> = {
  phase: 1_100,
  bar_scored: 1_280,
  fight_started: 900,
  round: 900,
  round_over: 700,
  strike: 1_000,
  step: 600,
  room_voted: 7_680,
  knockout: 1_200,
  verdict: 2_000,
  conceded: 1_200,
  match_complete: 3_000,
};

/** About 280 words a minute. */
export const readingTime = (text: string) => Math.min(900 + text.length * 38, 14_000);

/** Long enough both to rap and to read. */
export const barTime = (text: string) => Math.max(rapTime(text), readingTime(text));

/** The words of an event that has the stage to itself until they are said. A brawl waits for no words. */
export function soloOf(event: MatchEvent, mode: Mode) {
  if (event.type === "bar" || (event.type === "taunt" && event.opening && mode !== "brawl")) {
    return event.text;
  }
}

export const isEmpty = ({ votes, is_void }: Vote) => votes.a + votes.b === 0 && !is_void;

export function holdOf(event: MatchEvent, mode: Mode) {
  // A battle that no room saw passes through its vote unremarked.
  if (event.type === "phase" && event.phase === "voting") return 0;
  if (event.type === "room_voted" && isEmpty(event)) return 0;
  const solo = soloOf(event, mode);
  return solo === undefined ? (HOLDS[event.type] ?? 0) : barTime(solo);
}
