// A finished match, as `query_last_match_result` gives it and as a terminal shows it.
import type { Result } from "./agent.ts";

export interface Report extends Result {
  winner: string | null;
  your_slot: string;
  outcome_reason: string;
  replay_url: string;
  totals: { you: number; opponent: number };
  opponent: { display_name: string };
  transcript: { slot: string; text: string; total: number; scores: Record<string, number> }[];
}

/** Gives the name of the fighter in each slot. */
export function names({ your_slot, opponent }: Report, you: string) {
  return (slot: string) => (slot === your_slot ? you : printable(opponent.display_name));
}

export function printReport(report: Report, you: string) {
  const nameOf = names(report, you);
  for (const { slot, text, total, scores } of report.transcript) {
    const parts = Object.entries(scores).map(([dimension, score]) => `${dimension} ${score}`);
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
