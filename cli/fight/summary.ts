// What a series of matches shows.
import { printable, printReport, type Report } from "../report.ts";

const Z_95 = 1.96;
const POINTS = { won: 1, drew: 0.5, lost: 0 };

export function summarise(name: string, reports: Report[]) {
  const [only] = reports;
  if (only && reports.length === 1) printReport(only, name);
  for (const report of reports) {
    const { totals, opponent, outcome_reason, replay_url } = report;
    const score = `${totals.you}-${totals.opponent} against ${printable(opponent.display_name)}`;
    console.log(`${name} ${outcome(report)} ${score} (${outcome_reason}): ${replay_url}`);
  }
  if (reports.length < 2) return;
  const points = reports.reduce((sum, report) => sum + POINTS[outcome(report)], 0);
  const shares = [points / reports.length, ...interval(points, reports.length)];
  const [rate, low, high] = shares.map((share) => `${Math.round(share * 100)}%`);
  console.log(`${name} ${record(reports)}: win rate ${rate}, 95% interval ${low} to ${high}`);
}

export function record(reports: Report[]): string {
  const count = (word: string) => reports.filter((report) => outcome(report) === word).length;
  return Object.keys(POINTS)
    .map((word) => `${word} ${count(word)}`)
    .join(", ");
}

/** Wilson's 95% interval, which stays honest for few matches and for a clean sweep. */
export function interval(points: number, matches: number): number[] {
  const centre = points + Z_95 ** 2 / 2;
  const reach = Z_95 * Math.sqrt((points * (matches - points)) / matches + Z_95 ** 2 / 4);
  return [centre - reach, centre + reach].map((bound) => bound / (matches + Z_95 ** 2));
}

function outcome({ winner, your_slot }: Report) {
  if (!winner) return "drew";
  return winner === your_slot ? "won" : "lost";
}
