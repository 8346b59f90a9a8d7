// What the worker is asked for, and what it makes. The same recipe always gives the same clip.
import type { Crowd } from "../wire.ts";
import type { Groove } from "./band/beat.ts";
import type { Effect } from "./band/effects.ts";
import type { Voice } from "./speech/voices.ts";

export const SAMPLE_RATE = 48_000;

export interface LineRecipe {
  kind: "line";
  voice: Voice;
  /** The words of one measure, as they were written. */
  words: string[];
  /** A faster show has shorter measures at the same pitch. */
  speed: number;
}

export type BandRecipe =
  | { kind: "beat"; seed: number; groove: Groove; measure: number; speed: number }
  | { kind: "effect"; seed: number; effect: Effect }
  | { kind: "crowd"; seed: number; mood: Crowd };

export type Recipe = LineRecipe | BandRecipe;

export interface Clip {
  samples: Float32Array<ArrayBuffer>;
  /** When each word of a line starts and ends, in show time from the start of its measure. */
  words?: { from: number; to: number }[];
}

export const silence = (): Clip => ({ samples: new Float32Array(1) });

export const samplesIn = (ms: number) => Math.round((ms * SAMPLE_RATE) / 1000);

/** The root of the mean square. */
export const loudness = (samples: Float32Array) =>
  Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / (samples.length || 1));
