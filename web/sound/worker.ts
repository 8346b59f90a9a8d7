// Makes clips, off the main thread. studio.ts starts it.
import { beat } from "./band/beat.ts";
import { crowd } from "./band/crowd.ts";
import { effect } from "./band/effects.ts";
import type { BandRecipe, Clip, LineRecipe } from "./clip.ts";
import { compileVoice } from "./speech/flite.ts";
import { rap } from "./speech/rap.ts";
import type { Speaker } from "./speech/voices.ts";

/** A line comes with its speaker's file. */
export type Order = BandRecipe | (LineRecipe & { file: Blob });

const speakers: Partial<Record<Speaker, WebAssembly.Module>> = {};

async function make(order: Order): Promise<Clip> {
  switch (order.kind) {
    case "line": {
      const speaker = speakers[order.voice.speaker] ?? (await compileVoice(order.file));
      speakers[order.voice.speaker] = speaker;
      return rap(speaker, order);
    }
    case "beat":
      return { samples: beat(order.seed, order.groove, order.measure, order.speed) };
    case "effect":
      return { samples: effect(order.seed, order.effect) };
    case "crowd":
      return { samples: crowd(order.seed, order.mood) };
  }
}

addEventListener("message", async ({ data }: MessageEvent<Order>) => {
  const clip = await make(data).catch((error) => console.warn(error));
  postMessage(clip, { transfer: clip ? [clip.samples.buffer] : [] });
});
