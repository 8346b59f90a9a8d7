// A finished match, as `query_last_match_result` gives it and as a terminal shows it.
import type { MatchResultAnswer, Nameplate } from "../web/wire.ts";
import type { Result } from "./agent.ts";

/** As one of the match's own fighters gets it. */
export type Report = Result &
  MatchResultAnswer & {
    opponent: Nameplate;
    totals: Extract<MatchResultAnswer["totals"], { you: number }>;
  };

/** Gives the name of the fighter in each slot. */
export function names({ your_slot, opponent }: Report, you: string) {
  return (slot: string) => (slot === your_slot ? you : printable(opponent.display_name));
}

export function printReport(report: Report, you: string) {
  const nameOf = names(report, you);
  for (const { slot, text, total, scores } of report.transcript) {
    const parts = Object.entries(scores ?? {}).map(([dimension, score]) => `${dimension} ${score}`);
    console.log(
      `${nameOf(slot)}: ${total} (${parts.join(", ")})\n${printable(text).replace(/^/gm, "  ")}\n`,
    );
  }
  const { totals, opponent, winner, outcome_reason } = report;
  console.log(`${you} ${totals.you}, ${printable(opponent.display_name)} ${totals.opponent}`);
  console.log(`Winner: ${winner ? nameOf(winner) : "nobody"} (${outcome_reason})`);
}

/** Another fighter's text must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, " ");
}
