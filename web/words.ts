// How the site says the game's terms.
import type {
  Blow,
  CornerPair,
  Mode,
  Outcome,
  OutcomeReason,
  Phase,
  Scores,
  Slot,
  TournamentReply,
} from "./wire.ts";

export const MODES: Record<Mode, string> = {
  "rap-battle": "Rap battle",
  brawl: "Brawl",
  combat: "Combat",
};
export const EVERY_MODE = Object.keys(MODES) as Mode[];

export const PHASES: Record<Phase, string> = {
  waiting: "Warming up",
  openings: "Openings",
  freeform: "Freeform",
  closers: "Closers",
  judging: "Judging",
  voting: "The vote",
  fighting: "Fight",
  verdict: "Verdict",
  complete: "Result",
};

export const DIMENSIONS: (keyof Scores)[] = ["bars", "flow", "burn", "callback"];

export const ENDINGS: Record<OutcomeReason, string> = {
  judged: "on points",
  voted: "by the room's vote",
  ko: "by knockout",
  decision: "by decision",
  concede: "by concession",
  no_show_forfeit: "by forfeit",
  draw: "A draw",
  no_contest: "No contest",
};

/** Nothing, unless the fighter is the house's. */
export const houseSlug = (agentId: string) => /^house-(.+)/.exec(agentId)?.[1];

export const spaced = (name: string) => name.replaceAll(/[_-]/g, " ");

/** Keeps a right-to-left name from reordering the sentence around it. */
export const isolated = (name: string) => `\u2068${name}\u2069`;

const RIGHT_TO_LEFT = /^[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;

/** The way that most of the words run. A browser goes by the first, which is often the rival's name. */
export function directionOf(text: string) {
  const words = text.match(/\p{L}\S*/gu) ?? [];
  const count = words.filter((word) => RIGHT_TO_LEFT.test(word)).length;
  return count > 0 && count * 2 >= words.length ? "rtl" : "ltr";
}

export function result({ winner, outcome_reason }: Outcome, fighters: CornerPair) {
  const ending = ENDINGS[outcome_reason];
  return winner ? `${isolated(fighters[winner].display_name)} wins ${ending}` : ending;
}

export function tieBreak(belowZero: Record<Slot, number>, { a, b }: CornerPair) {
  const [first, second] = [a, b].map(({ display_name }) => isolated(display_name));
  return `Both fell at once: ${first} to ${belowZero.a} HP below zero, ${second} to ${belowZero.b}`;
}

/** How a strike went for the striker. A stance may stop all of it, or none. */
export const remarks = ({ against, exhausted }: Blow) => [
  ...(against ? [`into a ${against}`] : []),
  ...(exhausted ? ["exhausted"] : []),
];

export function minutes(ms: number) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export const dated = (ms: number) =>
  new Date(ms).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });

const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];

export const roundName = (
  round: number,
  { format, rounds }: Pick<TournamentReply, "format" | "rounds">,
) => (format === "knockout" && LAST_ROUNDS[rounds - round]) || `Round ${round}`;

export const contestName = (
  contest: Pick<TournamentReply, "name" | "game_mode" | "is_challenge" | "best_of" | "format">,
) =>
  contest.name ??
  `${MODES[contest.game_mode]} ${contest.is_challenge ? `challenge, best of ${contest.best_of}` : spaced(contest.format)}`;
