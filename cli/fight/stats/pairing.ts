// The series between two entrants. Matches 0 and 1 are a pair with the sides swapped, then 2 and 3.
import { Evidence, type Pair } from "./evidence.ts";

export interface Game {
  /** For the first entrant: 1, 0.5 or 0. */
  score: number;
  /** The same for two games in which the same sides did the same things. */
  fingerprint: string;
}

export class Pairing<G extends Game = Game> {
  readonly first: number;
  readonly second: number;
  /** By number, also those that do not count yet. */
  readonly played = new Map<number, G>();
  /** The games that count, in order. */
  readonly games: G[] = [];
  readonly evidence = new Evidence();
  /** Games that are under way when it is settled do not count. An abandoned one is not waited for. */
  state: "open" | "settled" | "abandoned" = "open";
  repeatsRunning = 0;

  readonly #seen = new Set<string>();

  constructor(first: number, second: number) {
    this.first = first;
    this.second = second;
  }

  hasPair(round: number): boolean {
    return this.played.has(2 * round) && this.played.has(2 * round + 1);
  }

  /** A game with no partner is in the record, and is no evidence, as its side may have helped it. */
  count(round: number): Pair | undefined {
    const games = [0, 1].flatMap((side) => this.played.get(2 * round + side) ?? []);
    this.games.push(...games);
    const [one, other] = games;
    if (!one || !other) return undefined;
    const isRepeat = games.every(({ fingerprint }) => this.#seen.has(fingerprint));
    for (const { fingerprint } of games) this.#seen.add(fingerprint);
    this.repeatsRunning = isRepeat ? this.repeatsRunning + 1 : 0;
    const pair = { score: (one.score + other.score) / 2, isRepeat };
    this.evidence.add(pair);
    return pair;
  }
}
