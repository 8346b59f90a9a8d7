// The strip along the top: names, points or health, clocks, and who has the floor.
import { clockLeft, isClockRunning, other, SLOTS, staminaOf } from "../match/scene.ts";
import { hasClocks } from "../match/show.ts";
import type { Slot } from "../wire.ts";
import { MODES, minutes, PHASES } from "../words.ts";
import {
  AQUA,
  CORNER,
  clamp,
  GOLD,
  GREEN,
  INK,
  inked,
  letter,
  mix,
  PAPER,
  type Pen,
  PINK,
  placed,
  SMALL,
  slab,
  smooth,
  tag,
} from "./ink.ts";
import { IMPACT_MS } from "./moves.ts";
import { facing, isUpright, progress, type Shot } from "./shot.ts";
import { letterName } from "./typeset.ts";

const PANEL = "#150f38e6";
const TRACK = "#3a2f73";
const KARMA = "#c49bff";
const MARGIN = 16;
const PLATE_HEIGHT = 124;

export function paintScoreboard(pen: Pen, shot: Shot) {
  const { layout } = shot;
  const upright = isUpright(layout);
  const width = upright ? layout.width / 2 - MARGIN - 5 : 470;
  for (const slot of SLOTS) {
    const x = slot === "a" ? MARGIN : layout.width - MARGIN;
    placed(pen, { x, y: layout.top }, () => plate(pen, shot, slot, width));
  }
  placed(pen, { x: layout.width / 2, y: layout.top + (upright ? PLATE_HEIGHT + 6 : 8) }, () =>
    title(pen, shot),
  );
}

/** Drawn from the outer edge inwards, so that the two plates mirror each other. */
function plate(pen: Pen, shot: Shot, slot: Slot, width: number) {
  const { scene, bill, at } = shot;
  const { rules } = bill;
  const [side, way] = [scene[slot], facing(slot)];
  const [outer, inner] = slot === "a" ? (["left", "right"] as const) : (["right", "left"] as const);
  const meter = (y: number, height: number, end: number, ...fills: [number, string][]) => {
    for (const [share, colour] of [[1, TRACK] as const, ...fills]) {
      slab(pen, way * 16, y, way * (end - 16) * clamp(share), height, 6);
      inked(pen, colour);
    }
  };
  const label = (
    text: string,
    x: number,
    y: number,
    colour: string,
    align: CanvasTextAlign = inner,
  ) => letter(pen, text, way * x, y, { size: SMALL, colour, align });

  const hasFloor = isClockRunning(side);
  slab(pen, 0, 0, way * width, PLATE_HEIGHT, 18);
  inked(pen, PANEL);
  pen.strokeStyle = hasFloor ? GOLD : CORNER[slot];
  pen.lineWidth = hasFloor ? 5 : 3;
  pen.stroke();
  const nameRoom = { size: 34, width: width - 32, height: 52 };
  const lettering = { ...nameRoom, colour: CORNER[slot], align: outer };
  letterName(pen, bill.fighters[slot].display_name, way * 16, 33, lettering);

  const points = () => {
    const { score } = scene;
    const counted = score?.slot === slot ? 1 - progress(shot, score, 500, 400) : 0;
    const total = side.total - Math.round((score?.total ?? 0) * counted);
    letter(pen, `${total}`, way * (width - 14), 91, { size: 50, align: inner, width: 76 });
    if (!hasClocks(bill)) {
      const both = side.total + scene[other(slot)].total;
      return meter(78, 26, width - 100, [both ? side.total / both : 0, CORNER[slot]]);
    }
    const [left, end] = [clockLeft(side, at), width - 210];
    const urgency = left < rules.clock_ms / 6 ? PINK : hasFloor ? GOLD : PAPER;
    meter(69, 12, end, [left / rules.clock_ms, urgency]);
    label(minutes(left), end + 8, 76, urgency, outer);
    meter(97, 12, end, [side.karma / rules.karma_start, KARMA]);
    label(`${side.karma} karma`, end + 8, 104, KARMA, outer);
  };
  const health = () => {
    const before = side.hit?.hpBefore ?? side.hp;
    const drained = (ms: number, delay: number) =>
      mix(before, side.hp, smooth(progress(shot, side.hit, ms, IMPACT_MS + delay)));
    const hp = drained(120, 0);
    const colour = hp < rules.hp_start / 3 ? PINK : GREEN;
    meter(
      64,
      26,
      width - 66,
      [drained(400, 350) / rules.hp_start, PAPER],
      [hp / rules.hp_start, colour],
    );
    letter(pen, `${Math.round(hp)}`, way * (width - 12), 78, { size: 30, align: inner, width: 50 });
    const stamina = staminaOf(side, at, rules);
    meter(99, 11, width - 66, [stamina / rules.stamina_start, GOLD]);
    label(`${Math.floor(stamina)}`, width - 12, 106, GOLD);
  };
  ({ "rap-battle": points, brawl: health, combat: health })[bill.game_mode]();
}

function title(pen: Pen, shot: Shot) {
  const { scene, bill, at, layout } = shot;
  const { lock, endsAt, round, phase } = scene;
  const name =
    round && phase === "fighting" ? `Round ${round}/${bill.rules.rounds}` : PHASES[phase];
  const time = endsAt === undefined || !hasClocks(bill) ? "" : minutes(endsAt - at);
  const hasFloor = phase === "freeform" && hasClocks(bill);
  const upright = isUpright(layout);
  if (upright) {
    const x = hasFloor ? -140 : 0;
    letter(pen, `${name} ${time}`.trim().toUpperCase(), x, 26, { size: 34, isOutlined: true });
  } else {
    const [small, large] = time ? [name, time] : [MODES[bill.game_mode], name];
    letter(pen, small.toUpperCase(), 0, 12, { size: SMALL, colour: AQUA, isOutlined: true });
    letter(pen, large.toUpperCase(), 0, 50, { size: 46, isOutlined: true, width: 280 });
  }
  if (!hasFloor) return;
  placed(pen, upright ? { x: 170, y: 26 } : { y: 98 }, () => {
    if (!lock) return tag(pen, "FLOOR OPEN", GOLD);
    const left = clamp(1 - (at - lock.at) / lock.ms);
    slab(pen, -105, -19, 210, 38);
    inked(pen, PAPER, 4);
    pen.clip();
    slab(pen, -105 * facing(lock.slot), -17, 210 * left * facing(lock.slot), 34, 0);
    inked(pen, CORNER[lock.slot]);
    letter(pen, "FLOOR LOCKED", 0, 1, { size: SMALL, colour: INK });
  });
}
