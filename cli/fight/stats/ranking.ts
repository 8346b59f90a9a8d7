// Bradley-Terry ratings on the Elo scale, where 200 points more means winning 76% of the time.
import { bisect, interval, merged, points, reversed, size, sum, type Tally } from "./interval.ts";
import type { RoundRobin } from "./round-robin.ts";

export interface Rating {
  /** The entrants' mean is 0. */
  rating: number;
  /** Infinite where nothing bounds it, as above an entrant that has won every game. */
  low: number;
  high: number;
}

/** What one entrant scored against another. */
interface Meeting {
  opponent: number;
  tally: Tally;
}

/** Each pairing is given this much of a drawn pair, so that a sweep has a finite estimate. */
const PRIOR_PAIRS = 0.5;
const WIDEST = 10_000;
const PRECISION = 0.01;
const MOST_SWEEPS = 2000;

export function ratings({ size: entrants, pairings }: RoundRobin): Rating[] {
  const meetings: Meeting[][] = Array.from({ length: entrants }, () => []);
  for (const pairing of pairings) {
    const tally = pairing.evidence.tally();
    meetings[pairing.first]?.push({ opponent: pairing.second, tally });
    meetings[pairing.second]?.push({ opponent: pairing.first, tally: reversed(tally) });
  }
  const fitted = fit(meetings);
  return fitted.map((rating, entrant) => {
    const own = meetings[entrant] ?? [];
    // The interval of its win rate against the field, as ratings. Raising one rating raises the mean too.
    const [low, high] = interval(merged(own.map(({ tally }) => tally))).map((rate) => {
      if (rate === 0 || rate === 1) return rate === 0 ? -Infinity : Infinity;
      return rating + (performance(own, rate, fitted) - rating) * (1 - 1 / entrants);
    });
    return { rating, low: Math.min(low ?? 0, rating), high: Math.max(high ?? 0, rating) };
  });
}

/** The most likely ratings: those at which each entrant is expected to score what it did. */
function fit(meetings: Meeting[][]): number[] {
  const prior: Tally = new Map([[0.5, PRIOR_PAIRS]]);
  const padded = meetings.map((own) => {
    const met = own.map(({ opponent, tally }) => ({ opponent, tally: merged([tally, prior]) }));
    const all = merged(met.map(({ tally }) => tally));
    return { met, rate: points(all) / size(all) };
  });
  const fitted = meetings.map(() => 0);
  for (let sweep = 0, moved = Infinity; sweep < MOST_SWEEPS && moved > PRECISION; sweep++) {
    moved = 0;
    for (const [entrant, { met, rate }] of padded.entries()) {
      const rating = performance(met, rate, fitted);
      moved = Math.max(moved, Math.abs(rating - (fitted[entrant] ?? 0)));
      fitted[entrant] = rating;
    }
  }
  const mean = sum(fitted) / fitted.length;
  return fitted.map((rating) => rating - mean);
}

/** The rating at which these meetings would be won at this rate. */
function performance(meetings: Meeting[], rate: number, fitted: number[]): number {
  const field = meetings.map(
    ({ opponent, tally }) => [fitted[opponent] ?? 0, size(tally)] as const,
  );
  const surplus = (rating: number) =>
    sum(field.map(([theirs, pairs]) => pairs * (winRate(rating - theirs) - rate)));
  return bisect(-WIDEST, WIDEST, (rating) => surplus(rating) < 0);
}

export function winRate(lead: number): number {
  return 1 / (1 + 10 ** (-lead / 400));
}
