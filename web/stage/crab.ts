// One crab in one pose.
import { oval, type Pen } from "./ink.ts";
import type { Costume } from "./looks.ts";
import { paintPart } from "./rig.ts";

/** Angles are in degrees. An arm's angle is outwards and down from straight up. */
export const REST = {
  x: 0,
  y: 0,
  /** The share of the way to the opponent. */
  dash: 0,
  turn: 0,
  /** Turns about the upright axis. */
  spin: 0,
  squash: 1,
  lean: 0,
  crouch: 0,
  frontArm: 0,
  backArm: 0,
  wrist: 0,
  frontClaw: 1,
  backClaw: 1,
  pinch: 0,
  kick: 0,
  scuttle: 0,
  hat: 0,
  gape: 1,
};

export type Body = typeof REST;

export interface Face {
  eye: "open" | "smug" | "fierce" | "sad" | "shut" | "glad" | "out";
  mouth: "grin" | "smirk" | "frown" | "grit" | "gasp" | "open";
}

export interface Pose extends Body, Face {
  hasMicrophone?: boolean;
  lacks?: "arm" | "head";
}

/** Paints on the origin, facing right. `seconds` moves the legs. */
export function paintCrab(pen: Pen, costume: Costume, pose: Pose, seconds = 0) {
  const stride = (leg: number) => Math.sin(seconds * 26 + leg * 2.1) * 16 * pose.scuttle;
  const legs = [1, 2, 3].flatMap((leg) => [
    [`front leg${leg}`, { turn: stride(leg) - pose.kick, size: 1 + pose.kick / 110 }],
    [`back leg${leg}`, { turn: -stride(leg) }],
  ]);
  pen.save();
  oval(pen, pose.x, 2, Math.max(40, 138 + pose.y / 3), 15);
  pen.fillStyle = "#1a103340";
  pen.fill();
  pen.translate(pose.x, pose.y - 85);
  pen.rotate((pose.turn * Math.PI) / 180);
  pen.translate(0, 85);
  pen.scale(Math.cos(pose.spin * 2 * Math.PI) / Math.sqrt(pose.squash), pose.squash);
  paintPart(pen, "crab", {
    tint: costume.tint,
    swaps: {
      crab: costume.portrait,
      worn: pose.lacks === "head" ? "nothing" : costume.accessory,
      eye: `eye-${pose.eye}`,
      mouth: `mouth-${pose.mouth}`,
      "front held": pose.hasMicrophone ? "microphone" : "nothing",
    },
    joints: {
      ...Object.fromEntries(legs),
      body: { y: pose.crouch, turn: pose.lean },
      hat: { y: -pose.hat },
      mouth: { size: pose.gape },
      "front pupil": { x: 7 },
      "back pupil": { x: -7 },
      "front arm": { turn: pose.frontArm, size: pose.lacks === "arm" ? 0.001 : 1 },
      "back arm": { turn: pose.backArm },
      "front claw": { size: pose.frontClaw, turn: pose.wrist },
      "back claw": { size: pose.backClaw },
      "front pincer": { turn: pose.hasMicrophone ? 14 : pose.pinch },
      "back pincer": { turn: pose.pinch },
    },
  });
  pen.restore();
}
