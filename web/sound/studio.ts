// Has clips made by two workers, so that speech never holds up the beat, and keeps the latest ones.
import { type Clip, type Recipe, silence } from "./clip.ts";
import { Downloads } from "./downloads.ts";
import type { Order } from "./worker.ts";

/** About 40 MB, and more than a minute of a video uses. */
const MOST_CLIPS = 80;

/** A worker that is given one order at a time. */
class Desk {
  isBusy = false;
  #worker = new Worker("/sound-worker.js", { type: "module" });
  #hasStopped = new Promise<undefined>((resolve) => {
    this.#worker.onerror = () => resolve(undefined);
  });

  /** Gives nothing if it fails. */
  make(order: Order) {
    const reply = new Promise<Clip | undefined>((resolve) => {
      this.#worker.onmessage = ({ data }) => resolve(data);
    });
    this.#worker.postMessage(order);
    return Promise.race([reply, this.#hasStopped]);
  }

  close() {
    this.#worker.terminate();
  }
}

export class Studio {
  readonly downloads = new Downloads();
  /** Whether any line could not be spoken, and whether the latest could not. */
  hasLostVoice = false;
  isVoiceless = false;
  #desks = { speech: new Desk(), band: new Desk() };
  #clips = new Map<string, Clip>();

  /** The clip, if it has been made. */
  clip(recipe: Recipe) {
    const key = JSON.stringify(recipe);
    const clip = this.#clips.get(key);
    // A map is in the order of insertion, so this keeps the least recently used at its front.
    if (clip && this.#clips.delete(key)) this.#clips.set(key, clip);
    return clip;
  }

  /** Nothing queues, so that scrubbing leaves no backlog of clips that nobody will hear. */
  canMake(recipe: Recipe) {
    return !this.#deskFor(recipe).isBusy;
  }

  /** What cannot be made is silent. */
  async make(recipe: Recipe) {
    const desk = this.#deskFor(recipe);
    desk.isBusy = true;
    const order = await this.#orderFor(recipe);
    const made = order && (await desk.make(order));
    const clip = made ?? silence();
    desk.isBusy = false;
    if (recipe.kind === "line") this.isVoiceless = !made;
    this.hasLostVoice ||= this.isVoiceless;
    this.#clips.set(JSON.stringify(recipe), clip);
    for (const key of [...this.#clips.keys()].slice(0, -MOST_CLIPS)) this.#clips.delete(key);
    return clip;
  }

  close() {
    for (const desk of Object.values(this.#desks)) desk.close();
  }

  #deskFor({ kind }: Recipe) {
    return kind === "line" ? this.#desks.speech : this.#desks.band;
  }

  async #orderFor(recipe: Recipe): Promise<Order | undefined> {
    if (recipe.kind !== "line") return recipe;
    const file = await this.downloads.get(recipe.voice.speaker);
    return file && { ...recipe, file };
  }
}
