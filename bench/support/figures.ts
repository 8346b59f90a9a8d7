// Summaries of samples, and the tables that print them.
import { quantile } from "d3-array";
import { markdownTable } from "markdown-table";

export { median } from "d3-array";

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

export async function inTurn<T>(count: number, action: (index: number) => Promise<T>) {
  const results: T[] = [];
  while (results.length < count) results.push(await action(results.length));
  return results;
}

export const atOnce = <T>(count: number, action: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, index) => action(index)));
