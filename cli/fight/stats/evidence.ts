// The scores of a series' pairs of games, in which a repeat adds no certainty.
import type { Tally } from "./interval.ts";

export interface Pair {
  /** From 0 to 1. */
  score: number;
  /** Both of its games have been seen before. */
  isRepeat: boolean;
}

export class Evidence {
  pairs = 0;
  repeats = 0;
  readonly #scores: Tally = new Map();

  add({ score, isRepeat }: Pair) {
    this.#scores.set(score, (this.#scores.get(score) ?? 0) + 1);
    this.pairs++;
    if (isRepeat) this.repeats++;
  }

  /**
   * All the scores, weighing as much as the pairs that were new. Merely leaving repeats out would
   * make a loser of an entrant that mostly wins in one way, and now and then loses in many.
   */
  tally(): Tally {
    const weight = 1 - this.repeats / this.pairs;
    return new Map([...this.#scores].map(([score, pairs]) => [score, pairs * weight]));
  }
}
