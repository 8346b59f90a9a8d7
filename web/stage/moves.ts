// Every move's choreography, as key poses. Each starts from the crab's standing pose and returns to it.
import type { Body, Face, Pose } from "./crab.ts";
import { mix, smooth } from "./ink.ts";
import { TEMPO } from "./shot.ts";

/** Every strike lands this long after it starts. */
export const IMPACT_MS = 380;

type Key = [ms: number, pose: Partial<Body>];

interface Move {
  face: Face;
  keys: Key[];
}

const FIERCE: Face = { eye: "fierce", mouth: "grit" };
const ROARING: Face = { eye: "fierce", mouth: "open" };
const SHOCKED: Face = { eye: "open", mouth: "gasp" };
const SMUG: Face = { eye: "smug", mouth: "smirk" };
const GLAD: Face = { eye: "glad", mouth: "grin" };

const move = (face: Face, ...keys: Key[]): Move => ({ face, keys });
const BOW = { lean: 20, crouch: 14, frontArm: 60, backArm: -10, squash: 0.9 };
const SMASH = move(
  ROARING,
  [90, { squash: 0.78 }],
  [280, { y: -170, dash: 0.6, turn: -16, frontArm: -50, frontClaw: 1.9, backArm: -20 }],
  [IMPACT_MS, { dash: 0.8, turn: 14, frontArm: 62, frontClaw: 2, squash: 0.85, pinch: 20 }],
  [600, { dash: 0.8, turn: 8, frontArm: 66, frontClaw: 1.8 }],
  [950, {}],
);

const MOVES: Record<string, Move> = {
  jab: move(
    FIERCE,
    [260, { x: -22, lean: -7, frontArm: -20 }],
    [IMPACT_MS, { dash: 0.7, lean: 7, frontArm: 62, frontClaw: 1.35, pinch: 22, scuttle: 1 }],
    [450, { dash: 0.7, frontArm: 58, frontClaw: 1.3 }],
    [720, {}],
  ),
  hook: move(
    FIERCE,
    [240, { x: -20, lean: 12, crouch: 14, frontArm: 120, frontClaw: 1.4 }],
    [IMPACT_MS, { dash: 1.1, y: -24, lean: -6, frontArm: 30, frontClaw: 1.7, backArm: 40 }],
    [520, { dash: 1.1, y: -40, lean: -16, frontArm: -30, frontClaw: 1.5, backArm: 50 }],
    [880, {}],
  ),
  kick: move(
    ROARING,
    [180, { squash: 0.8, x: -16 }],
    [IMPACT_MS, { dash: 1.2, y: -70, turn: -34, kick: 42, frontArm: -30, backArm: 50 }],
    [520, { dash: 1.1, y: -64, turn: -38, kick: 46, frontArm: -30, backArm: 50 }],
    [900, {}],
  ),
  hurricane_kick: move(
    ROARING,
    [100, { squash: 0.8 }],
    [IMPACT_MS, { dash: 1.1, y: -90, spin: 2, kick: 55, frontArm: 60, backArm: 60, turn: -12 }],
    [700, { dash: 0.6, y: -120, spin: 3.6, kick: 55, frontArm: 60, backArm: 60 }],
    [950, { spin: 4 }],
  ),
  claw_smash: SMASH,
  punish: SMASH,
  advance: move(FIERCE, [120, { lean: 9, scuttle: 1 }], [480, { lean: 9, scuttle: 1 }], [600, {}]),
  retreat: move(SMUG, [120, { lean: -9, scuttle: 1 }], [480, { lean: -9, scuttle: 1 }], [600, {}]),
  taunt: move(
    { eye: "smug", mouth: "open" },
    [180, { lean: -10, frontArm: -14, backArm: 40, pinch: 24, y: -14 }],
    [400, { lean: 10, frontArm: 40, backArm: -14, pinch: -20 }],
    [620, { lean: -10, frontArm: -14, backArm: 40, pinch: 24, y: -14 }],
    [900, {}],
  ),
  signature: move(
    ROARING,
    [150, { squash: 0.75 }],
    [450, { y: -90, spin: 1, backArm: -20, backClaw: 1.5, squash: 1.1 }],
    [750, { spin: 1, squash: 0.85, backArm: -20, backClaw: 1.5 }],
    [1_000, { spin: 1 }],
  ),
  interrupt: move(
    ROARING,
    [140, { x: 70, lean: 12, gape: 1.5, scuttle: 1, backArm: -20 }],
    [600, { x: 60, lean: 8, gape: 1.4 }],
    [950, {}],
  ),
  burned: move(
    SHOCKED,
    [300, {}],
    [480, { x: -26, y: -26, lean: -13, hat: 34, frontArm: 30, backArm: 30, gape: 1.2 }],
    [1_100, { x: -22, lean: -7, squash: 0.9 }],
    [1_450, {}],
  ),
  mercy: move(GLAD, [500, { dash: 0.5, scuttle: 1 }], [1_400, { dash: 0.5, ...BOW }], [1_900, {}]),
  respect: move(GLAD, [450, BOW], [1_300, BOW], [1_800, {}]),
  disrespect: move(
    SMUG,
    [400, { spin: 0.5, lean: -8, backArm: 70 }],
    [1_500, { spin: 0.5, x: -30, lean: -8, backArm: 40, scuttle: 1 }],
    [1_900, { spin: 1 }],
  ),
  struck: move(
    { eye: "shut", mouth: "gasp" },
    [70, { x: -56, turn: -15, squash: 0.86, hat: 44, frontArm: 45, backArm: 45 }],
    [260, { x: -64, turn: -8, hat: 12, scuttle: 1 }],
    [560, {}],
  ),
  block: move(FIERCE, [70, { x: -24, squash: 0.9, lean: -5 }], [420, {}]),
  dodge: move(SMUG, [140, { x: -84, y: -30, turn: -20 }], [300, { x: -84, turn: -10 }], [560, {}]),
};

