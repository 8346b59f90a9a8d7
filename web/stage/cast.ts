// The two crabs: where each stands, and what the scene has it doing.
import { type Cue, other, SLOTS, type Speech } from "../match/scene.ts";
import type { Slot } from "../wire.ts";
import { type Pose, paintCrab, REST } from "./crab.ts";
import { mix, type Pen, placed, smooth } from "./ink.ts";
import { costumeOf } from "./looks.ts";
import { celebrate, IMPACT_MS, idle, perform, rap } from "./moves.ts";
import { age, drift, facing, progress, type Shot } from "./shot.ts";

/** How near two crabs' middles come when a strike lands. */
const CONTACT = 190;
/** The share of a bubble's time in which its words arrive. */
const SPOKEN_SHARE = 0.7;

const STANCES = {
  block: { frontArm: 52, wrist: -112, backArm: -28, crouch: 12, mouth: "grit" },
  dodge: { lean: -9, frontArm: 34, backArm: 40, scuttle: 0.35, eye: "smug", mouth: "smirk" },
} as const;

/** How many of a speech's characters have been said: by its voice, or evenly if none is heard. */
export function saidOf(shot: Shot, speech: Cue<Speech>) {
  if (shot.lips?.since === speech.since) return shot.lips.said;
  return speech.text.length * progress(shot, speech, talkingTime(speech));
}

const talkingTime = ({ since, until }: Cue<Speech>) => (until - since) * SPOKEN_SHARE;

export function standsAt(shot: Shot, slot: Slot) {
  const { reach, width } = shot.layout;
  const { step } = shot.scene;
  const arrived = smooth(progress(shot, step, 550));
  const range = mix(reach.close, reach.far, step?.isFar ? arrived : 1 - arrived);
  const apart = { "rap-battle": reach.rap, brawl: range, combat: range }[shot.bill.game_mode];
  return width / 2 - facing(slot) * apart;
}

export function paintCast(pen: Pen, shot: Shot) {
  const { layout } = shot;
  const gap = (standsAt(shot, "b") - standsAt(shot, "a")) / layout.crabSize - CONTACT;
  // Whoever moved last is in front.
  for (const slot of SLOTS.toSorted((x, y) => moved(shot, x) - moved(shot, y))) {
    const costume = costumeOf(shot.bill.fighters[slot]);
    const seconds = drift(shot) + (slot === "b" ? 1.3 : 0);
    const pose = poseOf(shot, slot, seconds, costume.celebration);

    placed(pen, { x: standsAt(shot, slot), y: layout.ground, size: layout.crabSize }, () => {
      pen.scale(facing(slot), 1);
      paintCrab(pen, costume, { ...pose, x: pose.x + pose.dash * gap }, seconds);
    });
  }
}

const moved = (shot: Shot, slot: Slot) => shot.scene[slot].act?.since ?? -1;

function poseOf(shot: Shot, slot: Slot, seconds: number, celebration: string): Pose {
  const { act, hit, down, lost } = shot.scene[slot];
  const lacks = age(shot, lost) > IMPACT_MS ? lost?.part : undefined;
  const standing: Pose = {
    ...REST,
    eye: "open",
    mouth: "grin",
    ...MOODS[shot.bill.game_mode](shot, slot),
    ...idle(seconds),
    ...bearing(shot, slot, seconds, celebration),
    lacks: lost && lacks,
  };
  if (down) {
    const fall = progress(shot, down, 650);
    const flight = { x: -50 * fall, y: -Math.sin(fall * Math.PI) * 170, turn: -166 * fall };
    const sprawl = { frontArm: 75, backArm: 75, scuttle: 0.4, squash: lacks === "head" ? 0.6 : 1 };
    return {
      ...standing,
      ...flight,
      ...sprawl,
      y: flight.y - 44 * fall,
      eye: "out",
      mouth: "gasp",
    };
  }
  if (shot.isCalm) return standing;
  const acting = perform(standing, act?.name ?? "", age(shot, act));
  return perform(acting, hit?.against ?? "struck", age(shot, hit) - IMPACT_MS + 40);
}

const MOODS = { "rap-battle": rapMood, brawl: fightMood, combat: fightMood };

function fightMood({ scene, bill }: Shot, slot: Slot): Partial<Pose> {
  const isHurt = scene[slot].hp < bill.rules.hp_start / 3;
  return isHurt ? { eye: "sad", mouth: "grit" } : { eye: "fierce", mouth: "smirk" };
}

function rapMood({ scene }: Shot, slot: Slot): Partial<Pose> {
  const lead = scene[slot].total - scene[other(slot)].total;
  const face = lead > 0 ? ({ eye: "smug", mouth: "grin" } as const) : ({ mouth: "smirk" } as const);
  return { hasMicrophone: true, ...face, ...(lead < -12 && { eye: "sad", mouth: "frown" }) };
}

function bearing(shot: Shot, slot: Slot, seconds: number, celebration: string): Partial<Pose> {
  const { outcome, speech, [slot]: side } = shot.scene;
  if (outcome?.winner === slot) return celebrate(celebration, seconds);
  if (outcome) return { eye: "sad", mouth: "frown", frontArm: 62, backArm: 66, crouch: 12 };
  if (!side.isHere) return { eye: "shut", mouth: "smirk", frontArm: 50, backArm: 50 };
  const { lips, isCalm } = shot;
  const isTalking =
    speech?.slot === slot &&
    (lips ? lips.said < speech.text.length : age(shot, speech) < talkingTime(speech));
  const open = isCalm ? undefined : lips?.open;
  return { ...(isTalking && rap(seconds, open)), ...(side.stance && STANCES[side.stance]) };
}
