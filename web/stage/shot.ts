// One frame of the show: where things stand, and what time it is.
import { MEASURE_MS } from "../match/measures.ts";
import type { Cue, Scene } from "../match/scene.ts";
import type { Bill } from "../match/show.ts";
import type { Slot } from "../wire.ts";
import { clamp } from "./ink.ts";

export interface Layout {
  width: number;
  height: number;
  /** Where the scoreboard starts. A phone's own controls cover the top of a video. */
  top: number;
  /** Where the crabs stand. */
  ground: number;
  crabSize: number;
  /** From the middle to each crab. */
  reach: { rap: number; close: number; far: number };
  bubble: { top: number; bottom: number; width: number };
}

export const WIDE: Layout = {
  width: 1280,
  height: 720,
  top: 12,
  ground: 596,
  crabSize: 1,
  reach: { rap: 350, close: 205, far: 370 },
  bubble: { top: 148, bottom: 336, width: 1160 },
};

const upright = (height: number, top: number, ground: number, crabSize = 0.84): Layout => ({
  width: 720,
  height,
  top,
  ground,
  crabSize,
  reach: { rap: 184, close: 160, far: 215 },
  bubble: { top: top + 200, bottom: ground - 300 * crabSize, width: 660 },
});

export const PHONE = upright(980, 16, 810);
/** A phone's stage when it shares the screen with a player's controls. */
const SQUARE = upright(720, 8, 600, 0.66);
export const VIDEO = upright(1280, 90, 1000);

/** The layout of a stage that the style sheet has given this shape. */
export function layoutFor({ width, height }: { width: number; height: number }) {
  const shape = height / width;
  return shape > 1.2 ? PHONE : shape > 0.8 ? SQUARE : WIDE;
}

export const isUpright = (layout: Layout) => layout.height >= layout.width;

/** The way that a slot faces. */
export const facing = (slot: Slot) => (slot === "a" ? 1 : -1);

/** How far a voice that is being heard has got. */
export interface Lips {
  /** When its speech began. */
  since: number;
  /** How many of the text's characters it has said. */
  said: number;
  /** From 0, a shut mouth, to 1. */
  open: number;
}

export interface Shot {
  layout: Layout;
  bill: Bill;
  scene: Scene;
  /** Show time. */
  t: number;
  /** Match time. */
  at: number;
  /** The viewer has asked for less motion. */
  isCalm: boolean;
  lips?: Lips;
}

export const age = (shot: Shot, cue?: Cue) => (cue ? shot.t - cue.since : Infinity);

/** How far a movement that starts `delay` after its cue has got. With less motion, it jumps. */
export function progress(shot: Shot, cue: Cue | undefined, ms: number, delay = 0) {
  const elapsed = age(shot, cue) - delay;
  return shot.isCalm ? Number(elapsed >= 0) : clamp(elapsed / ms);
}

/** Radians a second, for things that move to the music: half a turn with each beat. */
export const TEMPO = (4 * Math.PI * 1000) / MEASURE_MS;

/** Seconds, for things that sway and drift. With less motion, they stand still. */
export const drift = (shot: Shot) => (shot.isCalm ? 0 : shot.t / 1000);
