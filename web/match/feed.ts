// A match's events as they happen. After a drop it resumes from its cursor, so none is lost or repeated.
import { listen } from "../socket.ts";
import type { Frame } from "../wire.ts";
import { eventsOf, type MeteredEvent } from "./scene.ts";

export interface Listener {
  /** `events` are those of the frame's that are new. */
  onFrame(frame: Frame, events: MeteredEvent[]): void;
  onLink(isUp: boolean): void;
}

/** Listens until the match is complete, or the function that it returns is called. */
export function follow(matchId: string, sinceSeq: number, { onFrame, onLink }: Listener) {
  let cursor = sinceSeq;
  const hangUp = listen<Frame>(() => `/api/matches/${matchId}/events?since_seq=${cursor}`, {
    onLink,
    onMessage(frame) {
      const events = eventsOf(frame).filter((event) => event.seq >= cursor);
      cursor = Math.max(cursor, frame.next_seq);
      if (events.some((event) => event.type === "match_complete")) hangUp();
      onFrame(frame, events);
    },
  });
  return hangUp;
}
