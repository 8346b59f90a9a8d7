// What a run shows. `--json` prints this, and the terminal's text and the report are made from it.
import type { LastTournament, Mode, OutcomeReason, Pace } from "../../../web/wire.ts";
import type { Options } from "../options/index.ts";
import { isGivenUp, type Played } from "../run/played.ts";
import type { Store, Usage } from "../run/store.ts";
import { compare, interval, RISK } from "../stats/interval.ts";
import type { Pairing } from "../stats/pairing.ts";
import { ratings } from "../stats/ranking.ts";
import type { RoundRobin } from "../stats/round-robin.ts";

export type Ending = "complete" | "decided" | "token_budget" | "interrupted" | "error";

export interface WinsAndLosses {
  won: number;
  drew: number;
  lost: number;
}

export interface Standing extends WinsAndLosses, Usage {
  name: string;
  rating: number;
  /** Null where nothing bounds it. */
  low: number | null;
  high: number | null;
  /** The entrants that it is shown to be better than. */
  better_than: string[];
  /** The losses in which it failed or gave up. */
  forfeits: number;
}

/** From the side of `first`. */
export interface HeadToHead extends WinsAndLosses {
  first: string;
  second: string;
  pairs: number;
  repeated_pairs: number;
  win_rate: number | null;
  low: number;
  high: number;
  /** Null if the two cannot be told apart, by these games and those against the same opponents. */
  better: string | null;
}

export interface MatchLine {
  first: string;
  second: string;
  number: number;
  a: string;
  b: string;
  winner: string | null;
  outcome_reason: OutcomeReason;
  failure?: string;
  replay_url: string;
}

export interface Summary {
  ending: Ending;
  mode: Mode;
  pace: Pace;
  seed: number;
  pass?: { entrant: string; threshold: number; result: "passed" | "failed" | "undecided" };
  contest?: LastTournament;
  ranking: Standing[];
  pairings: HeadToHead[];
  tokens: number;
  spoilt_matches: number;
  matches: MatchLine[];
}

export function summarise(
  { entrants, mode, pace, pass }: Options,
  results: RoundRobin<Played>,
  store: Store,
): Omit<Summary, "ending"> {
  const nameOf = (index: number) => entrants[index]?.name ?? "";
  const { pairings } = results;
  const games = pairings.flatMap((pairing) => pairing.games);
  const bound = (rating: number) => (Number.isFinite(rating) ? Math.round(rating) || 0 : null);
  const ranking = ratings(results).map(({ rating, low, high }, index) => {
    const own = games.filter(({ first, second }) => index === first || index === second);
    const scoreIn = ({ first, score }: Played) => (index === first ? score : 1 - score);
    return {
      name: nameOf(index),
      ...{ rating: bound(rating) ?? 0, low: bound(low), high: bound(high) },
      better_than: [...entrants.keys()]
        .filter((it) => results.verdict(index, it) === 1)
        .map(nameOf),
      ...record(own.map(scoreIn)),
      forfeits: own.filter((game) => scoreIn(game) === 0 && isGivenUp(game.result)).length,
      ...(store.usage[index] as Usage),
    };
  });

  return {
    // An invite decides these, whatever the flags say.
    mode: games[0]?.result.game_mode ?? mode,
    pace: games[0]?.pace ?? pace,
    seed: store.seed,
    pass: pass
      ? { entrant: nameOf(0), threshold: pass, result: passing(pairings, pass) }
      : undefined,
    ranking: ranking.sort((one, other) => other.rating - one.rating || other.won - one.won),
    pairings: pairings.map((it) => headToHead(it, results, nameOf)),
    tokens: store.tokens,
    spoilt_matches: store.matches.filter(({ spoilt }) => spoilt).length,
    matches: games.map(({ first, second, number, names, failure, result }) => ({
      ...{ first: nameOf(first), second: nameOf(second), number, ...names },
      winner: result.winner && names[result.winner],
      outcome_reason: result.outcome_reason,
      failure,
      replay_url: result.replay_url,
    })),
  };
}

export function record(scores: number[]): WinsAndLosses {
  const count = (score: number) => scores.filter((it) => it === score).length;
  return { won: count(1), drew: count(0.5), lost: count(0) };
}

function headToHead(
  pairing: Pairing,
  results: RoundRobin,
  nameOf: (index: number) => string,
): HeadToHead {
  const { games, evidence } = pairing;
  const { pairs, repeats } = evidence;
  const [first, second] = [nameOf(pairing.first), nameOf(pairing.second)];
  const { won, drew, lost } = record(games.map(({ score }) => score));
  const [low, high] = interval(evidence.tally());
  return {
    ...{ first, second, won, drew, lost, pairs, repeated_pairs: repeats },
    win_rate: games.length > 0 ? (won + drew / 2) / games.length : null,
    low,
    high,
    better: [second, null, first][results.verdict(pairing.first, pairing.second) + 1] ?? null,
  };
}

/** The first entrant must be shown to be over the threshold against each of the others. */
function passing(pairings: Pairing[], threshold: number) {
  const own = pairings
    .filter(({ first }) => first === 0)
    .map(({ evidence }) => compare(evidence.tally(), threshold, RISK));
  if (own.includes(-1)) return "failed";
  return own.includes(0) ? "undecided" : "passed";
}
