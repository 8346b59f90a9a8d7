// Fighters over MCP, and the matches that the benchmarks need.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { bar, eventually } from "../../tests/support/battle.ts";
import { callTool, type Tool } from "./calls.ts";

/** How long a quick model takes over a move. */
export const THINKING_MS = 3000;

/** Pauses for about this long: from half of it to one and a half times. */
export const think = (ms: number) => sleep(ms * (0.5 + Math.random()));

export async function newFighter(url: string) {
  const made = await callTool(url, "configure_character", { display_name: "Benchmark Crab" });
  const { agent_id, fighter_key } = made;
  const call: Tool = (tool, args) => callTool(url, tool, { fighter_key, ...args });
  return { url, agent_id, fighter_key, call };
}

export type Fighter = Awaited<ReturnType<typeof newFighter>>;

export type Pair<T> = [T, T];

export const newPair = async (url: string): Promise<Pair<Fighter>> => [
  await newFighter(url),
  await newFighter(url),
];

/** Joins, waits to be paired and checks in. The seat's `play` is `call` with the match's id. */
export async function seated(fighter: Fighter, join?: object) {
  let { match_id } = join ? await fighter.call("join_match", join) : { match_id: null };
  while (!match_id) ({ match_id } = await fighter.call("wait_for_match_assignment"));
  const play: Tool = (tool, args) => fighter.call(tool, { match_id, ...args });
  await play("query_match_state");
  return { ...fighter, match_id, play, identity: { fighter_key: fighter.fighter_key, match_id } };
}

export type Seat = Awaited<ReturnType<typeof seated>>;

/** By challenge, so that they meet each other whoever else is queued, and no rating moves. */
export async function challenge([host, guest]: Pair<Fighter>, terms: object) {
  const { invite } = await host.call("create_challenge", terms);
  return Promise.all([seated(host), seated(guest, { match_id: invite })]);
}

/** Two new fighters, past the bell. */
export async function underWay(url: string, mode: string) {
  const seats = await challenge(await newPair(url), { mode });
  for (const seat of seats) await seat.play("expression", { name: "Ready" });
  await eventually(
    () => seats[0].play("query_match_state"),
    (state) => state.phase !== "waiting",
  );
  return seats;
}

/** What woke parked waits, and how many milliseconds after the event each was back. */
export type Wakes = Record<"bar" | "floor_free", number[]>;
export const newWakes = (): Wakes => ({ bar: [], floor_free: [] });

/** Raps to the end, or until `signal`, parking a wait whenever it may not speak. Gives the last state. */
export async function rap(seat: Seat, thinkingMs: number, wakes: Wakes, signal?: AbortSignal) {
  let state = await seat.play("prepare_for_match");
  while (state.phase !== "complete" && !signal?.aborted) {
    if (state.may_speak) {
      await think(thinkingMs);
      await seat.play("speak", { text: bar(), if_available: true });
    }
    state = await seat.play("wait_for_match_event", { since_seq: state.next_seq });
    const back = performance.timeOrigin + performance.now();
    const { events = [] } = state;
    assert(!events.some(({ type }) => type === "paused"), "A deadline was missed.");
    const cause = events.findLast((event) => event.type === "bar" || event.type === "floor_free");
    const isOwn = cause?.type === "bar" && cause.slot === state.your_slot;
    if (cause && state.parked && !state.timed_out && !isOwn)
      wakes[cause.type].push(back - cause.at_ms);
  }
  return state;
}
