// Getting a person's crab into a match.
import { accepted } from "../api.ts";
import { callTool } from "../own-fighter.ts";
import type { QueueStatusAnswer } from "../wire.ts";
import { answered } from "./calls.ts";

/** Joins with these arguments of `join_match`, and opens the match. With a match live already, that is the one. */
export async function enter(ticket: object, report?: (outage: string) => void) {
  const ask = async (tool: string, args?: object) =>
    accepted(await answered(() => callTool<QueueStatusAnswer>(tool, args), report));
  let status = await ask("join_match", ticket);
  while (status.queue_state === "queued") status = await ask("wait_for_match_assignment");
  const matchId = status.match_id ?? status.last_match_id;
  if (!matchId) throw new Error("The arena gave up your place. Try again.");
  location.assign(`/m/${matchId}`);
}
