// The crowd's answer: a roar, a ripple of applause, or crickets.
import type { Crowd } from "../../wire.ts";
import { between, type Dice, diceOf } from "../dice.ts";
import { band, burst, saw, sine, swell, Tape } from "./synth.ts";

const LENGTH_MS = 2_000;

function applause(tape: Tape, dice: Dice, claps: number, ms: number) {
  for (let clap = 0; clap < claps; clap++) {
    const at = dice() * ms;
    const gain = between(dice, 0.15, 0.5) * swell(at, ms / 5, ms);
    tape.add(at, 50, gain, burst(dice, between(dice, 900, 2_600), 0.009));
  }
}

/** Many throats, each rising and falling in its own time, through the formants of "oh". */
function roar(tape: Tape, dice: Dice) {
  const throats = new Tape(LENGTH_MS);
  for (let fan = 0; fan < 18; fan++) {
    const [hertz, seconds, throat] = [between(dice, 110, 330), between(dice, 1, 1.5), saw()];
    throats.add(dice() * 200, seconds * 1000, 1, (t) => {
      const effort = swell(t, 0.3, seconds);
      return (throat(hertz * (0.8 + 0.35 * effort)) + dice() - 0.5) * effort;
    });
  }
  const [first, second, third] = [band(3), band(4), band(4)];
  let place = 0;
  tape.add(0, LENGTH_MS, 0.13, (t) => {
    const breath = throats.samples[place++] ?? 0;
    return (
      first(breath, 620 - 70 * t) +
      0.7 * second(breath, 1_050 - 100 * t) +
      0.3 * third(breath, 2_600)
    );
  });
}

function crickets(tape: Tape, dice: Dice) {
  const hertz = between(dice, 4_100, 4_700);
  for (const at of [100, 480, 860]) {
    tape.add(at, 135, 0.08, (t) => sine(hertz, t) * Math.max(0, sine(30, t)));
  }
}

export function crowd(seed: number, mood: Crowd) {
  const [tape, dice] = [new Tape(LENGTH_MS), diceOf(seed)];
  if (mood === "flat") crickets(tape, dice);
  if (mood === "warm") applause(tape, dice, 100, 1_300);
  if (mood === "pop") {
    roar(tape, dice);
    applause(tape, dice, 320, LENGTH_MS - 50);
  }
  return tape.samples;
}
