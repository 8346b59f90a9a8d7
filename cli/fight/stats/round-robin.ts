// Who has been shown to be better than whom. In a round, each pairing plays one pair of games.
import { Evidence, type Pair } from "./evidence.ts";
import { compare, merged, RISK, type Side } from "./interval.ts";
import { type Game, Pairing } from "./pairing.ts";

export interface Stopping {
  /** A pairing ends as soon as it is decided. */
  stopsEarly: boolean;
  /** Those of entrant 0 are then decided by whether its win rate is over or under this. */
  pass?: number;
}

/** Two entrants, whether or not they meet. */
interface Comparison {
  first: number;
  second: number;
  /** By the opponent that both met. Their own games are under `second`. */
  evidence: Map<number, Evidence>;
  /** What had been shown when their pairing was stopped for it. */
  settledAs?: Side;
}

/** After so many pairs in a row with no new game, more are unlikely to bring one. */
const MOST_REPEATS_RUNNING = 10;

export class RoundRobin<G extends Game = Game> {
  readonly size: number;
  readonly pairings: Pairing<G>[];

  readonly #stopping: Stopping;
  readonly #comparisons = new Map<string, Comparison>();
  #round = 0;

  constructor(size: number, stopping: Stopping, canMeet = (_: number, __: number) => true) {
    this.size = size;
    this.#stopping = stopping;
    for (let first = 0; first < size; first++)
      for (let second = first + 1; second < size; second++)
        this.#comparisons.set(`${first} ${second}`, { first, second, evidence: new Map() });
    this.pairings = [...this.#comparisons.values()]
      .filter(({ first, second }) => canMeet(first, second))
      .map(({ first, second }) => new Pairing(first, second));
  }

  /**
   * Games count a round at a time, not as they finish. Short games finish first, and a test that
   * saw them first would favour whoever wins quickly.
   */
  add(pairing: Pairing<G>, number: number, game: G) {
    pairing.played.set(number, game);
    const isOpen = ({ state }: Pairing) => state === "open";
    while (
      this.pairings.some(isOpen) &&
      this.pairings.every((it) => !isOpen(it) || it.hasPair(this.#round))
    )
      this.#countRound();
  }

  /** At the end of a run, counts the games of rounds that are not whole. */
  close() {
    const numbers = this.pairings.flatMap(({ played }) => [...played.keys()]);
    const last = numbers.reduce((most, number) => Math.max(most, number), -1);
    while (2 * this.#round <= last) this.#countRound();
  }

  /** 1 if `one` is shown to be better, -1 if `other` is, and 0 if they cannot be told apart. */
  verdict(one: number, other: number): Side {
    if (one > other) return (0 - this.verdict(other, one)) as Side;
    const comparison = this.#comparisons.get(`${one} ${other}`);
    if (!comparison) return 0;
    const tallies = [...comparison.evidence.values()].map((evidence) => evidence.tally());
    // The comparisons share the risk, so that it is that of any false claim in the whole run.
    return comparison.settledAs ?? compare(merged(tallies), 0.5, RISK / this.#comparisons.size);
  }

  #countRound() {
    const pairs = Array.from({ length: this.size }, () => new Map<number, Pair>());
    for (const pairing of this.pairings) {
      const pair = pairing.state !== "settled" && pairing.count(this.#round);
      if (!pair) continue;
      pairs[pairing.first]?.set(pairing.second, pair);
      pairs[pairing.second]?.set(pairing.first, { ...pair, score: 1 - pair.score });
    }
    this.#round++;
    for (const { first, second, evidence } of this.#comparisons.values()) {
      for (const [opponent, own] of pairs[first] ?? []) {
        const pair = opponent === second ? own : matched(own, pairs[second]?.get(opponent));
        if (!pair) continue;
        if (!evidence.has(opponent)) evidence.set(opponent, new Evidence());
        evidence.get(opponent)?.add(pair);
      }
    }
    if (this.#stopping.stopsEarly) for (const pairing of this.pairings) this.#test(pairing);
  }

  #test(pairing: Pairing) {
    const { first, second, state, evidence, repeatsRunning } = pairing;
    if (state !== "open") return;
    const { pass } = this.#stopping;
    const verdict = this.verdict(first, second);
    const side = first === 0 && pass ? compare(evidence.tally(), pass, RISK) : verdict;
    if (side === 0 && repeatsRunning < MOST_REPEATS_RUNNING) return;
    pairing.state = "settled";
    const comparison = this.#comparisons.get(`${first} ${second}`);
    if (comparison && verdict !== 0) comparison.settledAs = verdict;
  }
}

/** Two entrants' pairs against the same opponent, as one score: over a half if the first did better. */
function matched(own: Pair, theirs?: Pair): Pair | undefined {
  if (!theirs) return undefined;
  return { score: (own.score + 1 - theirs.score) / 2, isRepeat: own.isRepeat || theirs.isRepeat };
}
