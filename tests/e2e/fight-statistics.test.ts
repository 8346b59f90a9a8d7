// What `pinchline fight` may claim from a series, tried on seeded simulations.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Pairing, RISK } from "../../cli/fight/stats/pairing.ts";
import { ratings, winRate } from "../../cli/fight/stats/ranking.ts";
import { dice } from "../support/stand-in-model.ts";

const game = (score: number, fingerprint: string | number) => ({
  score,
  fingerprint: `${fingerprint}`,
});

function series(matches: number, play: (number: number) => any, stopAt?: number) {
  const pairing = new Pairing(0, 1, { risk: RISK, stopAt });
  for (let number = 0; number < matches && !pairing.isSettled; number++)
    pairing.add(number, play(number));
  pairing.close();
  return pairing;
}

function roundRobin(strengths: number[], matches: number, roll: () => number, stopAt?: number) {
  const meetings = strengths.flatMap((_, first) =>
    [...strengths.keys()].slice(first + 1).map((second) => [first, second]),
  );
  return meetings.map(([first, second]) => {
    const pairing = new Pairing(first, second, { risk: RISK / meetings.length, stopAt });
    const rate = winRate(strengths[first] - strengths[second]);
    for (let number = 0; number < matches && !pairing.isSettled; number++)
      pairing.add(number, game(Number(roll() < rate), number));
    return pairing;
  });
}

/** The share of seeded runs in which something happens. */
function share(runs: number, happens: (roll: () => number) => boolean) {
  return (
    Array.from({ length: runs }, (_, seed) => happens(dice(seed))).filter(Boolean).length / runs
  );
}

const EQUALS = {
  "independent games": (roll) => (number) => game(Number(roll() < 0.5), number),
  "a side that wins 4 in 5": (roll) => (number) =>
    game(Number(roll() < (number % 2 ? 0.2 : 0.8)), number),
  "both games of a pair going the same way": (roll) => {
    let score = 0;
    return (number) => {
      if (number % 2 === 0) score = Number(roll() < 0.5);
      return game(score, number);
    };
  },
  "one way to win and many to lose": (roll) => (number) =>
    roll() < 0.5 ? game(1, `win ${number % 2}`) : game(0, number),
};

for (const [kind, play] of Object.entries(EQUALS)) {
  test(`with early stopping, two equals are told apart in under 5% of runs: ${kind}`, (t) => {
    const claims = share(1000, (roll) => series(400, play(roll), 0.5).against(0.5) !== 0);
    t.diagnostic(`${claims}`);
    assert(claims < RISK);
  });
}

test("among five equals, with early stopping, any claim is made in under 5% of runs", (t) => {
  const claims = share(300, (roll) =>
    roundRobin([0, 0, 0, 0, 0], 200, roll, 0.5).some((it) => it.against(0.5) !== 0),
  );
  t.diagnostic(`${claims}`);
  assert(claims < RISK);
});

test("an entrant that is just at the threshold passes in under 2.5% of runs", () => {
  const play = (roll) => (number) => game(Number(roll() < 0.4), number);
  assert(share(1000, (roll) => series(200, play(roll), 0.4).against(0.4) === 1) < RISK / 2);
});

test("a real difference is found, and sooner if it is large", (t) => {
  for (const [rate, threshold, most] of [
    [0.9, 0.5, 30],
    [0.75, 0.5, 80],
    [0.65, 0.5, 200],
    [0.6, 0.5, 500],
    [0.5, 0.4, 500],
  ]) {
    const lengths = Array.from({ length: 200 }, (_, seed) => {
      const roll = dice(seed);
      const pairing = series(2000, (number) => game(Number(roll() < rate), number), threshold);
      return pairing.against(threshold) === 1 ? pairing.games.length : Infinity;
    }).sort((one, other) => one - other);
    t.diagnostic(
      `${rate} against ${threshold}: median ${lengths[100]}, 9 in 10 by ${lengths[180]}`,
    );
    assert(lengths[100] <= most);
  }
});

