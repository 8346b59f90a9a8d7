// Running one check against a deadline, and showing how it went.
import { setTimeout as sleep } from "node:timers/promises";
import { printable } from "../report.ts";
import { Failure, READ_THE_LOG, Skipped } from "./requests.ts";

const NAME_WIDTH = 12;

export interface Outcome {
  status: "ok" | "skip" | "FAIL";
  lines: string[];
}

export async function within<T>(seconds: number, work: Promise<T>, late: Failure): Promise<T> {
  const deadline = sleep(seconds * 1000, undefined, { ref: false });
  return Promise.race([work, deadline.then(() => Promise.reject(late))]);
}

/** A check gives a sentence on what it found, or throws. */
export async function outcomeOf(check: Promise<string>, seconds: number): Promise<Outcome> {
  const late = new Failure(`This did not finish within ${seconds} s.`, READ_THE_LOG);
  try {
    return { status: "ok", lines: [await within(seconds, check, late)] };
  } catch (error) {
    const { message } = error as Error;
    if (error instanceof Skipped) return { status: "skip", lines: [message] };
    const advice = error instanceof Failure ? error.advice : READ_THE_LOG;
    return { status: "FAIL", lines: advice ? [message, advice] : [message] };
  }
}

export function print(name: string, { status, lines }: Outcome) {
  const head = `  ${status.padEnd(6)}${name.padEnd(NAME_WIDTH)}`;
  console.log(head + printable(lines.join("\n")).replaceAll("\n", `\n${" ".repeat(head.length)}`));
}
