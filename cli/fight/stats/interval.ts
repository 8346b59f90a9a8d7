// How sure a series makes us of a win rate, however often it is looked at as it grows.
//
// The test is a bet (Waudby-Smith and Ramdas, "Estimating means of bounded random variables by
// betting"). A gambler who stakes a share of their money on each score, at the odds of the true
// rate, has at most a 1 in N chance of ever making it N times as large. So a rate at whose odds
// they would have grown that rich is ruled out, and the rates that are left are the interval.

/** For each score that a pair of games can have, from 0 to 1, how many pairs had it. */
export type Tally = Map<number, number>;

export type Interval = [low: number, high: number];

/** Shown to be under, not shown to differ, or shown to be over. */
export type Side = -1 | 0 | 1;

/** The chance that an interval misses, or that a run makes a false claim. */
export const RISK = 0.05;

/** The gambler splits their money between these stakes. Small ones suit a close contest, and large ones a sweep. */
const STAKES = [0.03, 0.06, 0.12, 0.2, 0.3, 0.45, 0.6, 0.75, 0.9, 1];
const HALVINGS = 30;

/** Whether the true rate is shown to be over `rate`. That is said wrongly with a chance of at most `risk / 2`. */
function isOver(tally: Tally, rate: number, risk: number): boolean {
  let wealth = 0;
  for (const stake of STAKES) {
    let growth = 0;
    for (const [score, pairs] of tally) growth += pairs * Math.log1p(stake * (score / rate - 1));
    wealth += Math.exp(growth) / STAKES.length;
  }
  return wealth >= 2 / risk;
}

export function compare(tally: Tally, rate: number, risk: number): Side {
  if (isOver(tally, rate, risk)) return 1;
  return isOver(reversed(tally), 1 - rate, risk) ? -1 : 0;
}

/** With no game lost, its top is exactly 1. */
export function interval(tally: Tally): Interval {
  return [lowest(tally), 1 - lowest(reversed(tally))];
}

function lowest(tally: Tally): number {
  return bisect(0, 1, (rate) => isOver(tally, rate, RISK));
}

/** The highest number that is known to be too low, or else `low`. */
export function bisect(low: number, high: number, isTooLow: (value: number) => boolean): number {
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if (isTooLow(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** As the opponent sees it. */
export function reversed(tally: Tally): Tally {
  return new Map([...tally].map(([score, pairs]) => [1 - score, pairs]));
}

export function merged(tallies: Tally[]): Tally {
  const all: Tally = new Map();
  for (const [score, pairs] of tallies.flatMap((tally) => [...tally]))
    all.set(score, (all.get(score) ?? 0) + pairs);
  return all;
}

export function size(tally: Tally): number {
  return sum([...tally.values()]);
}

export function points(tally: Tally): number {
  return sum([...tally].map(([score, pairs]) => score * pairs));
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
