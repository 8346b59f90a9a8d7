// The screen's line to the event's room. Without the screen's key there is none, and only the show.
import { isFinal, post } from "../api.ts";
import { asHost } from "../host/desk.ts";
import { recall, remember } from "../stored.ts";
import type { HostViewReply, ScreenViewReply } from "../wire.ts";

export class RoomLink {
  view?: ScreenViewReply;
  #heardAt = 0;
  #key?: string;
  #isRefused = false;
  readonly #path: string;
  readonly #openedAt = Date.now();

  constructor(id: string) {
    this.#path = `/api/rooms/${id}`;
    this.#key = location.hash.slice(1) || recall(`screen.${id}`);
    if (!location.hash) return;
    remember(`screen.${id}`, this.#key);
    // The whole room can read the address bar.
    history.replaceState(null, "", location.pathname);
  }

  /** Only while a vote is open. */
  get closesInMs() {
    const ballot = this.view?.ballot;
    return ballot?.state === "open"
      ? ballot.closes_in_ms - (Date.now() - this.#heardAt)
      : undefined;
  }

  /** Says which match is on stage, and whether its last bar has been shown. */
  async cue(match_id: string | undefined, is_shown: boolean) {
    if (this.#isRefused) return;
    const hadKey = this.#key !== undefined;
    try {
      this.#key ??= (await asHost<HostViewReply>(`${this.#path}/host`, {})).screen_key;
      const cue = { screen_key: this.#key, opened_at_ms: this.#openedAt, match_id, is_shown };
      this.view = await post<ScreenViewReply>(`${this.#path}/screen`, cue);
      this.#heardAt = Date.now();
    } catch (error) {
      if (!isFinal(error)) throw error;
      // A key that has lapsed does not matter in the host's own browser.
      [this.#key, this.view, this.#isRefused] = [undefined, undefined, !hadKey];
    }
  }
}
