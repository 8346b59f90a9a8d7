// The venue: a bandshell on the sea floor. What never moves is painted once and kept.
import {
  AQUA,
  CORNER,
  fade,
  GOLD,
  INK,
  inked,
  noise,
  oval,
  type Pen,
  PINK,
  placed,
  slab,
} from "./ink.ts";
import { isUpright, type Layout, TEMPO } from "./shot.ts";

const RIBS = 11;
const backdrops = new Map<string, OffscreenCanvas>();

const shellOf = (layout: Layout) => ({
  x: layout.width / 2,
  y: layout.ground - 56,
  size: isUpright(layout) ? 410 : 440,
});
const ribAngle = (rib: number) => (rib / RIBS - 0.5) * Math.PI * 1.04;

/** `excitement`, from 0 to 1, quickens the lights and the speakers. */
export function paintSet(
  pen: Pen,
  layout: Layout,
  isRing: boolean,
  seconds: number,
  excitement = 0,
) {
  pen.drawImage(backdrop(layout, isRing, pen.getTransform().a), 0, 0, layout.width, layout.height);
  const { width, height, ground } = layout;
  const { x, y, size } = shellOf(layout);
  for (let rib = 0; rib < RIBS; rib++) {
    const angle = ribAngle(rib + 0.5);
    const isLit = (rib + Math.floor(seconds * (excitement > 0.3 ? 2.8 : 1))) % 3 === 0;
    const [bx, by] = [x + Math.sin(angle) * size * 0.93, y - Math.cos(angle) * size * 0.93];
    oval(pen, bx, by, isLit ? 26 : 17);
    inked(pen, "#ffe9a833");
    oval(pen, bx, by, 10);
    inked(pen, isLit ? "#fffbe6" : "#f5c98a", 3);
  }
  for (let i = 0; i < 22; i++) {
    const rise = (noise(i) + seconds * (0.03 + noise(i + 40) * 0.05)) % 1;
    const sway = Math.sin(seconds * 1.4 + i) * 9;
    oval(pen, noise(i + 9) * width + sway, height * (1 - rise), 2 + noise(i + 3) * 6);
    pen.strokeStyle = "#bff3ff55";
    pen.lineWidth = 1.5;
    pen.stroke();
  }
  for (const side of [-1, 1]) {
    const edge = x + side * (width / 2 - 22);
    const float = Math.sin(seconds * 0.9 + side) * 12;
    placed(pen, { x: edge - side * 78, y: ground - (isUpright(layout) ? 520 : 370) + float }, () =>
      jellyfish(pen, side < 0 ? PINK : AQUA, seconds + side),
    );
    for (const i of [0, 1])
      kelp(pen, edge + side * (i * 26 - 8), ground + 90, 9 + i * 3, seconds + i + side);
    if (isRing || isUpright(layout)) continue;
    const thump = Math.abs(Math.sin(seconds * TEMPO)) * (0.05 + excitement * 0.12);
    placed(pen, { x: edge - side * 78, y: ground - 40, turn: side * 0.05 }, () =>
      speaker(pen, thump),
    );
  }
}

function backdrop(layout: Layout, isRing: boolean, scale: number) {
  const key = `${layout.height} ${isRing} ${scale}`;
  let canvas = backdrops.get(key);
  if (canvas) return canvas;
  if (backdrops.size > 2) backdrops.clear();
  canvas = new OffscreenCanvas(Math.ceil(layout.width * scale), Math.ceil(layout.height * scale));
  backdrops.set(key, canvas);
  const pen = canvas.getContext("2d");
  if (!pen) return canvas;
  pen.scale(scale, scale);
  pen.lineCap = pen.lineJoin = "round";
  sea(pen, layout);
  placed(pen, shellOf(layout), () => scallop(pen, shellOf(layout).size, isRing));
  boards(pen, layout);
  if (isRing) ropes(pen, layout);
  return canvas;
}

function sea(pen: Pen, { width, height, ground }: Layout) {
  slab(pen, 0, 0, width, height, 0);
  inked(pen, fade(pen, 0, ground, "#17789c", "#153f80", "#17164d"));
  for (let i = 0; i < 7; i++) {
    const [x, breadth] = [((i + noise(i)) * width) / 6, 30 + noise(i + 5) * 70];
    pen.fillStyle = fade(pen, 0, ground, "#bff3ff26", "#bff3ff00");
    pen.fill(new Path2D(`M${x} 0h${breadth}l${breadth - 220} ${ground}h${-breadth * 2.6}z`));
  }
  for (let i = 0; i < 26; i++) {
    const [x, y] = [noise(i + 70) * width, ground * (0.15 + noise(i + 20) * 0.5)];
    placed(pen, { x, y, size: 0.5 + noise(i) * 0.6 }, () => {
      pen.fillStyle = "#0f2a6655";
      pen.fill(new Path2D("M-14 0Q0-11 14 0L23-7V7L14 0Q0 11-14 0"));
    });
  }
  for (let i = 0; i < 16; i++) {
    oval(pen, (i * width) / 15, ground - 10, 70 + noise(i) * 50, 70 + noise(i + 2) * 130);
    inked(pen, i % 2 ? "#16205c" : "#141a52");
  }
  slab(pen, 0, ground - 30, width, height, 0);
  inked(pen, "#120f3a");
}

