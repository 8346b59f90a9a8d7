// How far a run is, on standard error: a bar on a terminal, and elsewhere a line for each match.
import { printable } from "../../report.ts";
import { withoutSecrets } from "../secrets.ts";
import { counted } from "./words.ts";

const BAR_WIDTH = 12;
const out = process.stderr;

export interface Status {
  done: number;
  total: number;
  tokens: number;
  /** How the first entrant stands, in a run of two. */
  record?: string;
}

export class Progress {
  readonly #since = Date.now();
  readonly #doneBefore: number;
  #started: number;
  #bar = "";

  constructor(doneBefore: number) {
    this.#doneBefore = doneBefore;
    this.#started = doneBefore;
  }

  matchStarted({ done, total, tokens, record }: Status, watchUrl: string) {
    if (!out.isTTY || !Number.isFinite(total) || total === 1) {
      const of = Number.isFinite(total) ? ` of ${total}` : "";
      const number = Math.min(++this.#started, total);
      return this.say(
        `Match ${number}${of}${record && done > 0 ? ` (${record})` : ""}: ${watchUrl}`,
      );
    }
    const filled = Math.floor((BAR_WIDTH * done) / total);
    const msEach = (Date.now() - this.#since) / (done - this.#doneBefore);
    this.#draw(
      [
        `${"█".repeat(filled).padEnd(BAR_WIDTH, "░")} ${done}/${total}`,
        Number.isFinite(msEach) && `${Math.ceil((msEach * (total - done)) / 60_000)} min left`,
        record,
        tokens > 0 && counted(tokens, "token"),
      ]
        .filter(Boolean)
        .join(" · "),
    );
    if (done === this.#doneBefore && this.#started++ === done) this.say(`Watch at ${watchUrl}`);
  }

  say(message: string) {
    const bar = this.#bar;
    this.clear();
    out.write(`${printable(withoutSecrets(message))}\n`);
    if (bar) this.#draw(bar);
  }

  clear() {
    if (this.#bar) this.#draw("");
  }

  #draw(bar: string) {
    this.#bar = bar;
    out.cursorTo(0);
    out.write(bar.slice(0, (out.columns || 80) - 1));
    out.clearLine(1);
  }
}
