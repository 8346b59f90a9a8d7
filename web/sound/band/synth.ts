// The parts from which the band's sounds are made. A wave is called once for each sample, in order.
import { SAMPLE_RATE, samplesIn } from "../clip.ts";
import type { Dice } from "../dice.ts";

/** A sound's value, this many seconds after it began. */
export type Wave = (seconds: number) => number;

const TAU = 2 * Math.PI;
/** A sound that stopped dead would click. */
const RELEASE = samplesIn(12);

export class Tape {
  readonly samples: Float32Array<ArrayBuffer>;

  constructor(ms: number) {
    this.samples = new Float32Array(samplesIn(ms));
  }

  add(at: number, ms: number, gain: number, wave: Wave) {
    const part = this.samples.subarray(samplesIn(at), samplesIn(at + ms));
    for (let i = 0; i < part.length; i++) {
      const release = Math.min(1, (part.length - i) / RELEASE);
      part[i] = (part[i] ?? 0) + wave(i / SAMPLE_RATE) * gain * release;
    }
  }
}

export const sine = (hertz: number, seconds: number) => Math.sin(TAU * hertz * seconds);
export const decay = (seconds: number, life: number) => Math.exp(-seconds / life);

/** Rises for `rise` seconds, and has gone by `end`. */
export const swell = (seconds: number, rise: number, end: number) =>
  Math.sin((Math.PI / 2) * (seconds < rise ? seconds / rise : (end - seconds) / (end - rise))) ** 2;

/** A resonant band-pass filter. A higher `sharpness` lets a narrower band through. */
export function band(sharpness: number) {
  let [low, middle] = [0, 0];
  return (input: number, hertz: number) => {
    const g = Math.tan((Math.PI * hertz) / SAMPLE_RATE);
    const passed = (g * (input - low) + middle) / (1 + g * (g + 1 / sharpness));
    middle = 2 * passed - middle;
    low += 2 * g * passed;
    return passed / sharpness;
  };
}

/** Noise around a pitch. */
export function hiss(dice: Dice, sharpness: number) {
  const filter = band(sharpness);
  return (hertz: number) => filter(dice() * 2 - 1, hertz);
}

/** A burst of noise that dies away, as of a snare, a cymbal or a clap. */
export function burst(dice: Dice, hertz: number, life: number): Wave {
  const noise = hiss(dice, 0.9);
  return (t) => noise(hertz) * decay(t, life);
}

/** A sawtooth whose pitch may change from one sample to the next. */
export function saw() {
  let phase = 0;
  return (hertz: number) => {
    phase = (phase + hertz / SAMPLE_RATE) % 1;
    return phase * 2 - 1;
  };
}

/** A drum's skin, whose pitch drops to `hertz`. It is overdriven so that a phone's speaker has something to play. */
export const thump =
  (hertz: number, life: number): Wave =>
  (t) =>
    Math.tanh(2 * sine(hertz, t + 0.06 * (1 - decay(t, 0.025))) * decay(t, life));

/** Struck metal or shell: partials, as multiples of `hertz`, of which the higher die sooner. */
export const ring =
  (hertz: number, partials: number[], life: number): Wave =>
  (t) =>
    partials.reduce((sum, p) => sum + (sine(hertz * p, t) * decay(t * p, life)) / p, 0);
