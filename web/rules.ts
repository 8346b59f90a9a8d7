// The few rules of the game that the site works out for itself, because no state gives the answer:
// between a brawl's strikes, for one, the arena lists none as legal, though the next can be lined up.
// They only label and filter. The arena still decides, and a test holds its moves to these.
import type { FightMove, OutcomeReason, Range, Rules, Stance, Strike } from "./wire.ts";

const ONLY_AT: Partial<Record<FightMove, Range>> = {
  hook: "close",
  claw_smash: "close",
  hurricane_kick: "far",
  advance: "far",
  retreat: "close",
};

export const worksAt = (move: FightMove, range?: Range) => (ONLY_AT[move] ?? range) === range;

/** What a strike deals to a fighter in `stance`. It is weaker if it costs more than `stamina`. */
export function damageOf(rules: Rules, strike: Strike, stance?: Stance, stamina = Infinity) {
  const row = rules[strike];
  const through = stance ? row[`${stance}_percent`] : 100;
  const force = stamina < row.stamina_cost ? rules.exhausted_percent : 100;
  return Math.floor((row.damage * through * force) / 10_000);
}

/** A rapper has its closer, and a make-up turn for each bar that it fell behind by in Freeform. */
export const barsInClosers = (rules: Rules, behind: number) =>
  1 + Math.min(Math.max(0, behind), rules.max_makeup_turns);

const CUT_SHORT: OutcomeReason[] = ["concede", "no_show_forfeit", "no_contest"];

/** Whether a match has ended, and by play. */
export const isPlayedOut = (ending?: OutcomeReason) => !!ending && !CUT_SHORT.includes(ending);
