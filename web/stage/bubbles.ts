// Speech bubbles, and the captions by a crab's head.

import { readingTime } from "../match/pacing.ts";
import { type Cue, LINGER_MS, other, SLOTS, type Speech } from "../match/scene.ts";
import { isolated } from "../words.ts";
import { saidOf, standsAt } from "./cast.ts";
import {
  CORNER,
  GOLD,
  INK,
  inked,
  noise,
  PAPER,
  type Pen,
  PINK,
  placed,
  SMALL,
  slab,
  spring,
  tag,
} from "./ink.ts";
import { age, facing, isUpright, progress, type Shot } from "./shot.ts";
import { paintBlock, typeset } from "./typeset.ts";

const PADDING = { x: 30, y: 20 };
const CAPTION = { size: SMALL + 2, width: 316, height: 204 };

export function paintCaptions(pen: Pen, shot: Shot) {
  for (const slot of SLOTS) {
    const { caption } = shot.scene[slot];
    if (!caption || age(shot, caption) > readingTime(caption.text) + LINGER_MS) continue;
    const block = typeset(pen, caption.text, CAPTION);
    const y = shot.layout.bubble.bottom + 16 + block.height / 2;
    const edge = block.width / 2 + 24;
    const x = Math.max(edge, Math.min(shot.layout.width - edge, standsAt(shot, slot)));
    const size = spring(progress(shot, caption, 250));
    placed(pen, { x, y, size, turn: facing(slot) * -0.04 }, () => {
      slab(
        pen,
        -block.width / 2 - 14,
        -block.height / 2 - 7,
        block.width + 28,
        block.height + 14,
        8,
      );
      inked(pen, "#ffe9a8", 4);
      paintBlock(pen, block, INK);
    });
  }
}

export function paintSpeech(pen: Pen, shot: Shot) {
  const { speech, cutOff } = shot.scene;
  if (!speech) return;
  if (cutOff) {
    const flown = progress(shot, speech, 600);
    const away = facing(other(cutOff.slot)) * flown;
    const flight = { x: away * 700, y: flown ** 2 * 200, turn: away * 0.3, alpha: 1 - flown };
    placed(pen, flight, () => bubble(pen, shot, cutOff));
  }
  bubble(pen, shot, speech);
}

function bubble(pen: Pen, shot: Shot, speech: Cue<Speech>) {
  const { layout } = shot;
  const room = layout.bubble;
  const [width, height] = [room.width - 2 * PADDING.x, room.bottom - room.top - 2 * PADDING.y];
  const block = typeset(pen, speech.text, { size: isUpright(layout) ? 40 : 36, width, height });
  const [w, h] = [Math.max(block.width, 90) / 2 + PADDING.x, block.height / 2 + PADDING.y];
  const speaker = standsAt(shot, speech.slot);
  const slack = Math.max(0, room.width / 2 - w);
  const x = layout.width / 2 + Math.max(-slack, Math.min(slack, speaker - layout.width / 2));
  const y = room.bottom - h - Math.min(16, (height - block.height) / 2);
  const tip = speaker - x + facing(speech.slot) * 76 * layout.crabSize;
  const root = Math.max(46 - w, Math.min(w - 46, tip + facing(speech.slot) * 30));
  const tail = new Path2D(`M${root - 20} ${h - 6}L${tip} ${h + 52}L${root + 20} ${h - 6}Z`);
  const isCutting = speech.kind === "interrupt";
  const outline = isCutting ? jagged(w, h) : new Path2D();
  if (!isCutting) outline.roundRect(-w, -h, 2 * w, 2 * h, 30);

  const size = spring(progress(shot, speech, 280));
  placed(pen, { x, y, size, turn: facing(speech.slot) * (isCutting ? -0.025 : -0.008) }, () => {
    pen.lineWidth = 10;
    placed(pen, { x: 7, y: 8 }, () => {
      pen.fillStyle = pen.strokeStyle = CORNER[speech.slot];
      pen.stroke(outline);
    });
    pen.strokeStyle = INK;
    pen.fillStyle = isCutting ? "#fff0b3" : PAPER;
    for (const path of [outline, tail]) pen.stroke(path);
    for (const path of [outline, tail]) pen.fill(path);
    paintBlock(pen, block, INK, speech.text.slice(0, saidOf(shot, speech)));
    const labels = [isCutting && "INTERRUPT!", speech.move && `★ ${isolated(speech.move)} ★`];
    const label = labels.filter(Boolean).join("  ");
    if (!label) return;
    // From the middle of the stage, where the longest label has room.
    placed(pen, { x: layout.width / 2 - x, y: h + 10, turn: -0.015 }, () =>
      tag(pen, label, isCutting ? PINK : GOLD, SMALL, room.width - 30),
    );
  });
}

function jagged(w: number, h: number) {
  const path = new Path2D();
  const corners = [
    [-w, -h],
    [w, -h],
    [w, h],
    [-w, h],
  ] as const;
  for (const [side, [x0, y0]] of corners.entries()) {
    const [x1, y1] = corners[(side + 1) % 4] ?? corners[0];
    const length = Math.hypot(x1 - x0, y1 - y0);
    const teeth = Math.ceil(length / 52) * 2;
    for (let i = 0; i < teeth; i++) {
      const out = (i % 2 ? 8 + noise(i + side) * 14 : -3) / length;
      const [dx, dy] = [x1 - x0, y1 - y0];
      path.lineTo(x0 + (dx * i) / teeth + dy * out, y0 + (dy * i) / teeth - dx * out);
    }
  }
  path.closePath();
  return path;
}
