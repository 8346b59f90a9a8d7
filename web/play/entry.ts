// Getting a person's crab into a match.
import { accepted } from "../api.ts";
import { answered } from "../calls.ts";
import { keepCall } from "../host/guest.ts";
import { callTool } from "../own-fighter.ts";
import type { QueueStatusAnswer } from "../wire.ts";

async function joinAndWait(
  ticket: object,
  waits: (status: QueueStatusAnswer) => boolean,
  report?: (outage: string) => void,
) {
  const ask = async (tool: string, args?: object) =>
    accepted(await answered(() => callTool<QueueStatusAnswer>(tool, args), report));
  let status = await ask("join_match", ticket);
  while (status.queue_state === "queued" && waits(status))
    status = await ask("wait_for_match_assignment");
  return status;
}

/** Takes a place at an event. While its match is called this counts as being ready, and opens the match once it is made. */
export async function answerCall(invite: string) {
  const { match_id } = await joinAndWait(
    { match_id: invite },
    ({ turn }) => turn !== "later" && turn !== "reserve",
  );
  if (match_id) keepCall(invite, match_id);
  location.assign(match_id ? `/m/${match_id}` : `/j#${invite}`);
}

/** Joins with these arguments of `join_match`, and opens the match. With a match live already, that is the one. */
export async function enter(ticket: object, report?: (outage: string) => void) {
  const status = await joinAndWait(ticket, () => true, report);
  const matchId = status.match_id ?? status.last_match_id;
  if (!matchId) throw new Error("The arena gave up your place. Try again.");
  location.assign(`/m/${matchId}`);
}
