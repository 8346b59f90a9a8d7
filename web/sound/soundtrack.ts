// A show's sound for a video: the same cues and mixer, as fast as they can be made.
import type { Show } from "../match/show.ts";
import { SAMPLE_RATE, samplesIn } from "./clip.ts";
import { cuesOf } from "./cues.ts";
import { Mixer } from "./mixer.ts";
import type { Studio } from "./studio.ts";

/** Mixing starts this early, so that fades are as they would have been had it never stopped. */
const RUN_UP_MS = 1_000;
export const CHANNELS = 2;

/** The sound between two show times. One stretch follows another with no seam. */
export async function soundtrack(studio: Studio, show: Show, from: number, to: number) {
  const start = from - RUN_UP_MS;
  const context = new OfflineAudioContext(CHANNELS, samplesIn(to - start), SAMPLE_RATE);
  const mixer = new Mixer(context);
  for (const cue of cuesOf(show, start, to)) {
    const clip = studio.clip(cue.recipe) ?? (await studio.make(cue.recipe));
    const cut = mixer.play(cue, clip, (cue.since - start) / 1000);
    cut((cue.until - start) / 1000);
  }
  const mixed = await context.startRendering();
  const stretch = context.createBuffer(CHANNELS, samplesIn(to - from), SAMPLE_RATE);
  for (let channel = 0; channel < CHANNELS; channel++) {
    stretch.copyToChannel(mixed.getChannelData(channel).subarray(samplesIn(RUN_UP_MS)), channel);
  }
  return stretch;
}
