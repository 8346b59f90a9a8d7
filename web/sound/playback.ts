// Keeps the sound in step with a player, through pauses, scrubbing and changes of speed.
import type { Player } from "../match/player.ts";
import { cuesOf } from "./cues.ts";
import { lipsAt } from "./lips.ts";
import { type Cut, Mixer } from "./mixer.ts";
import { voicesOf } from "./speech/voices.ts";
import { Studio } from "./studio.ts";

const TICK_MS = 40;
/** A busy page can miss ticks for this long and drop no sound. */
const SCHEDULED_MS = 1_500;
const PREPARED_MS = 6_000;
/** If the sound is further than this from the picture, the show has jumped. */
const MOST_DRIFT_S = 0.08;
const TOUCHES = ["click", "keyup"];

export class Playback {
  readonly studio = new Studio();
  #context = new AudioContext();
  #mixer = new Mixer(this.#context);
  #player?: Player;
  #playing = new Map<string, { cut: Cut; until: number }>();
  /** Where show time 0 falls on the context's clock. */
  #origin = 0;
  #timer = setInterval(() => this.#tick(), TICK_MS);

  #isTouched = false;
  #unblock = () => {
    this.#isTouched = true;
    this.#context.resume();
  };

  constructor() {
    for (const touch of TOUCHES) addEventListener(touch, this.#unblock);
  }

  /** A browser plays nothing until someone has touched the page. */
  get isBlocked() {
    return this.#context.state !== "running" && !this.#isTouched;
  }

  follow(player?: Player) {
    this.#player = player;
    if (!player) return;
    const { fighters } = player.show.bill;
    for (const { speaker } of Object.values(voicesOf(fighters))) this.studio.downloads.get(speaker);
  }

  lips({ show, t, speed }: Player) {
    return lipsAt(this.studio, show, t, speed);
  }

  close() {
    clearInterval(this.#timer);
    for (const touch of TOUCHES) removeEventListener(touch, this.#unblock);
    this.#player = undefined;
    this.studio.close();
    this.#context.close();
  }

  #tick() {
    if (!this.#player) return this.#keep(new Set());
    const { show, t, speed, isPaused } = this.#player;
    const cues = cuesOf(show, t, t + PREPARED_MS * speed, speed);
    for (const { recipe } of cues) {
      if (this.studio.clip(recipe) || !this.studio.canMake(recipe)) continue;
      this.studio.make(recipe).then(() => this.#tick());
    }
    if (isPaused || this.#context.state !== "running") return this.#keep(new Set());

    const seconds = (showTime: number) => showTime / speed / 1000;
    const { currentTime, outputLatency = 0 } = this.#context;
    const origin = currentTime - outputLatency - seconds(t);
    if (!this.#playing.size || Math.abs(origin - this.#origin) > MOST_DRIFT_S) {
      this.#keep(new Set());
      this.#origin = origin;
    }
    const wanted = new Set<string>();
    for (const cue of cues.filter(({ since }) => since < t + SCHEDULED_MS * speed)) {
      const key = JSON.stringify([cue.since, cue.recipe]);
      const clip = this.studio.clip(cue.recipe);
      const sound = this.#playing.get(key);
      wanted.add(key);
      // In a live match, what comes next can cut a sound short.
      if (!clip || sound?.until === cue.until) continue;
      const cut = sound?.cut ?? this.#mixer.play(cue, clip, this.#origin + seconds(cue.since));
      cut(this.#origin + seconds(cue.until));
      this.#playing.set(key, { cut, until: cue.until });
    }
    this.#keep(wanted);
  }

  /** Stops every other sound. */
  #keep(wanted: Set<string>) {
    for (const [key, { cut }] of this.#playing) {
      if (wanted.has(key)) continue;
      cut(0);
      this.#playing.delete(key);
    }
  }
}
