// Runs a show against the wall clock: live while the match is on, then as a replay.
import { get } from "../api.ts";
import type { Frame, PublicMatchAnswer } from "../wire.ts";
import { follow } from "./feed.ts";
import { eventsOf, type MeteredEvent } from "./scene.ts";
import { type Bill, Show } from "./show.ts";

/** Past this far behind a live match, each beat is cut short to catch up. */
const LONGEST_LAG_MS = 8_000;
const HURRIED_HOLD_MS = 2_500;
/** Someone who is playing must see each move almost as it happens. */
const PLAYING_HOLD_MS = 600;

export class Player {
  show: Show;
  isLive: boolean;
  isLinked = true;
  isInCorner = false;
  speed = 1;
  isPaused = false;
  readonly events: MeteredEvent[];
  #mark = { t: 0, wall: performance.now() };

  private constructor(bill: Bill, backlog: Frame) {
    this.events = eventsOf(backlog);
    this.isLive = !this.#hasEnded();
    this.show = this.isLive ? new Show(bill) : Show.replay(bill, this.events);
    if (!this.isLive) return;
    this.catchUp();
    this.seek(this.show.timeOf(backlog.now_ms));
  }

  static async open(matchId: string) {
    const path = `/api/matches/${encodeURIComponent(matchId)}`;
    const [bill, backlog] = await Promise.all([
      get<PublicMatchAnswer>(path),
      get<Frame>(`${path}/events`),
    ]);
    return new Player(bill, backlog);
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

  get isBehind() {
    const { show, t } = this;
    const next = show.beats
      .slice(show.count(t))
      .find(({ event }) => "text" in event || "move" in event);
    return this.isLive && t - (next?.at ?? t) > LONGEST_LAG_MS / 2;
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
    this.show = new Show(this.show.bill);
    for (const event of this.events) this.show.add(event, 0);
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
    for (const event of events) {
      const lag = this.show.length - this.show.timeOf(event.at_ms);
      const longest = lag > LONGEST_LAG_MS ? HURRIED_HOLD_MS : Infinity;
      this.events.push(event);
      this.show.add(event, this.isInCorner ? PLAYING_HOLD_MS : longest, this.t);
    }
    // A pause turns the clock back, which would take what has been shown off the stage again.
    if (events.some((event) => event.type === "paused")) this.catchUp();
    // Small differences are the network's jitter. Large ones are a pause, or a device that slept.
    const now = this.show.timeOf(now_ms);
    if (Math.abs(now - this.t) > 1_000) this.seek(now);
  }

  #hasEnded() {
    return this.events.at(-1)?.type === "match_complete";
  }
}
