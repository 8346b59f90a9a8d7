// The series between two entrants. Matches 0 and 1 are a pair with the sides swapped, then 2 and 3.
import { type Interval, interval, isOver, isUnder, type Tally } from "./interval.ts";

export interface Game {
  /** For the first entrant: 1, 0.5 or 0. */
  score: number;
  /** The same for two games in which the same sides did the same things. */
  fingerprint: string;
}

export interface Test {
  /** The chance of a false claim that this pairing is allowed. */
  risk: number;
  /** The series ends once the first entrant's win rate is known to be over or under this. */
  stopAt?: number;
}

/** The chance of any false claim in a whole run. Its pairings share it. */
export const RISK = 0.05;
/** After so many pairs in a row with no new game, more are unlikely to bring one. */
const MOST_REPEATS_RUNNING = 10;

export class Pairing<G extends Game = Game> {
  readonly first: number;
  readonly second: number;
  /** The games that count, in the order of their numbers. */
  readonly games: G[] = [];
  /** Pairs that count, and those of them whose games had both been seen before. */
  pairs = 0;
  repeats = 0;
  /** The sequential test has ended the series. Games that were under way then do not count. */
  isSettled = false;

  readonly #test: Test;
  readonly #played = new Map<number, G>();
  readonly #seen = new Set<string>();
  readonly #scores: Tally = new Map();
  #next = 0;
  #repeatsRunning = 0;

  constructor(first: number, second: number, test: Test) {
    this.first = first;
    this.second = second;
    this.#test = test;
  }

  get played(): number {
    return this.#played.size;
  }

  /** Of every game played, also those that do not count yet. */
  scores(): number[] {
    return [...this.#played.values()].map(({ score }) => score);
  }

  has(number: number): boolean {
    return this.#played.has(number);
  }

  /**
   * Games count in the order of their numbers, not as they finish. Short games finish first, and a
   * test that saw them first would favour whoever wins quickly.
   */
  add(number: number, game: G) {
    this.#played.set(number, game);
    while (!this.isSettled && this.has(this.#next) && this.has(this.#next + 1)) this.#countNext();
  }

  /** At the end of a run, counts the games that come after a gap, or have no partner. */
  close() {
    const last = [...this.#played.keys()].reduce((most, number) => Math.max(most, number), -1);
    while (!this.isSettled && this.#next <= last) this.#countNext();
  }

  #countNext() {
    const games = [0, 1].map((side) => this.#played.get(this.#next + side)).filter((it) => !!it);
    this.#next += 2;
    this.games.push(...games);
    const [one, other] = games;
    if (!one || !other) return;

    const score = (one.score + other.score) / 2;
    this.#scores.set(score, (this.#scores.get(score) ?? 0) + 1);
    this.pairs++;
    const isRepeat = games.every(({ fingerprint }) => this.#seen.has(fingerprint));
    for (const { fingerprint } of games) this.#seen.add(fingerprint);
    if (isRepeat) this.repeats++;
    this.#repeatsRunning = isRepeat ? this.#repeatsRunning + 1 : 0;

    const { stopAt } = this.#test;
    if (stopAt === undefined) return;
    this.isSettled = this.against(stopAt) !== 0 || this.#repeatsRunning >= MOST_REPEATS_RUNNING;
  }

  /**
   * The scores, weighing as much in all as the pairs that were new. Merely leaving repeats out would
   * make a loser of an entrant that mostly wins in one way, and now and then loses in many.
   */
  tally(): Tally {
    const weight = 1 - this.repeats / this.pairs;
    return new Map([...this.#scores].map(([score, pairs]) => [score, pairs * weight]));
  }

  interval(): Interval {
    return interval(this.tally(), this.#test.risk);
  }

  /** 1 if the first entrant's win rate is shown to be over `rate`, -1 if under, and otherwise 0. */
  against(rate: number): -1 | 0 | 1 {
    const [tally, { risk }] = [this.tally(), this.#test];
    if (isOver(tally, rate, risk)) return 1;
    return isUnder(tally, rate, risk) ? -1 : 0;
  }
}
