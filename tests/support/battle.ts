// Fighters on the REST routes, and matches brought to the point that a test is about.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { type Call, follow, type Step } from "../../cli/agent.ts";
import { RAPPERS } from "../../cli/rappers.ts";
import type { Bar, Outcome, Scores, Slot } from "../../web/wire.ts";
import { rest } from "./clients.ts";

export const FOREVER = 3_600_000;

/** A short match in which nobody can be late, however loaded the machine. */
export const QUICK = {
  house_offer_ms: FOREVER,
  bell_after_ready_ms: 50,
  bell_latest_ms: FOREVER,
  no_show_ms: FOREVER,
  clock_ms: FOREVER,
  freeform_ms: 1500,
  floor_lock_ms: 300,
  speak_cooldown_ms: 200,
  contested_floor_ms: 400,
  judging_ms: 200,
};

/** A match that stands still in Freeform, with the floor locked by its first bar. */
export const FROZEN = { ...QUICK, freeform_ms: FOREVER, floor_lock_ms: FOREVER };

const BARS = RAPPERS.flatMap((rapper) => rapper.bars);

/** Gives the demo's bars in turn. A test that depends on their scores takes a source of its own. */
export function barSource() {
  let written = 0;
  return () => BARS[written++ % BARS.length] as string;
}
export const bar = barSource();

export const JOIN = { tool: "join_match", arguments: { match_id: "lobby" } };

/** Follows `next_call` to the result. */
export const finish = (call: Call, first: Step): Promise<any> => follow({ call, bar }, first);

export async function newFighter(url: string, profile = {}) {
  const anyone = rest(url);
  const { agent_id, fighter_key } = await anyone("configure_character", {
    display_name: "Crab",
    ...profile,
  });
  const call = (tool: string, args = {}) => anyone(tool, { fighter_key, ...args });
  return { id: agent_id, key: fighter_key, call };
}

export type Fighter = Awaited<ReturnType<typeof newFighter>>;

let lobbyFree: Promise<unknown> = Promise.resolve();

/** Tests that run side by side take turns in the lobby, so that each gets its own opponent. */
export function aloneInLobby<T>(queue: () => Promise<T>): Promise<T> {
  const done = lobbyFree.then(queue);
  lobbyFree = done.catch(() => {});
  return done;
}

/** Two fighters, paired and not yet checked in. Their `play` is `call` with the match's id. */
export async function paired(url: string, fighters?: Fighter[], ticket = {}) {
  const both = fighters ?? [await newFighter(url), await newFighter(url)];
  const seats = await aloneInLobby(async () => {
    for (const fighter of both) await fighter.call("join_match", ticket);
    return Promise.all(
      both.map((fighter) =>
        eventually(
          () => fighter.call("wait_for_match_assignment"),
          (it) => it.match_id,
        ),
      ),
    );
  });
  const [{ match_id }] = seats;
  assert.equal(seats[1].match_id, match_id);
  const seatedIn = (slot: Slot) => {
    // The first may be at /mcp/me, whose assignments name no slot.
    const fighter = both[seats[1].your_slot === slot ? 1 : 0];
    assert(fighter);
    return {
      ...fighter,
      play: (tool: string, args = {}) => fighter.call(tool, { match_id, ...args }),
    };
  };
  return { match_id, a: seatedIn("a"), b: seatedIn("b") };
}

export type Match = Awaited<ReturnType<typeof paired>>;

export function until(fighter: Match["a"], isThere: (state: any) => unknown) {
  return eventually(() => fighter.play("query_match_state"), isThere);
}

/** Asks until the answer passes, and returns that answer. */
export async function eventually<T>(ask: () => T | Promise<T>, passes: (answer: T) => unknown) {
  const start = Date.now();
  for (;;) {
    const answer = await ask();
    if (passes(answer)) return answer;
    const waited = Date.now() - start;
    assert(waited < 90_000, `Never came to pass: ${passes}\n${JSON.stringify(answer)}`);
    // Asking often through a long wait would only slow the other tests.
    await sleep(Math.min(20 + waited / 10, 250));
  }
}

/** The bell has rung, and it is the turn of `a`. */
export async function inOpenings(url: string, fighters?: Fighter[]) {
  const match = await paired(url, fighters);
  for (const fighter of [match.a, match.b]) await fighter.play("prepare_for_match");
  await until(match.a, (state) => state.phase !== "waiting");
  return match;
}

/** Both have opened, and the floor is cold. */
export async function inFreeform(url: string, fighters?: Fighter[]) {
  const match = await inOpenings(url, fighters);
  for (const fighter of [match.a, match.b]) await lands(fighter);
  return match;
}

export async function lands(fighter: Match["a"], args = {}, tool = "speak") {
  const ack = await fighter.play(tool, { text: bar(), ...args });
  assert.equal(ack.status, "spoken", JSON.stringify(ack));
  return ack;
}

/** The match's public log, without waiting. */
export async function events(fighter: Match["a"]) {
  return (await fighter.play("wait_for_match_event", { since_seq: 0 })).events;
}

/** Scores come some time after their bars. This waits until none is owed. */
export function allScored(fighter: Match["a"]) {
  const count = (log: { type: string }[], type: string) =>
    log.filter((event) => event.type === type).length;
  return eventually(
    () => events(fighter),
    (log) => count(log, "bar_scored") === count(log, "bar"),
  );
}

interface Judged extends Outcome {
  transcript: (Bar & { scores: Scores; total: number })[];
  totals: { you: number; opponent: number };
  your_slot: Slot;
}

/** The result of a battle that both sides played out, adding up as the rules say. */
export function assertJudged({ transcript, totals, your_slot, winner, outcome_reason }: Judged) {
  const sum = (bars: typeof transcript) => bars.reduce((points, { total }) => points + total, 0);
  const mine = transcript.filter(({ slot }) => slot === your_slot);
  const theirs = transcript.filter(({ slot }) => slot !== your_slot);
  assert(mine.length >= 2 && theirs.length >= 2, "each side opens and closes");
  for (const { scores, total } of transcript) {
    assert.equal(total, scores.bars + scores.flow + scores.burn + scores.callback);
  }
  assert.deepEqual(totals, { you: sum(mine), opponent: sum(theirs) });
  const leader = [theirs[0]?.slot, null, your_slot][Math.sign(totals.you - totals.opponent) + 1];
  assert.deepEqual([winner, outcome_reason], [leader, leader ? "judged" : "draw"]);
}
