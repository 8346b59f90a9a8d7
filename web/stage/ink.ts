// The stage's palette, lettering and easing.
export type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export const INK = "#1a1033";
export const PAPER = "#fffdf5";
export const GOLD = "#ffcf3f";
export const PINK = "#ff4f79";
export const AQUA = "#5ff0dc";
export const GREEN = "#7be36a";
export const CORNER = { a: "#ff7a59", b: "#4fd6f0" };
export const TAU = 2 * Math.PI;
/** The smallest type. It is 12 px on a phone that is 390 px wide. */
export const SMALL = 24;

export const loud = (size: number) => `${size}px "Lilita One", Fredoka, sans-serif`;
export const plain = (size: number) => `500 ${size}px Fredoka, sans-serif`;

/** A canvas does not wait for fonts by itself. Without them it letters in the fallback. */
export const loadFonts = () =>
  Promise.allSettled([loud(16), plain(16)].map((font) => document.fonts.load(font)));

export const clamp = (x: number) => Math.min(1, Math.max(0, x));
export const mix = (from: number, to: number, share: number) => from + (to - from) * share;
export const smooth = (x: number) => clamp(x) ** 2 * (3 - 2 * clamp(x));
/** Overshoots, then settles. */
export const spring = (x: number) => 1 + 2.7 * (clamp(x) - 1) ** 3 + 1.7 * (clamp(x) - 1) ** 2;

/** From 0 to 1, and always the same for the same seed, so that a frame can be drawn again. */
export function noise(seed: number) {
  const x = Math.sin(seed * 127.1 + 311.7) * 43_758.5453;
  return x - Math.floor(x);
}

export interface Placing {
  x?: number;
  y?: number;
  size?: number;
  turn?: number;
  alpha?: number;
}

export function placed(pen: Pen, placing: Placing, draw: () => void) {
  const { x = 0, y = 0, size = 1, turn = 0, alpha = 1 } = placing;
  if (size <= 0.001 || alpha <= 0) return;
  pen.save();
  pen.translate(x, y);
  pen.rotate(turn);
  pen.scale(size, size);
  pen.globalAlpha *= clamp(alpha);
  draw();
  pen.restore();
}

/** Fills the current path, and outlines it. */
export function inked(pen: Pen, fill: string | CanvasGradient, outline = 0) {
  pen.fillStyle = fill;
  pen.fill();
  if (!outline) return;
  pen.strokeStyle = INK;
  pen.lineWidth = outline;
  pen.stroke();
}

export function oval(pen: Pen, x: number, y: number, rx: number, ry = rx) {
  pen.beginPath();
  pen.ellipse(x, y, rx, ry, 0, 0, TAU);
}

export function slab(pen: Pen, x: number, y: number, w: number, h: number, radius = h / 2) {
  pen.beginPath();
  pen.roundRect(x, y, w, h, radius);
}

export function star(pen: Pen, points: number, outer: number, inner: number, squash = 1) {
  pen.beginPath();
  for (let i = 0; i < points * 2; i++) {
    const [angle, radius] = [(i * Math.PI) / points, i % 2 ? inner : outer];
    pen.lineTo(Math.sin(angle) * radius, -Math.cos(angle) * radius * squash);
  }
  pen.closePath();
}

export function fade(pen: Pen, top: number, bottom: number, ...colours: string[]) {
  const gradient = pen.createLinearGradient(0, top, 0, bottom);
  for (const [i, colour] of colours.entries())
    gradient.addColorStop(i / (colours.length - 1), colour);
  return gradient;
}

export interface Lettering {
  size: number;
  colour?: string;
  align?: CanvasTextAlign;
  /** Longer text is set smaller, and then narrower. It is never cut short. */
  width?: number;
  /** With a comic's outline and drop shadow. */
  isOutlined?: boolean;
}

export function letter(pen: Pen, text: string, x: number, y: number, lettering: Lettering) {
  const { colour = PAPER, align = "center", width = 10_000, isOutlined } = lettering;
  pen.font = loud(lettering.size);
  const fitting = Math.floor((lettering.size * width) / pen.measureText(text).width);
  const size = Math.min(lettering.size, Math.max(SMALL, fitting));
  pen.font = loud(size);
  pen.textAlign = align;
  pen.textBaseline = "middle";
  if (isOutlined) {
    pen.strokeStyle = INK;
    pen.lineWidth = size * 0.2;
    pen.strokeText(text, x, y + size * 0.07, width);
    pen.strokeText(text, x, y, width);
  }
  pen.fillStyle = colour;
  pen.fillText(text, x, y, width);
}

/** A word on a pill, centred on the origin. */
export function tag(pen: Pen, text: string, fill: string, size = SMALL, most = 420) {
  pen.font = loud(size);
  const width = Math.min(pen.measureText(text).width, most);
  slab(pen, -width / 2 - size * 0.6, -size * 0.8, width + size * 1.2, size * 1.6);
  inked(pen, fill, 4);
  letter(pen, text, 0, 1, { size, colour: INK, width });
}
