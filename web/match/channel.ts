// Chooses what a screen that nobody tends shows: the best live match, or else replays in turn.

import { get, listLive } from "../api.ts";
import { bestMatch } from "../best-match.ts";
import { isPlayedOut } from "../rules.ts";
import type { MatchListReply } from "../wire.ts";
import { Player } from "./player.ts";

/** How often it looks for a live match while it has none. */
const LOOK_EVERY_MS = 10_000;
/** How long a result stays up. */
const CURTAIN_MS = 3_000;
/** A live match in which nothing has happened for this long makes way, and is then left alone for a while. */
const STALLED_MS = 60_000;
const PASSED_OVER_MS = 5 * 60_000;

export class Channel {
  player?: Player;
  /** When each match was last on, by `performance.now()`. */
  #lastOn = new Map<string, number>();
  #lookedAt = -Infinity;

  /** Changes the match if it is time to. Call it every second or so, one call at a time. */
  async tune() {
    const { player } = this;
    const now = performance.now();
    if (player) this.#lastOn.set(player.show.bill.match_id, now);
    const idle = player ? player.t - player.show.length : Infinity;
    if (player?.isLive && idle < STALLED_MS) return;
    const hasJustEnded =
      !player?.isLive && idle > CURTAIN_MS && now - this.#lookedAt > idle - CURTAIN_MS;
    if (!hasJustEnded && now - this.#lookedAt < LOOK_EVERY_MS) return;
    this.#lookedAt = now;
    const next =
      (await this.#bestLive(now)) ?? (idle > CURTAIN_MS ? await this.#stalestReplay() : undefined);
    if (next) this.player = await Player.open(next.match_id);
    else if (idle > CURTAIN_MS && !player?.isLive) this.player = undefined;
  }

  async #bestLive(now: number) {
    const matches = await listLive();
    return bestMatch(matches.filter((match) => now - this.#whenOn(match) > PASSED_OVER_MS));
  }

  /** Those that have not been on come first, newest first. */
  async #stalestReplay() {
    const { recent } = await get<MatchListReply>("/api/matches");
    const whole = recent.filter(({ outcome_reason }) => isPlayedOut(outcome_reason));
    return whole.toSorted((x, y) => this.#whenOn(x) - this.#whenOn(y))[0];
  }

  #whenOn({ match_id }: { match_id: string }) {
    return this.#lastOn.get(match_id) ?? Number.MIN_SAFE_INTEGER;
  }
}
