// Raps one line: the engine pronounces it, and this gives it its rhythm, tune and level.
import { type Clip, type LineRecipe, loudness, SAMPLE_RATE, silence } from "../clip.ts";
import {
  FLITE_RATE,
  FRAME_MS,
  FRAME_SAMPLES,
  type Frame,
  isVowel,
  type Phone,
  pronounce,
} from "./flite.ts";
import { fitToMeasure, rhymeOf, type TimedPhone } from "./rhythm.ts";
import { tokensOf } from "./spelling.ts";
import type { Voice } from "./voices.ts";

type Speech = Awaited<ReturnType<typeof pronounce>>;

const LOUDNESS = 0.17;
const PEAK = 0.7;
/** A sound under this share of the first vowel's peak is not heard over the beat. */
const UNHEARD = 0.12;
/** Flite stresses these, and a rapper does not. */
const PRONOUN = /^(ime|(i|you|he|she|it|we|they)('[a-z]+)?|my|your|me|us|them)$/;
const FADE_FRAMES = 4;
/** How far a stress raises the pitch and the level, and over how many frames it dies away. */
const ACCENT = { pitch: 0.1, gain: 0.2, frames: 22 };

export async function rap(speaker: WebAssembly.Module, recipe: LineRecipe): Promise<Clip> {
  const tokens = recipe.words.flatMap((word, i) =>
    tokensOf(word).map((text) => ({ text, word: i })),
  );
  if (!tokens.length) return silence();
  const speech = await pronounce(speaker, tokens.map(({ text }) => text).join(" "));
  const unstressed = (phone: Phone): Phone =>
    phone.kind === "stressed vowel" && PRONOUN.test(tokens[phone.token]?.text ?? "")
      ? { ...phone, kind: "weak vowel" }
      : phone;
  const sounds = trimmed(speech, recipe.voice).map(unstressed);
  if (!sounds.length) return silence();
  const phones = fitToMeasure(sounds);
  const samples = speech.say(framesOf(speech, phones, recipe), recipe.voice.throat);

  let to = 0;
  const words = recipe.words.map((_, word) => {
    const own = phones.filter((p) => p.kind !== "pause" && tokens[p.token]?.word === word);
    const from = (own[0]?.start ?? to / FRAME_MS) * FRAME_MS;
    to = from + own.reduce((sum, { length }) => sum + length * FRAME_MS, 0);
    return { from, to };
  });
  return { samples: levelled(upsampled(brightened(samples))), words };
}

/** Without the silence at either end, which includes the closed lips before a "p". */
function trimmed({ phones, pitchOf, say }: Speech, voice: Voice): Phone[] {
  const isSound = ({ kind }: Phone) => kind !== "pause";
  const sounds = phones.slice(phones.findIndex(isSound), phones.findLastIndex(isSound) + 1);
  const [start, end] = [sounds[0]?.from ?? 0, sounds.find(isVowel)?.to ?? 0];
  if (end <= start + 1) return [];
  const opening = Array.from({ length: end - start }, (_, i) => start + i).map((source) => ({
    source,
    hertz: tune(voice, pitchOf(source), 0),
    gain: 1,
  }));
  const samples = say(opening, voice.throat);
  const peak = Math.max(...samples.map(Math.abs));
  const onset = samples.findIndex((sample) => Math.abs(sample) > peak * UNHEARD);
  const heard = start + Math.floor(onset / FRAME_SAMPLES) - FADE_FRAMES;
  return sounds
    .map((phone) => ({ ...phone, from: Math.max(phone.from, heard) }))
    .filter(({ from, to }) => to > from);
}

function framesOf({ pitchOf }: Speech, phones: TimedPhone[], { voice, speed }: LineRecipe) {
  const accentAt = accents(phones);
  const frames: Frame[] = [];
  for (const { from, to, start, length } of phones) {
    for (let time = frames.length * speed; time < start + length; time = frames.length * speed) {
      const source = Math.floor(from + (Math.max(0, time - start) / length) * (to - from));
      const accent = accentAt(time);
      const hertz = tune(voice, pitchOf(source), accent);
      frames.push({ source, hertz, gain: 1 + ACCENT.gain * accent });
    }
  }
  for (const [i, frame] of frames.slice(-FADE_FRAMES).entries()) frame.gain /= 2 ** (i + 1);
  return frames;
}

const tune = ({ hertz, melody }: Voice, natural: number, accent: number) =>
  natural && hertz * (natural * (1 + ACCENT.pitch * accent)) ** melody;

/** How strongly each moment is stressed: up to 1 at a stress, and 2 at the rhyme. */
function accents(phones: TimedPhone[]) {
  const rhyme = rhymeOf(phones);
  const peaks = phones.flatMap(({ kind, start, length }, i) => {
    const height = i === rhyme ? 2 : Number(kind === "stressed vowel");
    return height ? { time: start + length / 3, height } : [];
  });
  return (time: number) =>
    Math.max(
      0,
      ...peaks.map((p) => p.height * Math.exp(-(((time - p.time) / ACCENT.frames) ** 2))),
    );
}

/** Turns down what is under about 500 Hz. The speakers are boomy, and that range is the beat's. */
function brightened(samples: Float32Array) {
  let low = 0;
  return samples.map((sample) => {
    low += (sample - low) * 0.2;
    return sample - low * 0.75;
  });
}

/** By a windowed sinc. A browser's own resampling of a buffer is linear, and whistles. */
function upsampled(samples: Float32Array) {
  const [times, reach] = [SAMPLE_RATE / FLITE_RATE, 8];
  const taps = Float32Array.from({ length: 2 * reach * times }, (_, i) => {
    const x = Math.PI * (i / times - reach);
    return x ? (Math.sin(x) / x) * Math.cos(x / reach / 2) ** 2 : 1;
  });
  const wide = new Float32Array(samples.length * times);
  for (let i = 0; i < wide.length; i++) {
    let sum = 0;
    for (let tap = i % times; tap < taps.length; tap += times) {
      sum += (taps[tap] ?? 0) * (samples[(i - tap) / times + reach] ?? 0);
    }
    wide[i] = sum;
  }
  return wide;
}

/** Every line is equally loud, with its peaks rounded off. */
function levelled(samples: Float32Array<ArrayBuffer>) {
  const gain = LOUDNESS / (loudness(samples) || 1);
  return samples.map((sample) => PEAK * Math.tanh((sample * gain) / PEAK));
}
