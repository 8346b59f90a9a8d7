// A run's result as text.
import { printable, printReport } from "../../report.ts";
import { type Played, scoreOf } from "../run/played.ts";
import { withoutSecrets } from "../secrets.ts";
import type { Summary } from "./summary.ts";
import {
  headline,
  notes,
  percent,
  rateRange,
  ratingRange,
  recordOf,
  signed,
  tokensOf,
} from "./words.ts";

const print = (text = "") => console.log(printable(withoutSecrets(text)));

export function printMatches(games: Played[]) {
  for (const { result, names } of games) {
    const { totals, opponent, outcome_reason, replay_url, your_slot } = result;
    const name = names[your_slot ?? "a"];
    if (games.length === 1) printReport(result, name);
    const outcome = ["lost", "drew", "won"][2 * scoreOf(result)];
    const score = `${totals.you}-${totals.opponent} against ${opponent.display_name}`;
    print(`${name} ${outcome} ${score} (${outcome_reason}): ${replay_url}`);
  }
}

export function printSummary(summary: Summary) {
  const { pairings, matches, seed } = summary;
  if (matches.length > 1) {
    print(`\n${matches.length} matches, seed ${seed}\n${ranking(summary)}\n`);
    for (const pairing of pairings) {
      if (pairing.win_rate === null) continue;
      const rate = `win rate ${percent(pairing.win_rate)}, 95% interval ${rateRange(pairing)}`;
      const { first, second, better } = pairing;
      const verdict = better ? `${better} is better` : "they cannot be told apart";
      const line = `${first} ${recordOf(pairing)}`;
      print(
        pairings.length === 1
          ? `${line}: ${rate}`
          : `${line} against ${second}: ${rate}; ${verdict}`,
      );
    }
    print(`\n${headline(summary)}`);
  }
  for (const note of notes(summary)) print(note);
}

function ranking(summary: Summary): string {
  const rows = [
    ["", "Rating", "95% interval", "Won", "Drew", "Lost", "Tokens"],
    ...summary.ranking.map((it) =>
      [
        ...[it.name, signed(it.rating), ratingRange(it), it.won, it.drew, it.lost],
        tokensOf(it.input_tokens + it.output_tokens, it),
      ].map(String),
    ),
  ];
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const padded = (cell: string, column: number) =>
    column === 0 ? cell.padEnd(width(0)) : cell.padStart(width(column));
  return rows.map((row) => row.map(padded).join("  ").trimEnd()).join("\n");
}