test("a sweep proves something only when it is long enough, and never bounds the winner above", () => {
  const sweep = (matches: number) => series(matches, (number) => game(1, number));
  assert.deepEqual([sweep(14).against(0.5), sweep(16).against(0.5)], [0, 1]);
  for (const matches of [2, 16, 2000]) {
    const [low, high] = sweep(matches).interval();
    // No honest bound is over the exact one for a series of fixed length.
    assert(high === 1 && low < 0.025 ** (2 / matches));
    const [winner, loser] = ratings(2, [sweep(matches)]);
    assert.deepEqual([winner.high, loser.low], [Infinity, -Infinity]);
    assert(Number.isFinite(winner.rating) && winner.rating > 0);
    assert.equal(winner.low > loser.high, matches >= 16);
  }
});

test("identical games count once", () => {
  const [once, often] = [2, 200].map((matches) => series(matches, (number) => game(1, number % 2)));
  assert.deepEqual([often.pairs, often.repeats, often.against(0.5)], [100, 99, 0]);
  assert(Math.abs(often.interval()[0] - once.interval()[0]) < 1e-6);
  assert.equal(series(200, (number) => game(1, number % 2), 0.5).games.length, 22);
});

test("an entrant that mostly wins in one way is not made the loser", () => {
  const roll = dice(1);
  const pairing = series(1000, (number) => (roll() < 0.9 ? game(1, number % 2) : game(0, number)));
  assert.equal(pairing.against(0.5), 1);
});

test("the order in which games finish changes nothing, and a game with no partner proves nothing", () => {
  const roll = dice(2);
  const games = Array.from({ length: 200 }, (_, number) => game(Number(roll() < 0.8), number));
  const winsFirst = new Pairing(0, 1, { risk: RISK, stopAt: 0.5 });
  for (const [number, it] of [...games.entries()].sort(([, a], [, b]) => b.score - a.score))
    winsFirst.add(number, it);
  assert.deepEqual(winsFirst.games, series(200, (number) => games[number], 0.5).games);

  const oneSided = new Pairing(0, 1, { risk: RISK });
  for (let number = 0; number < 100; number += 2) oneSided.add(number, game(1, number));
  oneSided.close();
  assert.deepEqual([oneSided.games.length, oneSided.interval()], [50, [0, 1]]);
});

test("five entrants are put in order, and the intervals hold their true ratings", (t) => {
  for (const [gap, matches, stopAt] of [
    [100, 100],
    [100, 400, 0.5],
    [0, 20],
    [300, 20],
  ]) {
    const strengths = [2, 1, 0, -1, -2].map((place) => place * gap);
    const runs = Array.from({ length: 100 }, (_, seed) =>
      ratings(5, roundRobin(strengths, matches, dice(seed), stopAt)),
    );
    const held = runs.flatMap((run) =>
      run.filter(({ low, high }, at) => low <= strengths[at] && strengths[at] <= high),
    );
    const ordered = runs.filter((run) =>
      run.every(({ rating }, at) => at === 0 || rating < run[at - 1].rating),
    );
    t.diagnostic(
      `${gap} apart, ${matches} matches: ${held.length / 5}% held, ${ordered.length}% in order`,
    );
    assert(held.length >= 475);
    assert(gap === 0 || ordered.length >= 95);
  }
});

test("ratings are those of Bradley and Terry", () => {
  const [ahead, behind] = ratings(2, [
    series(20_000, (number) => game(Number(number % 4 > 0), number)),
  ]);
  assert.equal(Math.round(ahead.rating - behind.rating), Math.round(400 * Math.log10(3)));
  assert.deepEqual(
    ratings(2, [series(0, () => {})]).map(({ low, high }) => [low, high]),
    [
      [-Infinity, Infinity],
      [-Infinity, Infinity],
    ],
  );
});