function scallop(pen: Pen, radius: number, isRing: boolean) {
  const shades = isRing ? ["#a3304f", "#86254b", "#ff9a62"] : ["#6b3bb0", "#562f9c", "#ff8fb8"];
  pen.scale(1 / radius, 1 / radius);
  for (const [size, isInner] of [
    [radius, false],
    [radius * 0.56, true],
  ] as const) {
    for (let rib = 0; rib < RIBS; rib++) {
      const point = (at: number, far = 1) =>
        [Math.sin(ribAngle(at)) * size * far, -Math.cos(ribAngle(at)) * size * far] as const;
      pen.beginPath();
      pen.moveTo(0, 0);
      pen.lineTo(...point(rib, 0.94));
      pen.bezierCurveTo(
        ...point(rib + 0.1, 1.08),
        ...point(rib + 0.9, 1.08),
        ...point(rib + 1, 0.94),
      );
      pen.closePath();
      const glow = pen.createRadialGradient(0, 0, 0, 0, 0, radius * (isInner ? 0.85 : 0.8));
      glow.addColorStop(0, shades[2] ?? "");
      glow.addColorStop(1, shades[rib % 2] ?? "");
      inked(pen, glow);
      pen.strokeStyle = isInner ? "#1a103330" : "#1a1033aa";
      pen.lineWidth = isInner ? 3 : 4;
      pen.stroke();
    }
  }
}

/** The stage is the lid of a great barrel. */
function boards(pen: Pen, { width, ground }: Layout) {
  const [x, y, rx, ry] = [width / 2, ground - 8, Math.max(width * 0.47, 430), 66];
  oval(pen, x, y + 36, rx, ry);
  inked(pen, "#6b3a33", 5);
  oval(pen, x, y + 18, rx, ry);
  inked(pen, "#8c5238", 3);
  oval(pen, x, y, rx, ry);
  inked(pen, fade(pen, y - ry, y + ry, "#c98a52", "#f3c27e"), 5);
  pen.save();
  pen.clip();
  pen.strokeStyle = "#6b3a3355";
  pen.lineWidth = 2.5;
  for (let i = -9; i <= 9; i++)
    pen.stroke(new Path2D(`M${x + i * 58} ${y - ry}l${i * 30} ${2 * ry}`));
  pen.restore();
}

function ropes(pen: Pen, { width, ground }: Layout) {
  const half = Math.min(width * 0.38, 470) + (width < 800 ? 50 : 0);
  const [left, right] = [width / 2 - half, width / 2 + half];
  for (const [i, colour] of [GOLD, "#fff3d6", GOLD].entries()) {
    const y = ground - 190 + i * 44;
    const rope = new Path2D(
      `M-10 ${y + 90}L${left} ${y}Q${width / 2} ${y + 26} ${right} ${y}L${width + 10} ${y + 90}`,
    );
    for (const [stroke, thickness] of [
      [INK, 13],
      [colour, 7],
    ] as const) {
      pen.strokeStyle = stroke;
      pen.lineWidth = thickness;
      pen.stroke(rope);
    }
  }
  for (const [x, colour] of [
    [left, CORNER.a],
    [right, CORNER.b],
  ] as const) {
    slab(pen, x - 12, ground - 224, 24, 190, 8);
    inked(pen, "#8c5238", 5);
    slab(pen, x - 19, ground - 206, 38, 122, 14);
    inked(pen, colour, 5);
  }
}

function jellyfish(pen: Pen, colour: string, seconds: number) {
  const pulse = Math.sin(seconds * 2.4);
  oval(pen, 0, -6, 58);
  inked(pen, `${colour}1c`);
  pen.strokeStyle = `${colour}99`;
  pen.lineWidth = 4;
  for (const x of [-20, -7, 7, 20]) {
    const wave = Math.sin(seconds * 2 + x) * 12;
    pen.stroke(new Path2D(`M${x} 6q${wave} 20 0 36t${-wave / 2} ${34 - Math.abs(x)}`));
  }
  pen.scale(1 + pulse * 0.06, 1 - pulse * 0.06);
  pen.fillStyle = `${colour}dd`;
  pen.fill(new Path2D("M-34 4C-38-46 38-46 34 4Q26 14 17 5Q8 15 0 5Q-8 15-17 5Q-26 14-34 4"));
  pen.strokeStyle = INK;
  pen.stroke(new Path2D("M-11-11v2M11-11v2M-4-4q4 3 8 0"));
}

function kelp(pen: Pen, x: number, y: number, leaves: number, seconds: number) {
  for (let i = 0; i < leaves; i++) {
    const bend = Math.sin(seconds * 0.9 + i * 0.45) * i * 1.6;
    placed(pen, { x: x + bend, y: y - i * 34, turn: (i % 2 ? 0.55 : -0.55) + bend / 60 }, () => {
      pen.fillStyle = leaves > 10 ? "#0f6b6b" : "#15917f";
      pen.fill(new Path2D("M0 6Q-22-26 0-66Q22-26 0 6"));
    });
  }
}

function speaker(pen: Pen, thump: number) {
  slab(pen, -48, -176, 96, 190, 14);
  inked(pen, "#2c2060", 5);
  for (const [y, size] of [
    [-128, 0.72],
    [-44, 1],
  ] as const) {
    placed(pen, { y, size: size + thump }, () => {
      for (const [radius, fill] of [
        [35, "#8f7fd8"],
        [26, "#1f1747"],
        [10, PINK],
      ] as const) {
        oval(pen, 0, 0, radius);
        inked(pen, fill, 4);
      }
    });
  }
}
