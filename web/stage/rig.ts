// Paints art/crab.svg on a canvas, with its parts moved and its faces swapped.
import drawing from "../art/crab.svg";
import type { Pen } from "./ink.ts";

export interface Joint {
  x?: number;
  y?: number;
  /** Degrees, clockwise. */
  turn?: number;
  size?: number;
}

export interface Rigging {
  tint: string;
  /** By a `use`'s id: what it shows in place of its own. */
  swaps: Record<string, string>;
  /** By `data-part`, with the `data-side` that it is under in front: "front arm". */
  joints: Record<string, Joint>;
}

interface Shape {
  attributes: Record<string, string>;
  matrix?: DOMMatrix;
  path?: Path2D;
  children: Shape[];
}

const shapes = new Map<string, Shape>();
const root = read(new DOMParser().parseFromString(drawing, "image/svg+xml").documentElement);

function read(element: Element): Shape {
  const attributes = Object.fromEntries([...element.attributes].map((a) => [a.name, a.value]));
  const { id, d, cx = 0, cy = 0, rx, ry } = attributes;
  const path = d || rx ? new Path2D(d) : undefined;
  if (rx && ry) path?.ellipse(+cx, +cy, +rx, +ry, 0, 0, 2 * Math.PI);
  const list = element instanceof SVGGraphicsElement ? element.transform.baseVal : undefined;
  const matrix = list?.consolidate()?.matrix;
  const shape = { attributes, matrix, path, children: [...element.children].map(read) };
  if (id) shapes.set(id, shape);
  return shape;
}

/** Paints the element with this id, in a crab's colours. */
export function paintPart(pen: Pen, id: string, rigging: Rigging) {
  pen.lineCap = pen.lineJoin = "round";
  paint(pen, shapes.get(id), root.attributes, rigging);
}

function paint(pen: Pen, shape: Shape | undefined, above: Shape["attributes"], rigging: Rigging) {
  if (!shape) return;
  const { id = "", href, opacity, "data-part": part } = shape.attributes;
  const style = { ...above, ...shape.attributes };
  const side = style["data-side"];
  const joint = part ? rigging.joints[side ? `${side} ${part}` : part] : undefined;
  const colour = (name = "") => (name === "currentColor" ? rigging.tint : name);
  pen.save();
  if (shape.matrix) {
    const { a, b, c, d, e, f } = shape.matrix;
    pen.transform(a, b, c, d, e, f);
  }
  if (joint) {
    pen.translate(joint.x ?? 0, joint.y ?? 0);
    pen.rotate(((joint.turn ?? 0) * Math.PI) / 180);
    pen.scale(joint.size ?? 1, joint.size ?? 1);
  }
  if (opacity) pen.globalAlpha *= +opacity;
  if (shape.path && style.fill !== "none") {
    pen.fillStyle = colour(style.fill);
    pen.fill(shape.path);
  }
  if (shape.path && style.stroke !== "none") {
    pen.strokeStyle = colour(style.stroke);
    pen.lineWidth = Number(style["stroke-width"]);
    pen.stroke(shape.path);
  }
  if (href) {
    const shown = rigging.swaps[`${side} ${id}`] ?? rigging.swaps[id] ?? href.slice(1);
    paint(pen, shapes.get(shown), style, rigging);
  }
  for (const child of shape.children) paint(pen, child, style, rigging);
  pen.restore();
}
