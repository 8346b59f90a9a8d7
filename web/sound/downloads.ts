// Fetches speakers' files from the arena. Their names hold a hash, so the browser keeps them.
import awb from "../../data/voices/awb.wasm.gz";
import rms from "../../data/voices/rms.wasm.gz";
import slt from "../../data/voices/slt.wasm.gz";
import type { Speaker } from "./speech/voices.ts";

const FILES: Record<Speaker, string> = { awb, rms, slt };
/** About the size of each. A response need not state its length. */
const FILE_BYTES = 2_000_000;

export class Downloads {
  #files = new Map<Speaker, Promise<Blob | undefined>>();
  #bytes = 0;
  #unfinished = 0;

  /** From 0 to 1 while any is on its way. */
  get progress() {
    return this.#unfinished ? this.#bytes / (this.#files.size * FILE_BYTES) : undefined;
  }

  /** Gives nothing if the file cannot be had, and tries again when next asked. */
  get(speaker: Speaker) {
    const file =
      this.#files.get(speaker) ??
      this.#fetch(speaker).catch(() => void this.#files.delete(speaker));
    this.#files.set(speaker, file);
    return file;
  }

  async #fetch(speaker: Speaker) {
    this.#unfinished++;
    try {
      const { ok, body } = await fetch(new URL(FILES[speaker], import.meta.url));
      if (!ok) throw new Error(`There is no ${speaker} voice.`);
      const counter = new TransformStream<Uint8Array>({
        transform: (chunk, onward) => {
          this.#bytes += chunk.length;
          onward.enqueue(chunk);
        },
      });
      return await new Response(body?.pipeThrough(counter)).blob();
    } finally {
      this.#unfinished--;
    }
  }
}
