// The schedule: each entrant meets each other, and several jobs work through the matches.
import { isOwn } from "../options/entrants.ts";
import type { Options } from "../options/index.ts";
import { Pairing, RISK } from "../stats/pairing.ts";
import { playMatch, type Run } from "./match.ts";
import type { Fixture, Played } from "./played.ts";

const MOST_REPLAYS = 2;

export class Series {
  readonly pairings: Pairing<Played>[];
  /** Why each match that could not be played was given up. */
  readonly outages: string[] = [];

  readonly #options: Options;
  /** Entrants whose API stays away. The others play on without them. */
  readonly #down = new Set<number>();

  constructor(options: Options, before: Played[]) {
    const { entrants, stopsEarly, pass } = options;
    // Two house fighters cannot meet.
    const meetings = entrants.flatMap((one, first) =>
      entrants.flatMap((other, second) =>
        first < second && (isOwn(one) || isOwn(other)) ? [{ first, second }] : [],
      ),
    );
    this.#options = options;
    this.pairings = meetings.map(({ first, second }) => {
      const threshold = first === 0 ? (pass ?? 0.5) : 0.5;
      const test = { risk: RISK / meetings.length, stopAt: stopsEarly ? threshold : undefined };
      const pairing = new Pairing<Played>(first, second, test);
      for (const played of before) {
        const isHere = played.first === first && played.second === second;
        if (isHere && !played.spoilt) pairing.add(played.number, played);
      }
      return pairing;
    });
  }

  /** How many matches have been played, and the most that there will be. */
  progress(): [done: number, total: number] {
    let [done, total] = [0, 0];
    for (const { played, isSettled } of this.pairings) {
      done += played;
      total += isSettled ? played : Math.max(played, this.#options.matches);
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
    const isOpen = ({ first, second, isSettled }: Pairing) =>
      !isSettled && !this.#down.has(first) && !this.#down.has(second);
    for (let pair = 0; 2 * pair < matches && this.pairings.some(isOpen); pair++) {
      for (const pairing of this.pairings) {
        for (const number of [2 * pair, 2 * pair + 1]) {
          if (number < matches && isOpen(pairing) && !pairing.has(number))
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
        pairing.add(fixture.number, played);
        return true;
      }
      // A contest's next match is due all the same. In a queue, each try would be a rated loss.
      const isQueued = run.entrants[fixture.second]?.kind === "strangers";
      if (run.venue.isInContest || (!isQueued && replays < MOST_REPLAYS)) {
        run.warn(`${played.failure}; the match does not count`);
        continue;
      }
      this.outages.push(`${played.failure}. Its matches could not all be played.`);
      if (culprit !== undefined) this.#down.add(culprit);
      return true;
    }
  }
}
