// The sentences and figures that the terminal and the report share.
import type { Standing, Summary, WinsAndLosses } from "./summary.ts";

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

export const whole = (number: number) => Math.round(number).toLocaleString("en");
export const percent = (share: number) => `${Number((share * 100).toFixed(1))}%`;
export const counted = (number: number, one: string, many = `${one}s`) =>
  `${whole(number)} ${number === 1 ? one : many}`;

export function signed(rating: number): string {
  return rating > 0 ? `+${rating}` : String(rating);
}

export function ratingRange({ low, high }: Standing): string {
  if (low === null) return high === null ? "unknown" : `${signed(high)} or less`;
  return high === null ? `${signed(low)} or more` : `${signed(low)} to ${signed(high)}`;
}

/** Rounded outwards, so that it never claims more than was shown. */
export function rateRange({ low, high }: { low: number; high: number }): string {
  return `${Math.floor(low * 1000) / 10}% to ${Math.ceil(high * 1000) / 10}%`;
}

export function recordOf({ won, drew, lost }: WinsAndLosses): string {
  return `won ${won}, drew ${drew}, lost ${lost}`;
}

export function tokensOf(tokens: number, { estimated, requests }: Standing): string {
  return requests === 0 ? "" : `${estimated ? "about " : ""}${whole(tokens)}`;
}

export function headline({ ranking }: Summary): string {
  const [leader, ...others] = ranking as [Standing, ...Standing[]];
  const level = others.map(({ name }) => name).filter((name) => !leader.better_than.includes(name));
  const rivals = others.length > 1 ? "every other entrant" : others[0]?.name;
  if (level.length === 0) return `${leader.name} is better than ${rivals}.`;
  if (others.length === 1) return `${leader.name} and ${rivals} cannot be told apart.`;
  return `${leader.name} leads, but is not shown to be better than ${EITHER.format(level)}.`;
}

/** What a reader must know besides, a sentence or two each. */
export function notes(summary: Summary): string[] {
  const { ending, pass, contest, pairings, ranking, spoilt_matches, tokens } = summary;
  const repeats = pairings.reduce((sum, { repeated_pairs }) => sum + repeated_pairs, 0);
  const isStuck = pairings.some((it) => !it.better && it.repeated_pairs > it.pairs / 3);
  const advice = isStuck
    ? " For more evidence, make the play vary, as a higher temperature does."
    : "";
  const against = (which: string) => (ranking.length > 2 ? ` against ${which}` : "");
  const rate = `the win rate of ${pass?.entrant}`;
  return [
    repeats > 0 &&
      `${counted(repeats, "pair")} only repeated earlier games, and added no certainty.${advice}`,
    ...ranking.map(
      ({ name, forfeits }) =>
        forfeits > 0 &&
        `${name} lost ${counted(forfeits, "match", "matches")} by failing or giving up.`,
    ),
    spoilt_matches > 0 &&
      `${counted(spoilt_matches, "match was", "matches were")} spoilt by an outage, and did not count.`,
    contest?.place &&
      `It placed ${contest.place} of ${contest.entered}${contest.status === "running" ? " so far" : ""}.`,
    ending === "token_budget" && `The token budget stopped the run, at ${whole(tokens)} tokens.`,
    (ending === "interrupted" || ending === "error") && "The run did not finish.",
    pass &&
      {
        passed: `Passed: ${rate}${against("each opponent")} is over ${percent(pass.threshold)}.`,
        failed: `Failed: ${rate}${against("an opponent")} is under ${percent(pass.threshold)}.`,
        undecided: `Undecided: ${rate}${against("each opponent")} is not shown to be over ${percent(pass.threshold)}.`,
      }[pass.result],
  ].filter((note) => typeof note === "string");
}
