// The running order: when each event goes on stage, so that every one can be seen and read.
import type { Billing, CornerPair, Mode, Pace, Rules, Slot } from "../wire.ts";
import { ENTRY_MS } from "./measures.ts";
import { holdOf, soloOf } from "./pacing.ts";
import { evolve, type MeteredEvent, opening, type Scene, speechAt } from "./scene.ts";

/** What is fixed about a match. */
export interface Bill {
  match_id: string;
  game_mode: Mode;
  pace: Pace;
  paired_at_ms: number;
  rules: Rules;
  billing?: Billing | null;
  fighters: CornerPair;
}

/** An untimed match has only limits on silence, which are no part of the show. */
export const hasClocks = ({ pace }: Bill) => pace !== "untimed";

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
/** Someone who is playing against a clock must see each move almost as it happens. */
export const PLAYING_HOLD_MS = 600;
/** A live bar waits at least this long, for its first line to be made into speech. */
const VOICE_LEAD_MS = 250;
/** How fast the clocks run while they make up for a show that was behind. */
const CLOCK_CATCH_UP = 8;

/** The earliest show time for an event, given its match time. */
type Due = (at: number) => number;

export class Show {
  readonly bill: Bill;
  /** The viewer's own corner, if they are playing. */
  readonly seat?: Slot;
  readonly beats: Beat[] = [];
  /** When the last beat has had its time. */
  length = 0;
  #paused = 0;

  constructor(bill: Bill, seat?: Slot) {
    this.bill = bill;
    this.seat = seat;
  }

  /** A finished match with its lulls cut. */
  static replay(bill: Bill, events: MeteredEvent[]) {
    const show = new Show(bill);
    for (const event of events) {
      show.#place(event, -Infinity, (at) => {
        const last = show.beats.at(-1) ?? { at: 0, since: 0 };
        const busy = show.beats.findLast(({ since, until }) => until > since);
        const idleFrom = Math.max(busy?.until ?? 0, show.#tauntsEnd());
        return Math.min(at, last.since + at - last.at, idleFrom + LULL_MS);
      });
    }
    return show;
  }

  /** A live match with every event so far on stage already. Its show time is the time since pairing. */
  static caughtUp(bill: Bill, events: MeteredEvent[], seat?: Slot) {
    const show = new Show(bill, seat);
    for (const event of events) {
      const since = Math.max(event.at_ms - bill.paired_at_ms, show.length);
      show.#append(event, show.#clock(event), since, 0);
    }
    return show;
  }

  /** Adds an event of a live match, which was heard at show time `now`. */
  add(event: MeteredEvent, now: number) {
    const lead = soloOf(event, this.bill.game_mode) && !this.seat ? VOICE_LEAD_MS : 0;
    this.#place(event, now, () => now + lead);
  }

  /** How many beats have begun by show time `t`. */
  count(t: number) {
    return this.beats.findLastIndex((beat) => beat.since <= t) + 1;
  }

  /** How long the next thing to watch has been waiting, at show time `t` of a live match. */
  lag(t: number) {
    const next = this.beats.slice(this.count(t)).find(({ since, until }) => until > since);
    return next ? t - (next.event.at_ms - this.bill.paired_at_ms) : 0;
  }

  /** The scene at show time `t`, and the match time that its clocks show. */
  at(t: number): { scene: Scene; at: number } {
    const beat = this.beats[this.count(t) - 1] ?? this.beats[0];
    if (!beat) return { scene: opening(this.bill.rules), at: 0 };
    const scene = { ...beat.scene, speech: speechAt(beat.scene, t) };
    const from = this.beats.find(({ at }) => at === beat.at) ?? beat;
    const to = this.beats.find(({ at }) => at > beat.at);
    const [elapsed, toPresent] = [t - from.since, t - this.#paused - from.at];
    const run = to
      ? (elapsed * (to.at - from.at)) / (to.since - from.since)
      : Math.min(elapsed * CLOCK_CATCH_UP, toPresent);
    return { scene, at: from.at + Math.max(0, run) };
  }

  /** A score comes a moment or many after its bar. It goes straight after it, unless the show has moved on by `seen`. */
  #place(event: MeteredEvent, seen: number, due: Due) {
    if (event.type !== "bar_scored") return this.#schedule(event, due);
    const bar = this.beats.filter((beat) => beat.event.type === "bar")[event.bar];
    const later = bar ? this.beats.slice(this.beats.indexOf(bar) + 1) : [];
    const isFixed = (beat: Beat) =>
      (beat.since <= seen && beat.until > beat.since) || beat.event.type === "paused";
    if (!bar || later.some(isFixed)) return this.#schedule(event, due);
    const kept = later.findLast(({ since }) => since <= seen) ?? bar;
    const moved = this.beats.splice(this.beats.indexOf(kept) + 1);
    this.length = kept.until;
    this.#schedule({ ...event, at_ms: kept.event.at_ms, meters: kept.event.meters }, due);
    for (const beat of moved) this.#schedule(beat.event, due);
  }

  #schedule(event: MeteredEvent, due: Due) {
    const mode = this.bill.game_mode;
    const isHurried = this.seat !== undefined && hasClocks(this.bill);
    const hold = Math.min(holdOf(event, mode), isHurried ? PLAYING_HOLD_MS : Infinity);
    const at = this.#clock(event);
    let since = Math.max(due(at), this.length);
    // Play in turns can wait for taunts to be read.
    if (hold && !isHurried && mode !== "brawl") since = Math.max(since, this.#tauntsEnd());
    // Neither the result nor a player's own bar takes away words that are still being read.
    if (event.type === "match_complete" || (event.type === "bar" && event.slot === this.seat)) {
      const speech = speechAt(this.#scene(), since);
      if (speech && speech.slot !== this.seat) since = Math.max(since, speech.until);
    }
    if (!isHurried && soloOf(event, mode)) since = Math.ceil(since / ENTRY_MS) * ENTRY_MS;
    this.#append(event, at, since, hold);
  }

  #append(event: MeteredEvent, at: number, since: number, hold: number) {
    const before = this.#scene();
    const scene = evolve(before, event, at, since, this.bill);
    // A player has the last bar to answer, so it stays up until the next.
    if (this.seat && event.type !== "bar" && !scene.outcome) scene.speech = before.speech;
    this.length = since + hold;
    this.beats.push({ event, at, since, until: this.length, scene });
  }

  /** The match time of the next event. A pause is counted here, so ask once. */
  #clock(event: MeteredEvent) {
    if (event.type === "paused") this.#paused += event.duration_ms;
    const at = event.at_ms - this.bill.paired_at_ms - this.#paused;
    return Math.max(at, this.beats.at(-1)?.at ?? 0);
  }

  #scene() {
    return this.beats.at(-1)?.scene ?? opening(this.bill.rules);
  }

  #tauntsEnd() {
    return this.#scene().taunts.at(-1)?.until ?? 0;
  }
}
