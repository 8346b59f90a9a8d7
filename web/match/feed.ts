// A match's events as they happen. After a drop it resumes from its cursor, so none is lost or repeated.
import { ARENA } from "../api.ts";
import type { Frame } from "../wire.ts";

import { eventsOf, type MeteredEvent } from "./scene.ts";

const PING_MS = 15_000;
const LONGEST_RETRY_MS = 8_000;

export interface Listener {
  /** `events` are those of the frame's that are new. */
  onFrame(frame: Frame, events: MeteredEvent[]): void;
  onLink(isUp: boolean): void;
}

/** Listens until the match is complete, or the function that it returns is called. */
export function follow(matchId: string, sinceSeq: number, listener: Listener) {
  let cursor = sinceSeq;
  let failures = 0;
  let hangUp = () => {};

  function connect() {
    const path = `/api/matches/${matchId}/events?since_seq=${cursor}`;
    const socket = new WebSocket(ARENA.replace("http", "ws") + path);
    let isSilent = false;
    // A socket can die without closing, as when a phone changes network.
    const pings = setInterval(() => {
      if (isSilent || socket.readyState !== WebSocket.OPEN) return retry();
      isSilent = true;
      socket.send("ping");
    }, PING_MS);
    hangUp = () => {
      clearInterval(pings);
      socket.onmessage = socket.onclose = null;
      socket.close();
    };
    socket.onclose = retry;
    socket.onmessage = ({ data }) => {
      [isSilent, failures] = [false, 0];
      if (data === "pong") return;
      const frame: Frame = JSON.parse(data);
      const events = eventsOf(frame).filter((event) => event.seq >= cursor);
      cursor = Math.max(cursor, frame.next_seq);
      if (events.some((event) => event.type === "match_complete")) hangUp();
      listener.onLink(true);
      listener.onFrame(frame, events);
    };
  }

  function retry() {
    hangUp();
    listener.onLink(false);
    // Spread out, so that a whole audience does not come back in the same instant.
    const pause = Math.min(500 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    const timer = setTimeout(connect, pause);
    hangUp = () => clearTimeout(timer);
  }

  connect();
  return () => hangUp();
}
