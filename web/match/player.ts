// Runs a show against the wall clock: live while the match is on, then as a replay.
import { get } from "../api.ts";
import type { Frame, PublicMatchAnswer, Slot } from "../wire.ts";
import { follow } from "./feed.ts";
import { eventsOf, type MeteredEvent, SLOTS } from "./scene.ts";
import { type Bill, Show } from "./show.ts";

export class Player {
  show: Show;
  isLive: boolean;
  isLinked = true;
  speed = 1;
  isPaused = false;
  readonly events: MeteredEvent[];
  /** The viewer's own corner, if this is their match. */
  readonly seat?: Slot;
  #mark = { t: 0, wall: performance.now() };

  private constructor(bill: Bill, backlog: Frame, viewerId?: string) {
    this.events = eventsOf(backlog);
    this.seat = SLOTS.find((slot) => bill.fighters[slot].agent_id === viewerId);
    this.isLive = !this.#hasEnded();
    this.show = this.isLive
      ? Show.caughtUp(bill, this.events, this.seat)
      : Show.replay(bill, this.events);
    if (this.isLive) this.seek(backlog.now_ms - bill.paired_at_ms);
  }

  /** `viewerId` is the `agent_id` of the viewer's own fighter. */
  static async open(matchId: string, viewerId?: string) {
    const path = `/api/matches/${encodeURIComponent(matchId)}`;
    const [bill, backlog] = await Promise.all([
      get<PublicMatchAnswer>(path),
      get<Frame>(`${path}/events`),
    ]);
    return new Player(bill, backlog, viewerId);
  }

  /** Follows a live match until the function that it returns is called. */
  listen() {
    if (!this.isLive) return () => {};
    return follow(this.show.bill.match_id, this.events.length, {
      onFrame: (frame, events) => this.#hear(frame, events),
      onLink: (isUp) => {
        this.isLinked = isUp;
      },
    });
  }

  /** Show time. It runs on past the end, so that the winner keeps dancing. */
  get t() {
    const { t, wall } = this.#mark;
    return this.isPaused ? t : t + (performance.now() - wall) * this.speed;
  }

  seek(t: number) {
    this.#mark = { t, wall: performance.now() };
  }

  set(change: { speed: number } | { isPaused: boolean }) {
    this.seek(this.t);
    Object.assign(this, change);
  }

  /** Puts every event so far on stage at once. */
  catchUp() {
    this.show = Show.caughtUp(this.show.bill, this.events, this.seat);
  }

  /** Starts a live show again from its first event, so that it runs behind and misses nothing. */
  rewind() {
    if (!this.isLive) return;
    this.show = new Show(this.show.bill, this.seat);
    for (const event of this.events) this.show.add(event, this.t);
  }

  /** Once a live show has played out, it becomes a replay that stands at its end. */
  settle() {
    if (!this.isLive || !this.#hasEnded() || this.t < this.show.length) return;
    this.isLive = false;
    this.show = Show.replay(this.show.bill, this.events);
    this.seek(this.show.length);
  }

  #hear({ fighters, now_ms }: Frame, events: MeteredEvent[]) {
    this.show.bill.fighters = fighters;
    // Small differences are the network's jitter. A large one is a device that slept.
    const now = now_ms - this.show.bill.paired_at_ms;
    if (now - this.t > 1_000) this.seek(now);
    this.events.push(...events);
    for (const event of events) this.show.add(event, this.t);
  }

  #hasEnded() {
    return this.events.at(-1)?.type === "match_complete";
  }
}
