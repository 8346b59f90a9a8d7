// Plays clips into an audio context, a live one or a video's. Times here are the context's seconds.
import { type Clip, SAMPLE_RATE } from "./clip.ts";
import type { SoundCue } from "./cues.ts";

/** The share of their level that the beat, the effects and the crowd lose under a voice. */
const DUCK = 0.55;
/** Time constants. */
const FADE = { cut: 0.008, duck: 0.015, rise: 0.12 };
const VOLUME = 1.2;
const PAN = { a: -0.25, b: 0.25 };
/** The mix is left alone up to the knee, and bent so as never to pass the ceiling. That leaves room
 * for an audio codec's overshoot. */
const LIMIT = { knee: 0.6, ceiling: 0.85, loudest: 4 };

const CURVE = Float32Array.from({ length: 2_049 }, (_, i) => {
  const { knee, ceiling, loudest } = LIMIT;
  const input = (i / 1_024 - 1) * loudest;
  const over = Math.abs(input) - knee;
  if (over <= 0) return input;
  return Math.sign(input) * (knee + (ceiling - knee) * Math.tanh(over / (ceiling - knee)));
});

/** Cuts a sound off. Until that time comes, it can be called again with another. */
export type Cut = (time: number) => void;

export class Mixer {
  #context: BaseAudioContext;
  #mix: GainNode;
  /** All but the voices. */
  #bed: GainNode;

  constructor(context: BaseAudioContext) {
    this.#context = context;
    this.#mix = new GainNode(context, { gain: VOLUME / LIMIT.loudest });
    this.#bed = new GainNode(context);
    const limiter = new WaveShaperNode(context, { curve: CURVE });
    this.#bed.connect(this.#mix).connect(limiter).connect(context.destination);
  }

  /** A clip whose start has passed is joined part of the way through, so that it is in step. */
  play({ recipe, slot }: SoundCue, { samples }: Clip, start: number): Cut {
    const context = this.#context;
    const from = Math.max(start, context.currentTime);
    const end = start + samples.length / SAMPLE_RATE;
    if (end <= from) return () => {};
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    const fader = new GainNode(context);
    const panner = new StereoPannerNode(context, { pan: slot ? PAN[slot] : 0 });
    const isVoice = recipe.kind === "line";
    source
      .connect(fader)
      .connect(panner)
      .connect(isVoice ? this.#mix : this.#bed);
    source.start(from, from - start);
    const unduck = isVoice ? this.#duck(from, end) : undefined;
    return (time) => {
      const at = Math.max(time, context.currentTime);
      fader.gain.cancelScheduledValues(0).setTargetAtTime(0, at, FADE.cut);
      source.stop(at <= from ? at : at + 8 * FADE.cut);
      unduck?.(at);
    };
  }

  /** Each voice adds a dip of its own to the bed's gain, which goes when it is cut off. */
  #duck(from: number, end: number): Cut {
    const dip = new ConstantSourceNode(this.#context, { offset: 0 });
    dip.offset.setTargetAtTime(-DUCK, from, FADE.duck);
    dip.connect(this.#bed.gain);
    dip.start(from);
    return (time) => {
      const at = Math.min(time, end);
      dip.offset.cancelScheduledValues(at).setTargetAtTime(0, at, FADE.rise);
      dip.stop(at + 8 * FADE.rise);
    };
  }
}