/** The pose `ms` into a move, or the standing pose if the move is not under way. */
export function perform(standing: Pose, name: string, ms: number): Pose {
  const { face, keys = [] } = MOVES[name] ?? {};
  const index = keys.findIndex(([due]) => due > ms);
  const next = keys[index];
  if (!next || ms < 0) return standing;
  const [start, from] = keys[index - 1] ?? [0, {}];
  const [end, to] = next;
  // A guard comes down for the length of a move.
  const pose = { ...standing, ...face, wrist: name === "block" ? standing.wrist : 0 };
  for (const part of Object.keys({ ...from, ...to }) as (keyof Body)[]) {
    const share = smooth((ms - start) / (end - start));
    pose[part] = mix(from[part] ?? standing[part], to[part] ?? standing[part], share);
  }
  return pose;
}

/** A winner's dance, which goes on for ever. */
export function celebrate(name: string, seconds: number): Partial<Pose> {
  const hop = Math.abs(Math.sin(seconds * 5));
  const sway = Math.sin(seconds * 2.2);
  const dip = smooth(sway + 0.5);
  const dances: Record<string, Partial<Pose>> = {
    spin: { spin: Math.floor(seconds * 0.8) + smooth(((seconds * 0.8) % 1) * 2), y: -hop * 30 },
    moonwalk: {
      ...SMUG,
      x: sway * 46,
      scuttle: 1,
      lean: Math.cos(seconds * 2.2) * -9,
      backArm: 60,
    },
    bow: { lean: BOW.lean * dip, crouch: BOW.crouch * dip, frontArm: BOW.frontArm * dip },
    "claws-up": { y: -hop * 44, hat: hop * 10, mouth: "open", frontClaw: 1.2, backClaw: 1.2 },
  };
  const arms = -22 * hop;
  return { ...GLAD, frontArm: arms, backArm: arms, pinch: hop * 24 - 6, ...dances[name] };
}

/** Moving to the beat, with the mouth going. A voice says how `open` that is. */
export function rap(
  seconds: number,
  open = 0.5 + 0.5 * Math.sin(seconds * 21) * Math.sin(seconds * 6.3),
): Partial<Pose> {
  const beat = Math.sin(seconds * TEMPO * 2);
  return {
    eye: "fierce",
    mouth: "open",
    gape: 0.4 + 0.75 * open,
    crouch: 4 + beat * 6,
    lean: 4 + Math.sin(seconds * TEMPO) * 4,
    frontArm: 32 + beat * 3,
    wrist: -72,
    backArm: 18 + Math.sin(seconds * TEMPO) * 30,
    pinch: beat * 18,
  };
}

/** Breathing, and a blink now and then. */
export function idle(seconds: number): Partial<Pose> {
  const breath = Math.sin(seconds * TEMPO);
  return {
    crouch: breath * 3,
    frontArm: 8 + Math.sin((seconds * TEMPO) / 2) * 4,
    backArm: 12 + breath * 4,
    pinch: Math.max(0, Math.sin(seconds * 1.7)) ** 8 * 22,
    ...(seconds % 3.7 > 3.55 && { eye: "shut" }),
  };
}
