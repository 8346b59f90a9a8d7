// Paints one frame. Live matches, replays, videos and the MCP App all come through here.
import type { Show } from "../match/show.ts";
import { paintCaptions, paintSpeech } from "./bubbles.ts";
import { paintCast } from "./cast.ts";
import { excitement, paintCrowd, paintPaddles } from "./crowd.ts";
import { jolt, paintBanners, paintEffects, paintLights } from "./effects.ts";
import { type Pen, placed } from "./ink.ts";
import { paintScoreboard } from "./scoreboard.ts";
import { paintSet } from "./set.ts";
import { drift, type Layout, type Shot } from "./shot.ts";

/** Makes the pen's units the layout's, whatever the canvas's size. */
export function frame(pen: Pen, layout: Layout) {
  const scale = pen.canvas.width / layout.width;
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  pen.lineCap = pen.lineJoin = "round";
}

export function paintShow(
  pen: Pen,
  show: Show,
  view: Pick<Shot, "layout" | "t" | "isCalm" | "lips">,
) {
  const { layout, t } = view;
  const shot: Shot = { ...view, bill: show.bill, ...show.at(t) };
  const [seconds, heat] = [drift(shot), excitement(shot)];
  frame(pen, layout);
  const isRing = { "rap-battle": false, brawl: true, combat: true }[show.bill.game_mode];
  paintSet(pen, layout, isRing, seconds, heat);
  paintLights(pen, shot);
  placed(pen, { x: jolt(shot), y: jolt(shot) / 2 }, () => {
    paintCast(pen, shot);
    paintCrowd(pen, layout, seconds, heat);
  });
  paintPaddles(pen, shot);
  paintScoreboard(pen, shot);
  paintSpeech(pen, shot);
  paintEffects(pen, shot);
  paintCaptions(pen, shot);
  paintBanners(pen, shot);
}
