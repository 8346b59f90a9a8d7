// The schedule: each entrant meets each other, and several jobs work through the matches.
import { isOwn } from "../options/entrants.ts";
import type { Options } from "../options/index.ts";
import type { Pairing } from "../stats/pairing.ts";
import { RoundRobin } from "../stats/round-robin.ts";
import { playMatch, type Run } from "./match.ts";
import type { Fixture, Played } from "./played.ts";

const MOST_REPLAYS = 2;

export class Series {
  readonly results: RoundRobin<Played>;
  /** Why each match that could not be played was given up. */
  readonly outages: string[] = [];

  readonly #options: Options;

  constructor(options: Options, before: Played[]) {
    const own = options.entrants.map(isOwn);
    this.#options = options;
    // Two house fighters cannot meet.
    this.results = new RoundRobin(own.length, options, (one, other) => !!(own[one] || own[other]));
    for (const played of before) {
      const pairing = this.results.pairings.find(
        ({ first, second }) => first === played.first && second === played.second,
      );
      if (pairing && !played.spoilt) this.results.add(pairing, played.number, played);
    }
  }

  /** How many matches have been played, and the most that there will be. */
  progress(): [done: number, total: number] {
    let [done, total] = [0, 0];
    for (const { played, state } of this.results.pairings) {
      done += played.size;
      total += state === "open" ? Math.max(played.size, this.#options.matches) : played.size;
    }
    return [done, total];
  }

  /** `stop` is told of the first error, and must then abort the run's signal. */
  async play(run: Run, stop: (error: Error) => void) {
    const fixtures = this.#fixtures();
    const work = async (job: number) => {
      for (const [pairing, fixture] of fixtures) {
        run.signal.throwIfAborted();
        if (!(await this.#playFixture(run, pairing, fixture, job))) return;
      }
    };
    await Promise.all(
      Array.from({ length: this.#options.jobs }, (_, job) => work(job).catch(stop)),
    );
  }

  /** Every pairing plays a pair before any plays its next, so a run that is cut short is still fair. */
  *#fixtures(): Generator<[Pairing<Played>, Fixture]> {
    const { matches } = this.#options;
    const { pairings } = this.results;
    const isOpen = ({ state }: Pairing) => state === "open";
    for (let round = 0; 2 * round < matches && pairings.some(isOpen); round++) {
      for (const pairing of pairings) {
        for (const number of [2 * round, 2 * round + 1]) {
          if (number < matches && isOpen(pairing) && !pairing.played.has(number))
            yield [pairing, { first: pairing.first, second: pairing.second, number }];
        }
      }
    }
  }

  /** Gives false if the arena has no more matches to give. */
  async #playFixture(run: Run, pairing: Pairing<Played>, fixture: Fixture, job: number) {
    for (let replays = 0; ; replays++) {
      const attempt = await playMatch(run, fixture, job);
      if (!attempt) return false;
      const { played, culprit } = attempt;
      run.store.keepMatch(played);
      if (!played.spoilt) {
        if (played.failure) run.warn(`${played.failure}; it loses the match`);
        this.results.add(pairing, fixture.number, played);
        return true;
      }
      // A contest's next match is due all the same. In a queue, each try would be a rated loss.
      const isQueued = run.entrants[fixture.second]?.kind === "strangers";
      if (run.venue.isInContest || (!isQueued && replays < MOST_REPLAYS)) {
        run.warn(`${played.failure}; the match does not count`);
        continue;
      }
      this.outages.push(`${played.failure}. Its matches could not all be played.`);
      // The others play on without an entrant whose API stays away.
      for (const it of this.results.pairings) {
        const isAffected = it === pairing || it.first === culprit || it.second === culprit;
        if (isAffected && it.state === "open") it.state = "abandoned";
      }
      return true;
    }
  }
}
