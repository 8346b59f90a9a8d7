// The strip along the top: names, points or health, clocks, and who has the floor.
import { clockLeft, isClockRunning, SLOTS, staminaOf } from "../match/scene.ts";
import type { Slot } from "../wire.ts";
import { isolated, MODES, minutes, PHASES } from "../words.ts";
import {
  AQUA,
  CORNER,
  clamp,
  GOLD,
  INK,
  inked,
  letter,
  mix,
  PAPER,
  type Pen,
  PINK,
  placed,
  slab,
  smooth,
  tag,
} from "./ink.ts";
import { IMPACT_MS } from "./moves.ts";
import { facing, isUpright, progress, type Shot } from "./shot.ts";

const PANEL = "#150f38e6";
const TRACK = "#3a2f73";
const MARGIN = 16;

export function paintScoreboard(pen: Pen, shot: Shot) {
  const { layout } = shot;
  const upright = isUpright(layout);
  const width = upright ? layout.width / 2 - MARGIN - 5 : 470;
  for (const slot of SLOTS) {
    const x = slot === "a" ? MARGIN : layout.width - MARGIN;
    placed(pen, { x, y: layout.top }, () => plate(pen, shot, slot, width));
  }
  placed(pen, { x: layout.width / 2, y: layout.top + (upright ? 112 : 4) }, () => title(pen, shot));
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
  ) => letter(pen, text, way * x, y, { size: 22, colour, align });

  const hasFloor = isClockRunning(side);
  slab(pen, 0, 0, way * width, 104, 18);
  inked(pen, PANEL);
  pen.strokeStyle = hasFloor ? GOLD : CORNER[slot];
  pen.lineWidth = hasFloor ? 5 : 3;
  pen.stroke();
  const name = isolated(bill.fighters[slot].display_name);
  const lettering = { size: 30, colour: CORNER[slot], align: outer, width: width - 32 };
  letter(pen, name, way * 16, 26, lettering);

  const points = () => {
    const { score } = scene;
    const counted = score?.slot === slot ? 1 - progress(shot, score, 500, 400) : 0;
    const total = `${side.total - Math.round((score?.total ?? 0) * counted)}`;
    letter(pen, total, way * (width - 14), 72, { size: 50, align: inner, width: 76 });
    const [left, end] = [clockLeft(side, at), width - 200];
    const urgency = left < rules.clock_ms / 6 ? PINK : hasFloor ? GOLD : PAPER;
    meter(52, 12, end, [left / rules.clock_ms, urgency]);
    label(minutes(left), end + 8, 59, urgency, outer);
    meter(78, 12, end, [side.karma / rules.karma_start, "#c49bff"]);
    letter(pen, `${side.karma} karma`, way * (end + 8), 85, {
      size: 20,
      colour: "#c49bff",
      align: outer,
      width: 96,
    });
  };
  const health = () => {
    const before = side.hit?.hpBefore ?? side.hp;
    const drained = (ms: number, delay: number) =>
      mix(before, side.hp, smooth(progress(shot, side.hit, ms, IMPACT_MS + delay)));
    const hp = drained(120, 0);
    const colour = hp < rules.hp_start / 3 ? PINK : "#7be36a";
    meter(
      46,
      26,
      width - 62,
      [drained(400, 350) / rules.hp_start, PAPER],
      [hp / rules.hp_start, colour],
    );
    letter(pen, `${Math.round(hp)}`, way * (width - 12), 60, { size: 30, align: inner, width: 46 });
    const stamina = staminaOf(side, at, rules);
    meter(80, 11, width - 62, [stamina / rules.stamina_start, GOLD]);
    label(`${Math.floor(stamina)}`, width - 12, 87, GOLD);
  };
  ({ "rap-battle": points, brawl: health, combat: health })[bill.game_mode]();
}

function title(pen: Pen, shot: Shot) {
  const { scene, bill, at, layout } = shot;
  const { lock, endsAt, round, phase } = scene;
  const name =
    round && phase === "fighting" ? `Round ${round}/${bill.rules.rounds}` : PHASES[phase];
  const time = endsAt === undefined ? "" : minutes(endsAt - at);
  const upright = isUpright(layout);
  if (upright) {
    const x = lock || phase === "freeform" ? -140 : 0;
    letter(pen, `${name} ${time}`.trim().toUpperCase(), x, 26, { size: 34, isOutlined: true });
  } else {
    const [small, large] = time ? [name, time] : [MODES[bill.game_mode], name];
    letter(pen, small.toUpperCase(), 0, 12, { size: 22, colour: AQUA, isOutlined: true });
    letter(pen, large.toUpperCase(), 0, 50, { size: 46, isOutlined: true, width: 280 });
  }
  if (phase !== "freeform") return;
  placed(pen, upright ? { x: 170, y: 26, size: 1.2 } : { y: 96 }, () => {
    if (!lock) return tag(pen, "FLOOR OPEN", GOLD, 17);
    const left = clamp(1 - (at - lock.at) / lock.ms);
    slab(pen, -100, -14, 200, 28);
    inked(pen, PAPER, 4);
    pen.clip();
    slab(pen, -100 * facing(lock.slot), -12, 200 * left * facing(lock.slot), 24, 0);
    inked(pen, CORNER[lock.slot]);
    letter(pen, "FLOOR LOCKED", 0, 1, { size: 17, colour: INK });
  });
}
