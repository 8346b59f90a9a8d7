// The running order: when each event goes on stage, so that every one can be seen and read.
import type { CornerPair, MatchEvent, Mode, Rules } from "../wire.ts";
import { evolve, type MeteredEvent, opening, type Scene } from "./scene.ts";

/** What is fixed about a match. */
export interface Bill {
  match_id: string;
  game_mode: Mode;
  paired_at_ms: number;
  rules: Rules;
  fighters: CornerPair;
}

export interface Beat {
  event: MeteredEvent;
  /** Match time, from pairing, without the arena's pauses. */
  at: number;
  /** Show time. */
  since: number;
  /** The show's length with this as its last beat. */
  until: number;
  scene: Scene;
}

/** The longest that a replay stays with nothing happening. */
const LULL_MS = 700;
const HOLDS: Partial<Record<MatchEvent["type"], number>> = {
  phase: 1_100,
  bar_scored: 1_500,
  fight_started: 900,
  round: 900,
  round_over: 700,
  strike: 1_000,
  step: 600,
  stance: 300,
  gesture: 700,
  taunt: 1_000,
  knockout: 1_200,
  verdict: 2_000,
  conceded: 1_200,
  match_complete: 3_000,
};

/** About 280 words a minute. */
export const readingTime = (text: string) => Math.min(900 + text.length * 38, 14_000);

function holdOf(event: MatchEvent) {
  // A fight goes on under a taunt's bubble, so taunting cannot hold the show up for long.
  const mustBeRead = event.type === "bar" || (event.type === "taunt" && event.opening);
  return mustBeRead ? readingTime(event.text) : (HOLDS[event.type] ?? 0);
}

export class Show {
  readonly bill: Bill;
  readonly beats: Beat[] = [];
  /** When the last beat has had its time. */
  length = 0;
  #paused = 0;

  constructor(bill: Bill) {
    this.bill = bill;
  }

  /** A finished match with its lulls cut. */
  static replay(bill: Bill, events: MeteredEvent[]) {
    const show = new Show(bill);
    for (const event of events) {
      show.#place(event, Infinity, -Infinity, (at) => {
        const last = show.beats.at(-1) ?? { at: 0, since: 0 };
        return Math.min(last.since + at - last.at, show.length + LULL_MS);
      });
    }
    return show;
  }

  /** Adds an event of a live match, no sooner than it happened, to hold the stage for at most `longest`.
   * What has begun by show time `seen` stays where it is. */
  add(event: MeteredEvent, longest: number, seen = -Infinity) {
    this.#place(event, longest, seen, (at) => at);
  }

  /** The match time of an instant on the arena's clock. */
  timeOf(unixMs: number) {
    return unixMs - this.bill.paired_at_ms - this.#paused;
  }

  /** How many beats have begun by show time `t`. */
  count(t: number) {
    return this.beats.findLastIndex((beat) => beat.since <= t) + 1;
  }

  /** The scene at show time `t`, and the match time that its clocks show. */
  at(t: number): { scene: Scene; at: number } {
    const count = this.count(t);
    const beat = this.beats[count - 1] ?? this.beats[0];
    if (!beat) return { scene: opening(this.bill.rules), at: 0 };
    const from = this.beats.find(({ at }) => at === beat.at) ?? beat;
    const to = this.beats.find(({ at }) => at > beat.at);
    const speed = to ? (to.at - from.at) / (to.since - from.since) : 1;
    return { scene: beat.scene, at: from.at + (t - from.since) * speed };
  }

  /** A score comes a moment or many after its bar. It goes straight after it, unless the show has moved on. */
  #place(event: MeteredEvent, longest: number, seen: number, due: (at: number) => number) {
    const bars = this.beats.filter((beat) => beat.event.type === "bar");
    const bar = event.type === "bar_scored" ? bars[event.bar] : undefined;
    const later = bar ? this.beats.slice(this.beats.indexOf(bar) + 1) : [];
    const isFixed = (beat: Beat) => beat.since <= seen || beat.event.type === "paused";
    if (!bar || !later.length || later.some(isFixed)) return this.#add(event, longest, due);
    this.beats.length -= later.length;
    this.length = bar.until;
    this.#add({ ...event, at_ms: bar.event.at_ms, meters: bar.event.meters }, longest, due);
    for (const beat of later) this.#add(beat.event, longest, due);
  }

  #add(event: MeteredEvent, longest: number, due: (at: number) => number) {
    if (event.type === "paused") this.#paused += event.duration_ms;
    const last = this.beats.at(-1);
    const at = Math.max(this.timeOf(event.at_ms), last?.at ?? 0);
    const since = Math.max(due(at), this.length, last?.since ?? 0);
    const { rules } = this.bill;
    const scene = evolve(last?.scene ?? opening(rules), event, at, since, rules);
    const hold = Math.min(holdOf(event), longest);
    if (hold > 0) this.length = since + hold;
    this.beats.push({ event, at, since, until: this.length, scene });
  }
}
