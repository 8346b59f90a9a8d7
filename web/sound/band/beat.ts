// One measure of the beat. The match's seed chooses the key, the chords, the kick and the riff.
import { MEASURE_MS } from "../../match/measures.ts";
import { diceOf, pick } from "../dice.ts";
import { burst, decay, ring, sine, Tape, thump, type Wave } from "./synth.ts";

/** The chords come round after this many measures. */
export const LOOP = 4;
const RING_MS = 400;

/** A mark for each sixteenth: `x` is a stroke, and `o` a soft one. A kick's `?` is the seed's to choose. */
const GROOVES = {
  lounge: { kick: "x.........o.....", snare: "....o.......o...", hat: "o.o.o.o.o.o.o.o." },
  suspense: { kick: "x..o....x..o....", snare: "oooooooooooooooo", hat: "................" },
  opening: { kick: "x..?...?x.?.....", snare: "....x.......x...", hat: "x.o.x.o.x.o.x.o." },
  battle: { kick: "x..?..x.?.x..?..", snare: "....x..o....x...", hat: "x.oox.o.x.oox.oo" },
  closing: { kick: "x.?x..x.x.?x..?.", snare: "....x.......x..o", hat: "xoxoxoxoxoxoxoxo" },
  fight: { kick: "x..?x?..x..?x?..", snare: "..x...x...x...xo", hat: "xoxoxoxoxoxoxoxo" },
};
export type Groove = keyof typeof GROOVES;

const RIFFS: Partial<Record<Groove, string>> = {
  opening: "x.....x...x.....",
  battle: "x..x..x...x..x..",
  closing: "x.xx..x.x.xx..x.",
  fight: "x.ox.ox.x.ox.oxo",
};

/** Each chord's root in a minor key, in semitones, and whether it is major. */
const CHORDS = {
  i: [0, false],
  III: [3, true],
  iv: [5, false],
  v: [-5, false],
  VI: [-4, true],
  VII: [-2, true],
} as const;
const PROGRESSIONS = [
  ["i", "i", "VI", "v"],
  ["i", "VI", "iv", "v"],
  ["i", "III", "VII", "iv"],
  ["i", "VII", "VI", "VII"],
  ["i", "iv", "i", "v"],
] as const;

const bass =
  (hertz: number): Wave =>
  (t) =>
    Math.tanh(2.5 * sine(hertz, t) * decay(t, 0.3)) * Math.min(1, t * 200);

/** An electric piano. */
const keys =
  (hertz: number): Wave =>
  (t) =>
    sine(hertz, t + (sine(hertz, t) * 0.25 * decay(t, 0.3)) / hertz) * decay(t, 0.9);

export function beat(seed: number, groove: Groove, measure: number, speed: number) {
  const dice = diceOf(seed);
  const key = 55 * 2 ** (pick(dice, [-1, 0, 1, 2, 3, 5]) / 12);
  const [root, isMajor] = CHORDS[pick(dice, PROGRESSIONS)[measure] ?? "i"];
  const note = (semitones: number) => key * 2 ** ((root + semitones) / 12);
  const chord = [0, isMajor ? 4 : 3, 7] as const;
  const { kick, snare, hat } = GROOVES[groove];
  const sixteenth = MEASURE_MS / speed / 16;
  const tape = new Tape(sixteenth * 16 + RING_MS);
  // Apart from `dice`, so that the riff is the same in every groove and at every speed.
  const noise = diceOf(seed + measure);

  for (const third of chord) tape.add(0, sixteenth * 16, 0.035, keys(note(third + 24)));
  for (let step = 0; step < 16; step++) {
    const [isChosen, tone] = [dice() < 0.5, pick(dice, [...chord, 12])];
    const force = (marks = "") =>
      ({ x: 1, o: 0.4, "?": isChosen ? 0.8 : 0 })[marks.charAt(step)] ?? 0;
    const play = (gain: number, ms: number, wave: Wave) =>
      gain && tape.add(step * sixteenth, ms, gain, wave);
    play(force(kick) * 0.27, 260, thump(50, 0.07));
    play(force(kick) * 0.1, sixteenth * 3, bass(note(0)));
    play(force(snare) * 0.42, 240, burst(noise, 2_600, 0.055));
    play(force(snare) * 0.1, 120, thump(180, 0.03));
    play(force(hat) * 0.13, 80, burst(noise, 9_500, 0.018));
    play(force(RIFFS[groove]) * 0.06, RING_MS, ring(note(tone + 36), [1, 2, 4], 0.18));
  }
  return tape.samples;
}
