// Summaries of samples, and the tables that print them.
import * as d3 from "d3-array";
import { markdownTable } from "markdown-table";

/** Of no samples, it is NaN. */
export const quantile = (samples: number[], share: number) => d3.quantile(samples, share) ?? NaN;
export const median = (samples: number[]) => quantile(samples, 0.5);

export const whole = (value: number) => Math.round(value).toLocaleString("en");
export const ms = (value: number) => value.toFixed(value < 10 ? 2 : 1);
export const megabytes = (bytes: number) => (bytes / 1e6).toFixed(2);

/** The median, with the least and the most in brackets. */
export function spread(samples: number[], format = whole) {
  const [least, middle, most] = [0, 0.5, 1].map((share) => format(quantile(samples, share)));
  return `${middle} (${least}–${most})`;
}

export const TAIL = ["Samples", "Median, ms", "p99, ms", "Worst, ms"];

export function tail(samples: number[]) {
  return [whole(samples.length), ...[0.5, 0.99, 1].map((share) => ms(quantile(samples, share)))];
}

/** In Markdown, ready for docs/. */
export function print(head: string[], rows: string[][]) {
  console.log(`${markdownTable([head, ...rows], { alignDelimiters: false })}\n`);
}

export async function timed(action: () => Promise<unknown>) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

export async function eachInTurn<Item, T>(items: Item[], action: (item: Item) => Promise<T>) {
  const results: T[] = [];
  for (const item of items) results.push(await action(item));
  return results;
}

export const inTurn = <T>(count: number, action: (index: number) => Promise<T>) =>
  eachInTurn(d3.range(count), action);

/** Measures each subject once a round, so that a machine's drift falls on all alike. */
export async function interleaved<Subject, T>(
  rounds: number,
  subjects: Subject[],
  measure: (subject: Subject) => Promise<T>,
) {
  const measured = subjects.map((subject) => ({ ...subject, samples: [] as T[] }));
  for (let round = 0; round < rounds; round++)
    for (const subject of measured) subject.samples.push(await measure(subject));
  return measured;
}
