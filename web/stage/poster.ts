// The stage between matches: two crabs trading lines under the home page's headline.
import { type Pose, paintCrab, REST } from "./crab.ts";
import { paintCrowd } from "./crowd.ts";
import { type Pen, placed } from "./ink.ts";
import type { Costume } from "./looks.ts";
import { idle, rap } from "./moves.ts";
import { frame } from "./paint.ts";
import { paintSet } from "./set.ts";
import { PHONE, WIDE } from "./shot.ts";

const TURN_SECONDS = 3;
const STARS: Costume[] = [
  { portrait: "classic", accessory: "cap", tint: "#f0563a", celebration: "" },
  { portrait: "king", accessory: "shades", tint: "#22b8b0", celebration: "" },
];

export function paintPoster(pen: Pen, seconds: number) {
  const shape = pen.canvas.height / pen.canvas.width;
  const base = shape > 1 ? PHONE : WIDE;
  const height = base.width * shape;
  const layout = { ...base, height, ground: height - (base.height - base.ground) };
  frame(pen, layout);
  paintSet(pen, layout, false, seconds);
  for (const [i, costume] of STARS.entries()) {
    const way = i ? -1 : 1;
    const hasMic = Math.floor(seconds / TURN_SECONDS) % 2 === i;
    const listening: Pose = { ...REST, eye: "smug", mouth: "smirk", ...idle(seconds + i) };
    const pose = { ...listening, ...(hasMic && rap(seconds)), hasMicrophone: true };
    const x = layout.width / 2 - way * layout.reach.rap;
    placed(pen, { x, y: layout.ground, size: layout.crabSize }, () => {
      pen.scale(way, 1);
      paintCrab(pen, costume, pose);
    });
  }
  paintCrowd(pen, layout, seconds, 0.6);
}
