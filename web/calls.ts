// Calling the arena over a connection that may fail.
import { isOutage } from "./api.ts";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 4_000;

export const pause = (ms: number) => new Promise((done) => setTimeout(done, ms));

/** An idempotency key. `crypto.randomUUID` is missing from a page on plain HTTP. */
export const freshKey = () =>
  [...crypto.getRandomValues(new Uint8Array(20))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

/** Repeats a call, which must be safe to repeat, until the arena answers. `report` is told why it is waiting, and then "". */
export async function answered<T>(call: () => Promise<T>, report = (_: string) => {}): Promise<T> {
  for (let wait = FIRST_RETRY_MS; ; wait = Math.min(wait * 2, LONGEST_RETRY_MS)) {
    try {
      const reply = await call();
      report("");
      return reply;
    } catch (error) {
      report(isOutage(error) ? `${error.message} Trying again…` : "");
      if (!isOutage(error)) throw error;
    }
    await pause(wait);
  }
}
