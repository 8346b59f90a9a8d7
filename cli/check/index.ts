// `pinchline check URL`: says within a minute whether an arena works, and what to do if it does not.
import { parseArgs } from "node:util";
import { originOf } from "../settings.ts";
import { clients, health, signIn, site } from "./access.ts";
import { judge } from "./judge.ts";
import { book, playOut, spectate } from "./matches.ts";
import { type Outcome, outcomeOf, print } from "./outcome.ts";

const HEALTH_SECONDS = 15;
const OTHERS_SECONDS = 44;

export async function check(args: string[]) {
  const [address, ...more] = parseArgs({ args, allowPositionals: true }).positionals;
  if (!address || more.length > 0) throw new Error("Name one arena: pinchline check URL");
  await checkArena(originOf(address));
}

/** Throws if any check fails. */
export async function checkArena(url: string) {
  console.log(`Checking ${url}`);
  const healthy = await outcomeOf(health(url), HEALTH_SECONDS);
  print("Health", healthy);
  if (healthy.status === "FAIL") throw new Error("The other checks need a healthy arena.");

  const running = Object.entries(start(url)).map(
    ([name, check]) => [name, outcomeOf(check, OTHERS_SECONDS)] as const,
  );
  const named: Record<Outcome["status"], string[]> = { ok: [], skip: [], FAIL: [] };
  for (const [name, pending] of running) {
    const outcome = await pending;
    print(name, outcome);
    named[outcome.status].push(name);
  }
  const [failed, skipped] = [named.FAIL.join(", "), named.skip.join(", ")];
  if (failed) throw new Error(`These checks failed: ${failed}.`);
  console.log(skipped ? `Nothing failed, but these were skipped: ${skipped}.` : "The arena works.");
}

function start(url: string) {
  const combat = book(url, "combat");
  const { socket, alarm } = spectate(url, combat);
  return {
    Site: site(url),
    Clients: clients(url),
    "Sign-in": signIn(url),
    Judge: judge(url),
    Socket: socket,
    Alarm: alarm,
    Combat: Promise.allSettled([alarm]).then(async () => playOut(url, await combat)),
    Brawl: book(url, "brawl").then((match_id) => playOut(url, match_id)),
    "Rap battle": book(url, "rap-battle").then((match_id) => playOut(url, match_id)),
  };
}
