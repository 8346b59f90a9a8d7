// The front rows, and the judges' paddles that rise from them.
import { DIMENSIONS } from "../words.ts";
import {
  AQUA,
  CORNER,
  GOLD,
  INK,
  inked,
  letter,
  noise,
  oval,
  PAPER,
  type Pen,
  PINK,
  placed,
  slab,
  spring,
  tag,
} from "./ink.ts";
import { type Layout, progress, type Shot, TEMPO } from "./shot.ts";

const CHEER_MS = 1_700;
const HUSH_MS = 900;
const FAN = new Path2D("M-46 60V8C-46-30 46-30 46 8V60ZM-18-12h8v-22h-8zM10-12h8v-22h-8z");
const CLAW = new Path2D("M-5 20V-26C-24-32-22-60-8-68L-1-46L9-72C26-58 22-32 5-26V20Z");
const PADDLES = ["#b9b4d0", PAPER, AQUA, GOLD];

/** From 0 to 1. */
export function excitement(shot: Shot) {
  const { cheer, outcome } = shot.scene;
  const heat = { pop: 1, warm: 0.45, flat: 0 }[cheer?.mood ?? "flat"];
  const left = 1 - progress(shot, cheer, HUSH_MS, CHEER_MS);
  return heat * Math.max(outcome ? 0.6 : 0, left) * progress(shot, cheer, 300, 250);
}

export function paintCrowd(pen: Pen, layout: Layout, seconds: number, heat: number) {
  const rows = Math.ceil((layout.height - layout.ground - 60) / 56);
  for (let row = 0; row < rows; row++) {
    const size = 0.72 + row * 0.2;
    const colour = ["#2a2170", "#171247", "#0f0b33"][row] ?? "#0a0724";
    for (let seat = 0; seat * 122 * size < layout.width + 100; seat++) {
      const own = noise(seat + row * 31);
      const bounce = Math.abs(Math.sin(seconds * TEMPO + own * 2)) * (3 + heat * 26 * own);
      const x = (seat - (row % 2) * 0.45 + own * 0.3) * 122 * size;
      const y = layout.ground + 98 + row * 46 + own * 12 - bounce;
      placed(pen, { x, y, size }, () => fan(pen, colour, own, seconds, heat));
    }
  }
}

function fan(pen: Pen, colour: string, own: number, seconds: number, heat: number) {
  pen.fillStyle = colour;
  pen.fill(FAN);
  for (const side of [-1, 1]) {
    const wave = Math.sin(seconds * 7 + own * 9) * 0.25 * heat;
    placed(pen, { x: side * 40, y: 34 - heat * 46, turn: side * 0.3 + wave }, () => {
      if (own > 0.6 && side > 0) {
        slab(pen, -3, -98, 7, 46);
        inked(pen, own > 0.8 ? AQUA : PINK);
      }
      pen.fillStyle = colour;
      pen.fill(CLAW);
    });
    oval(pen, side * 14, -38, 11);
    inked(pen, colour);
    oval(pen, side * 14, -39, 6.5, (seconds + own * 20) % 5 < 0.15 ? 1 : 7);
    inked(pen, "#cfc8ff");
    oval(pen, side * 14, -41, 3.2);
    inked(pen, colour);
  }
}

export function paintPaddles(pen: Pen, shot: Shot) {
  const { layout, scene } = shot;
  const { score } = scene;
  if (!score) return;
  for (const [i, name] of DIMENSIONS.entries()) {
    const raised = spring(progress(shot, score, 380, i * 110));
    const x = layout.width / 2 + (i - 1.5) * 146;
    const y = Math.min(layout.ground + 78, layout.height - 84) + (1 - raised) * 300;
    placed(pen, { x, y, turn: (i - 1.5) * 0.05 }, () => {
      slab(pen, -6, 0, 12, 300);
      inked(pen, "#c98a52", 4);
      oval(pen, 0, 0, 41);
      inked(pen, CORNER[score.slot], 5);
      oval(pen, 0, 0, 33);
      inked(pen, PADDLES[score.scores[name]] ?? PAPER);
      letter(pen, `${score.scores[name]}`, 0, 2, { size: 52, colour: INK });
      placed(pen, { y: 56 }, () => tag(pen, name.toUpperCase(), PAPER));
    });
  }
}
