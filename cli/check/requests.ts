// Requests to the arena that is being checked. Each failure says what happened and what to do.
import { STATUS_CODES } from "node:http";

export const READ_THE_LOG =
  "Read the arena's log: npx wrangler tail NAME, or a local arena's output.";

const STOP_BLOCKING =
  "In Cloudflare's dashboard, under the domain's Security, switch off Bot Fight Mode, Browser " +
  'Integrity Check and "Block AI bots", and allow chat apps in AI Crawl Control.';

/** By the arena's `error` or `reason`, or by the code on Cloudflare's error page. */
const ADVICE: Record<string, string> = {
  misconfigured: "Deploy again with --var, --secret or --unset.",
  not_migrated: "Deploying again applies it too.",
  unavailable: READ_THE_LOG,
  1027: "The free plan's requests for today are used up. Wait for 00:00 UTC, or change plan.",
  1102: "The Worker ran out of CPU time or memory. If that recurs, it needs the paid plan.",
};

export class Failure extends Error {
  readonly advice?: string;

  constructor(message: string, advice?: string) {
    super(message);
    this.advice = advice;
  }
}

/** Whatever answered, if anything did, was not the arena. */
export class Unreached extends Failure {}

/** Something in front of the arena took the request for a bot's. */
export class Blocked extends Failure {}

/** The check does not apply here, cannot run now, or needs another that failed. */
export class Skipped extends Error {}

/** Gives the response only if it is a success, or has the `expected` status. */
export async function send(url: string | URL, init: RequestInit = {}, expected?: number) {
  const { pathname, host } = new URL(url);
  const response = await fetch(url, { ...init, redirect: "manual" }).catch((error) => {
    const advice = "Check the address. A new workers.dev address can take minutes to work.";
    const why = error.cause?.code ?? error.cause?.message ?? error.message;
    throw new Unreached(`Nothing answers at ${host} (${why}).`, advice);
  });
  if (response.headers.get("cf-mitigated") === "challenge")
    throw new Blocked(`${pathname} gives a challenge page.`, STOP_BLOCKING);
  if (response.ok || response.status === expected) return response;
  throw failureOf(pathname, response, await response.text());
}

/** Gives the result of one of the arena's routes. */
export async function ask<T>(url: string, init?: RequestInit): Promise<T> {
  const response = await send(url, init);
  const body = await response.text();
  const result = parsed(body);
  if (result.ok === true) return result as T;
  throw failureOf(new URL(url).pathname, response, body);
}

export function post(body: object, headers = {}): RequestInit {
  const types = {
    "Content-Type": "application/json",
    Accept: "application/json, text/event-stream",
  };
  return { method: "POST", headers: { ...types, ...headers }, body: JSON.stringify(body) };
}

function failureOf(path: string, { status, headers }: Response, body: string): Error {
  const { hint, error_description, error, reason, retry_after_ms } = parsed(body);
  if (error === "not_found") {
    const advice =
      "It is older than this command. Deploy again, or wait a minute if you just have.";
    return new Failure(`The arena has no ${path}.`, advice);
  }
  const said = hint ?? error_description;
  if (said) {
    const wait = retry_after_ms && `Check again in ${Math.ceil(retry_after_ms / 1000)} s.`;
    // Anyone can use up the checks that an arena allows, which says nothing of its health.
    if ((error ?? reason) === "rate_limited") return new Skipped(`${said} ${wait ?? ""}`.trim());
    return new Failure(said, wait || ADVICE[error ?? reason]);
  }
  const location = headers.get("Location");
  if (location) {
    const advice = "Check that address instead. If it is a login page, agents cannot pass it.";
    return new Failure(`${path} redirects to ${location}`, advice);
  }
  const [, code = ""] = /error(?: code)?:? (1\d{3})\b/i.exec(body) ?? [];
  const message = `${path} gives ${status} ${STATUS_CODES[status] ?? ""}${code && `, error ${code}`}`;
  if (status === 403) return new Blocked(`${message}.`, STOP_BLOCKING);
  return new Unreached(
    `${message}, which is not an arena's answer.`,
    ADVICE[code] ?? "Check the address, and any proxy or rule in front of the arena.",
  );
}

function parsed(body: string) {
  try {
    return JSON.parse(body) ?? {};
  } catch {
    return {};
  }
}
