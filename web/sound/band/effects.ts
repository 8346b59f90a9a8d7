// The bell, the blows and the record's scratch.
import { between, type Dice, diceOf } from "../dice.ts";
import { band, burst, hiss, ring, saw, sine, swell, Tape, thump } from "./synth.ts";

function bell(strokes: number) {
  const tape = new Tape(1_400 + strokes * 220);
  for (let stroke = 0; stroke < strokes; stroke++) {
    tape.add(stroke * 220, 1_600, 0.15, ring(880, [1, 1.006, 2.32, 2.9, 4.25], 0.4));
  }
  return tape;
}

/** `weight` is from 0, a snip, to 1. */
function blow(dice: Dice, weight: number) {
  const tape = new Tape(500);
  tape.add(
    0,
    500,
    0.25 + 0.15 * weight,
    thump(between(dice, 130, 160) - 80 * weight, 0.04 + 0.07 * weight),
  );
  tape.add(0, 300, 0.8, burst(dice, 3_000 - 1_900 * weight, 0.02 + 0.04 * weight));
  // A shell cracks.
  for (let crack = 0; crack < weight * 6; crack++) {
    tape.add(between(dice, 15, 140), 40, 0.4, burst(dice, between(dice, 1_500, 4_500), 0.006));
  }
  return tape;
}

const EFFECTS = {
  bell: () => bell(1),
  "final bell": () => bell(3),
  "light blow": (dice: Dice) => blow(dice, 0.1),
  "heavy blow": (dice: Dice) => blow(dice, 1),
  block(dice: Dice) {
    const tape = new Tape(400);
    tape.add(0, 400, 0.3, ring(between(dice, 300, 380), [1, 1.7, 2.8, 4.1], 0.09));
    tape.add(0, 60, 0.5, burst(dice, 2_000, 0.008));
    return tape;
  },
  swing(dice: Dice) {
    const [tape, air] = [new Tape(420), hiss(dice, 2.5)];
    tape.add(0, 420, 0.9, (t) => air(350 + 9_000 * t * t) * swell(t, 0.32, 0.42));
    return tape;
  },
  scratch(dice: Dice) {
    const [tape, groove, filter] = [new Tape(320), saw(), band(2)];
    tape.add(0, 320, 0.7, (t) => {
      const hand = Math.abs(sine(4.7, t));
      return filter(groove(90 + 500 * hand) + dice() - 0.5, 600 + 2_200 * hand) * hand;
    });
    return tape;
  },
};
export type Effect = keyof typeof EFFECTS;

export const effect = (seed: number, name: Effect) => EFFECTS[name](diceOf(seed)).samples;
