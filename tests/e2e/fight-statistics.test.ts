// What `pinchline fight` may claim from a series, tried on seeded simulations.
import assert from "node:assert/strict";
import { test } from "node:test";
import { compare, interval, RISK } from "../../cli/fight/stats/interval.ts";
import { ratings, winRate } from "../../cli/fight/stats/ranking.ts";
import { RoundRobin } from "../../cli/fight/stats/round-robin.ts";
import { dice } from "../support/stand-in-model.ts";

const game = (score: number, fingerprint: string | number) => ({
  score,
  fingerprint: `${fingerprint}`,
});

const FIXED = { stopsEarly: false };
const EARLY = { stopsEarly: true };

function played(size: number, matches: number, play, stopping) {
  const results = new RoundRobin(size, stopping);
  for (let number = 0; number < matches; number++)
    for (const pairing of results.pairings)
      if (pairing.state === "open") results.add(pairing, number, play(number, pairing));
  results.close();
  return results;
}

function series(matches: number, play: (number: number) => any, stopping: any = FIXED) {
  const results = played(2, matches, play, stopping);
  const [{ games, evidence }] = results.pairings;
  const passing = stopping.pass && compare(evidence.tally(), stopping.pass, RISK);
  return { results, games, evidence, passing, verdict: results.verdict(0, 1) };
}

function field(strengths: number[], matches: number, roll: () => number, stopping) {
  const play = (number, { first, second }) =>
    game(Number(roll() < winRate(strengths[first] - strengths[second])), number);
  return played(strengths.length, matches, play, stopping);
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
    const claims = share(1000, (roll) => series(400, play(roll), EARLY).verdict !== 0);
    t.diagnostic(`${claims}`);
    assert(claims < RISK);
  });
}

for (const strengths of [
  [0, 0, 0, 0, 0],
  [200, 200, 0, -200, -200],
]) {
  test(`among ${strengths}, with early stopping, any false claim is made in under 5% of runs`, (t) => {
    const claims = share(200, (roll) => {
      const results = field(strengths, 100, roll, EARLY);
      return strengths.some((own, one) =>
        strengths.some((theirs, other) => own <= theirs && results.verdict(one, other) === 1),
      );
    });
    t.diagnostic(`${claims}`);
    assert(claims < RISK);
  });
}

test("an entrant that is just at the threshold passes in under 2.5% of runs", () => {
  const play = (roll) => (number) => game(Number(roll() < 0.4), number);
  const stopping = { ...EARLY, pass: 0.4 };
  assert(share(500, (roll) => series(200, play(roll), stopping).passing === 1) < RISK / 2);
});

test("a real difference is found, and sooner if it is large", (t) => {
  for (const [rate, pass, most] of [
    [0.9, 0.5, 30],
    [0.75, 0.5, 60],
    [0.65, 0.5, 150],
    [0.6, 0.5, 300],
    [0.5, 0.4, 300],
  ]) {
    const lengths = Array.from({ length: 200 }, (_, seed) => {
      const roll = dice(seed);
      const play = (number) => game(Number(roll() < rate), number);
      const { passing, games } = series(1000, play, { ...EARLY, pass });
      return passing === 1 ? games.length : Infinity;
    }).sort((one, other) => one - other);
    t.diagnostic(`${rate} against ${pass}: median ${lengths[100]}, 9 in 10 by ${lengths[180]}`);
    assert(lengths[100] <= most);
  }
});

test("games against the same opponents help to tell two entrants apart", () => {
  const results = played(5, 20, (number) => game(1, number), FIXED);
  assert.equal(compare(results.pairings[3].evidence.tally(), 0.5, RISK / 10), 0);
  assert.deepEqual([results.verdict(0, 4), results.verdict(4, 0)], [1, -1]);
});

test("a sweep proves something only when it is long enough, and never bounds the winner above", () => {
  const sweep = (matches: number) => series(matches, (number) => game(1, number));
  assert.deepEqual([sweep(14).verdict, sweep(16).verdict], [0, 1]);
  for (const matches of [2, 16, 2000]) {
    const { results, evidence } = sweep(matches);
    const [low, high] = interval(evidence.tally());
    // No honest bound is over the exact one for a series of fixed length.
    assert(high === 1 && low < 0.025 ** (2 / matches));
    const [winner, loser] = ratings(results);
    assert.deepEqual([winner.high, loser.low], [Infinity, -Infinity]);
    assert(Number.isFinite(winner.rating) && winner.rating > 0);
    assert.equal(winner.low > loser.high, matches >= 16);
  }
});

test("identical games count once", () => {
  const same = (number) => game(1, number % 2);
  const [once, often] = [series(2, same), series(200, same)];
  assert.deepEqual([often.evidence.pairs, often.evidence.repeats, often.verdict], [100, 99, 0]);
  assert(Math.abs(interval(often.evidence.tally())[0] - interval(once.evidence.tally())[0]) < 1e-6);
  assert.equal(series(200, same, EARLY).games.length, 22);
  assert.equal(played(3, 200, same, FIXED).verdict(0, 2), 0);
});

test("an entrant that mostly wins in one way is not made the loser", () => {
  const roll = dice(1);
  const play = (number) => (roll() < 0.9 ? game(1, number % 2) : game(0, number));
  assert.equal(series(1000, play).verdict, 1);
});

test("the order in which games finish changes nothing, and a game with no partner proves nothing", () => {
  const roll = dice(2);
  const games = Array.from({ length: 200 }, (_, number) => game(Number(roll() < 0.8), number));
  const winsFirst = new RoundRobin(2, EARLY);
  const [pairing] = winsFirst.pairings;
  for (const [number, it] of [...games.entries()].sort(([, a], [, b]) => b.score - a.score))
    winsFirst.add(pairing, number, it);
  winsFirst.close();
  assert.deepEqual(pairing.games, series(200, (number) => games[number], EARLY).games);

  const oneSided = new RoundRobin(2, FIXED);
  const [lone] = oneSided.pairings;
  for (let number = 0; number < 100; number += 2) oneSided.add(lone, number, game(1, number));
  oneSided.close();
  assert.deepEqual([lone.games.length, interval(lone.evidence.tally())], [50, [0, 1]]);
});

test("five entrants are put in order, and the intervals hold their true ratings", (t) => {
  for (const [gap, matches, stopping] of [
    [100, 100, FIXED],
    [100, 400, EARLY],
    [0, 20, FIXED],
    [300, 20, FIXED],
  ]) {
    const strengths = [2, 1, 0, -1, -2].map((place) => place * gap);
    const runs = Array.from({ length: 100 }, (_, seed) =>
      ratings(field(strengths, matches, dice(seed), stopping)),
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
  const [ahead, behind] = ratings(
    series(20_000, (number) => game(Number(number % 4 > 0), number)).results,
  );
  assert.equal(Math.round(ahead.rating - behind.rating), Math.round(400 * Math.log10(3)));
  const [unplayed] = ratings(new RoundRobin(2, FIXED));
  assert.deepEqual([unplayed.low, unplayed.high], [-Infinity, Infinity]);
});
