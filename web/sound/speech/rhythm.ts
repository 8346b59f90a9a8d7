// Fits a line to its measure. It starts on the downbeat, its stresses lean towards beats, and its rhyme
// lands on the last beat. Times here are in the engine's frames.
import { MEASURE_MS } from "../../match/measures.ts";
import { FRAME_MS, isVowel, type Phone } from "./flite.ts";

const SIXTEENTH = MEASURE_MS / FRAME_MS / 16;
/** A line ends a breath before its measure does. */
const ROOM = (MEASURE_MS - 50) / FRAME_MS;
/** What would be gabbled faster than this is left unsaid. */
const FASTEST = 2.6;
/** How readily each kind of phone stretches or shrinks. */
const GIVE = { pause: 3, "stressed vowel": 1, "weak vowel": 1, consonant: 0.6 };

// The costs that are weighed against that of bending the natural timing.
/** Of a stress on each sixteenth of a beat. */
const STRESS_COSTS = [0, 5, 1.5, 5];
/** Of a stress that falls where it may. */
const LOOSE_COST = 6;
/** Of the rhyme, by its sixteenth of the measure. Only a line of a few words ends early. */
const RHYME_COSTS: Record<number, number> = { 12: 0, 14: 6, 8: 50, 4: 70 };

/** The phone at `index` is to start at `time`. */
interface Pin {
  index: number;
  time: number;
  cost: number;
  before?: Pin;
}

export type TimedPhone = Phone & { start: number; length: number };

const lengthOf = (phones: Phone[]) => (phones.at(-1)?.to ?? 0) - (phones[0]?.from ?? 0);
const bending = (natural: number, length: number) => natural * Math.log(length / natural) ** 2;
const cheapest = (pins: Pin[]) => pins.reduce((best, pin) => (pin.cost < best.cost ? pin : best));

/** The last stress of the last word, or its last vowel if it has none. */
export function rhymeOf(phones: Phone[]) {
  const last = phones.at(-1)?.token;
  const stress = phones.findLastIndex((p) => p.token === last && p.kind === "stressed vowel");
  return stress >= 0 ? stress : phones.findLastIndex(isVowel);
}

/** The cheapest way to pin stresses to sixteenths, as a chain from the end of the line. */
function pin(phones: Phone[]): Pin {
  const rhyme = rhymeOf(phones);
  const start: Pin = { index: 0, time: 0, cost: 0 };
  const firstVowel = phones.findIndex(isVowel);
  const stresses = [...phones.keys()].filter(
    (i) => i > firstVowel && (i === rhyme || (i < rhyme && phones[i]?.kind === "stressed vowel")),
  );
  const pins = [start];
  for (const index of stresses) {
    const earlier = pins.map((before) => ({
      before,
      natural: lengthOf(phones.slice(before.index, index)),
      loose: stresses.filter((i) => i > before.index && i < index).length,
    }));
    for (let sixteenth = 1; sixteenth < 16; sixteenth++) {
      const own = index === rhyme ? RHYME_COSTS[sixteenth] : STRESS_COSTS[sixteenth % 4];
      if (own === undefined) continue;
      const time = sixteenth * SIXTEENTH;
      const ways = earlier
        .filter(({ before }) => before.time < time)
        .map(({ before, natural, loose }) => {
          const cost =
            own + before.cost + loose * LOOSE_COST + bending(natural, time - before.time);
          return { index, time, cost, before };
        });
      pins.push(cheapest(ways));
    }
  }
  const lasts = pins.filter(({ index }) => index === (stresses.at(-1) ?? 0));
  return cheapest(
    lasts.map((before) => {
      const natural = lengthOf(phones.slice(before.index));
      const time = Math.min(before.time + natural, ROOM);
      const cost = before.cost + bending(natural, time - before.time);
      return { index: phones.length, time, cost, before };
    }),
  );
}

/** Stretches or shrinks a run of phones to fill the time between two pins. */
function fill(phones: Phone[], start: number, end: number): TimedPhone[] {
  const ratio = (end - start) / lengthOf(phones);
  const wishes = phones.map(({ kind, from, to }) => (to - from) * ratio ** GIVE[kind]);
  const scale = (end - start) / wishes.reduce((sum, wish) => sum + wish);
  let time = start;
  return phones.map((phone, i) => {
    const length = (wishes[i] ?? 0) * scale;
    time += length;
    return { ...phone, start: time - length, length };
  });
}

/** `line` starts and ends with a sound. */
export function fitToMeasure(line: Phone[]): TimedPhone[] {
  const phones = line.filter(({ to }) => to - (line[0]?.from ?? 0) <= ROOM * FASTEST);
  const timed: TimedPhone[] = [];
  for (let to = pin(phones); to.before; to = to.before) {
    timed.unshift(...fill(phones.slice(to.before.index, to.index), to.before.time, to.time));
  }
  return timed;
}
