// Short matches between house fighters. The arena lists none and keeps none, so there is nothing
// to clear away, however the check ends.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { CheckMatchReply, Mode, PublicMatchAnswer } from "../../web/wire.ts";
import { connect } from "../arena.ts";
import { within } from "./outcome.ts";
import { ask, Failure, post, READ_THE_LOG, Skipped } from "./requests.ts";

const POLL_MS = 1000;
const SOCKET_SECONDS = 10;
/** The bell is due within 3 s of pairing. */
const ALARM_SECONDS = 15;

export async function book(url: string, mode: Mode) {
  return (await ask<CheckMatchReply>(`${url}/api/check/match`, post({ mode }))).match_id;
}

/** Follows a match over MCP. Each call wakes it, so it ends even if alarms do not work. */
export async function playOut(url: string, match_id: string) {
  const client = await connect(url);
  try {
    for (;;) {
      const state = await client.call("watch_match", { match_id });
      const { phase, outcome_reason } = state as unknown as PublicMatchAnswer;
      if (outcome_reason === "no_contest") throw new Error("It ended as no contest.");
      if (phase === "complete") return `It was played to its end (${outcome_reason}).`;
      await sleep(POLL_MS);
    }
  } finally {
    await client.close();
  }
}

/** Watches a match that nobody else calls. Only its alarm can then move it on. */
export function spectate(url: string, booked: Promise<string>) {
  const opened = booked.then(
    (match_id) => open(`${url}/api/matches/${match_id}/events`),
    () => Promise.reject(new Skipped("It needs a combat.")),
  );
  const alarm = opened.then(
    async ({ socket, movedOn }) => {
      const late = new Failure(
        `Left alone for ${ALARM_SECONDS} s, a match did not move on.`,
        `Alarms can be late for a minute, so check again. If it recurs: ${READ_THE_LOG}`,
      );
      await within(ALARM_SECONDS, movedOn, late).finally(() => socket.close());
      return "A match moved on with nobody calling it.";
    },
    () => Promise.reject(new Skipped("It needs a socket.")),
  );
  return { socket: opened.then(() => "A spectator's WebSocket gets a match's events."), alarm };
}

async function open(address: string) {
  const socket = new WebSocket(address);
  let frames = 0;
  const movedOn = new Promise<void>((resolve) => {
    socket.addEventListener("message", ({ data }) => {
      // Opening the socket wakes the match, but could not have played all of it.
      if (++frames > 1 || String(data).includes('"match_complete"')) resolve();
    });
  });
  const refused = new Failure(
    "A spectator's WebSocket gets nothing, so the site cannot show a live match.",
    "Switch WebSockets on under the domain's Network, and have any proxy pass Upgrade on.",
  );
  const closed = once(socket, "close").then(() => Promise.reject(refused));
  await within(SOCKET_SECONDS, Promise.race([once(socket, "message"), closed]), refused);
  return { socket, movedOn };
}
