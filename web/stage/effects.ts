// Lights, impacts, banners and confetti.
import { isClockRunning, other, SLOTS } from "../match/scene.ts";
import type { Slot, Strike } from "../wire.ts";
import { ENDINGS, remarks, spaced } from "../words.ts";
import { standsAt } from "./cast.ts";
import {
  AQUA,
  CORNER,
  clamp,
  fade,
  GOLD,
  GREEN,
  inked,
  letter,
  noise,
  oval,
  PAPER,
  type Pen,
  PINK,
  placed,
  SMALL,
  spring,
  star,
  TAU,
  tag,
} from "./ink.ts";
import { costumeOf } from "./looks.ts";
import { IMPACT_MS } from "./moves.ts";
import { paintPart } from "./rig.ts";
import { age, drift, facing, isUpright, progress, type Shot } from "./shot.ts";
import { letterName } from "./typeset.ts";

const NOISES: Record<Strike, string> = {
  jab: "SNIP!",
  hook: "POW!",
  kick: "THWACK!",
  hurricane_kick: "WHOOSH!",
  claw_smash: "KRUNCH!",
};
const CHANTS = { pop: "OHHHH!", warm: "Not bad!", flat: "*crickets*" };
const BANNER_MS = 1_150;

/** A spotlight on whoever is speaking, may speak or has won. */
export function paintLights(pen: Pen, shot: Shot) {
  const { scene, layout } = shot;
  for (const slot of SLOTS) {
    const star = scene.outcome?.winner ?? (scene.speech?.kind !== "taunt" && scene.speech?.slot);
    if (star !== slot && !isClockRunning(scene[slot])) continue;
    const [x, y, radius] = [standsAt(shot, slot), layout.ground, 190 * layout.crabSize];
    const source = x - facing(slot) * (150 + Math.sin(drift(shot)) * 20);
    placed(pen, { alpha: star === slot ? 1 : 0.45 }, () => {
      pen.fillStyle = fade(pen, 0, y, "#fff6c966", "#fff6c922");
      pen.fill(new Path2D(`M${source - 24} 0h48L${x + radius} ${y}H${x - radius}Z`));
      oval(pen, x, y, radius, 30);
      inked(pen, "#fff6c966");
    });
  }
}

/** How far the camera is jolted by a strike. */
export function jolt(shot: Shot) {
  const shakes = SLOTS.map((slot) => {
    const { hit } = shot.scene[slot];
    const share = progress(shot, hit, 320, IMPACT_MS);
    return Math.min(hit?.damage ?? 0, 30) * 0.4 * (1 - share) * Math.sin(share * 22);
  });
  return shakes.reduce((sum, shake) => sum + shake);
}

export function paintEffects(pen: Pen, shot: Shot) {
  const { layout, scene } = shot;
  for (const slot of SLOTS) {
    placed(pen, { x: standsAt(shot, slot), y: layout.ground, size: layout.crabSize }, () => {
      const { stance, down, isHere } = scene[slot];
      if (!isHere) snore(pen, shot);
      if (stance && scene.phase === "fighting") {
        placed(pen, { y: 30 }, () => note(pen, shot, stance.toUpperCase(), CORNER[slot]));
      }
      if (age(shot, down) > 650 && down) dizzy(pen, shot, slot);
      impact(pen, shot, slot);
      points(pen, shot, slot);
      trophy(pen, shot, slot);
    });
  }
}

/** A tag that is no smaller where the crabs are. */
function note(pen: Pen, { layout }: Shot, text: string, fill: string) {
  placed(pen, { size: 1 / layout.crabSize }, () => tag(pen, text, fill, SMALL, 310));
}

function impact(pen: Pen, shot: Shot, slot: Slot) {
  const { hit } = shot.scene[slot];
  const since = age(shot, hit) - IMPACT_MS;
  if (!hit || since < 0 || since > 1_500) return;
  const way = facing(slot);
  const size = spring(progress(shot, hit, 160, IMPACT_MS));
  if (since < 520 && hit.damage > 0) {
    const burst = {
      x: way * 80,
      y: -130,
      turn: way * 0.16,
      size: size * (hit.against ? 0.65 : 0.82),
    };
    placed(pen, { ...burst, alpha: (520 - since) / 120 }, () => {
      star(pen, 11, 128, 78, 0.8);
      inked(pen, hit.against ? AQUA : PINK, 5);
      star(pen, 11, 94, 60, 0.8);
      inked(pen, hit.against ? PAPER : GOLD);
      const noise = hit.against === "block" ? "CLONK!" : NOISES[hit.move];
      letter(pen, noise, 0, 0, { size: 46, isOutlined: true, width: 200 });
    });
  }
  // The bubble's place is free, unless a taunt is in it.
  const y = (shot.scene.speech ? -200 : -310) - progress(shot, hit, 1_500, IMPACT_MS) * 36;
  placed(pen, { y, size, alpha: (1_500 - since) / 250 }, () => {
    const damage = hit.damage ? `−${hit.damage}` : "MISS";
    letter(pen, damage, 0, -24, { size: 80, colour: hit.damage ? PINK : AQUA, isOutlined: true });
    const notes = [spaced(hit.move), ...remarks(hit)].map((text) => ({ text, fill: PAPER }));
    if (hit.read)
      notes.push({ text: `read it${hit.healed ? `, +${hit.healed}` : ""}`, fill: GREEN });
    for (const [i, { text, fill }] of notes.entries()) {
      const y = 38 + (i * 38) / shot.layout.crabSize;
      placed(pen, { y }, () => note(pen, shot, text.toUpperCase(), fill));
    }
  });
}

/** A bar's total, and the crowd's word for it. */
function points(pen: Pen, shot: Shot, slot: Slot) {
  const { score } = shot.scene;
  if (score?.slot !== slot) return;
  const way = facing(slot);
  const x = way * (isUpright(shot.layout) ? shot.layout.reach.rap / shot.layout.crabSize : 270);
  const y = isUpright(shot.layout) ? -205 : -140;
  placed(pen, { x, y, size: spring(progress(shot, score, 300, 450)), turn: way * 0.1 }, () => {
    star(pen, 12, 72, 57);
    inked(pen, { pop: GOLD, warm: AQUA, flat: "#b9b4d0" }[score.crowd], 5);
    letter(pen, `+${score.total}`, 0, -2, { size: 56, isOutlined: true });
    placed(pen, { y: 60, turn: way * -0.15 }, () => note(pen, shot, CHANTS[score.crowd], PAPER));
  });
}

/** A fighter that has not checked in is asleep. */
function snore(pen: Pen, shot: Shot) {
  for (let i = 0; i < 3; i++) {
    const risen = (drift(shot) / 3 + i / 3) % 1;
    placed(
      pen,
      { x: 70 + risen * 50, y: -220 - risen * 110, size: 0.5 + risen, alpha: 3 - risen * 3 },
      () => letter(pen, "z", 0, 0, { size: 44, isOutlined: true }),
    );
  }
}

function dizzy(pen: Pen, shot: Shot, slot: Slot) {
  for (let i = 0; i < 4; i++) {
    const angle = drift(shot) * 3 + (i * TAU) / 4;
    const x = Math.cos(angle) * 84 - facing(slot) * 50;
    placed(pen, { x, y: -236 + Math.sin(angle) * 16, turn: angle }, () => {
      star(pen, 5, 17, 8);
      inked(pen, GOLD, 3);
    });
  }
}

/** What a punished crab loses sails out of the ring. It grows back by the next match. */
function trophy(pen: Pen, shot: Shot, slot: Slot) {
  const { lost } = shot.scene[slot];
  const flown = progress(shot, lost, 1_500, IMPACT_MS);
  if (!lost || flown === 0 || flown === 1) return;
  const { tint, accessory } = costumeOf(shot.bill.fighters[slot]);
  const x = facing(other(slot)) * flown * 300;
  placed(pen, { x, y: -100 - flown * 1_500 + flown ** 2 * 1_900, turn: flown * 12 }, () => {
    pen.translate(0, lost.part === "arm" ? 40 : 190);
    paintPart(pen, lost.part === "arm" ? "claw" : accessory, { tint, swaps: {}, joints: {} });
  });
}

export function paintBanners(pen: Pen, shot: Shot) {
  const { layout, scene, bill } = shot;
  const { banner, outcome } = scene;
  const middle = {
    x: layout.width / 2,
    y: (layout.bubble.top + layout.bubble.bottom) / 2,
    turn: -0.05,
  };
  const width = layout.width - 90;
  const shout = (text: string, y: number, size: number, colour: string) =>
    letter(pen, text, 0, y, { size, colour, width, isOutlined: true });

  if (outcome) {
    if (outcome.winner && !shot.isCalm) confetti(pen, shot, age(shot, outcome) / 1000);
    placed(pen, { ...middle, size: spring(progress(shot, outcome, 400)) }, () => {
      const ending = ENDINGS[outcome.outcome_reason].toUpperCase();
      if (!outcome.winner) return shout(ending, 0, 110, PAPER);
      const style = { size: 92, width, height: 124, colour: GOLD, isOutlined: true };
      letterName(pen, bill.fighters[outcome.winner].display_name, 0, -26, style);
      shout(`WINS ${ending}`, 58, 46, PAPER);
    });
  } else if (banner && age(shot, banner) < BANNER_MS) {
    const alpha = shot.isCalm ? 1 : (BANNER_MS - age(shot, banner)) / 150;
    const size = spring(progress(shot, banner, 260));
    // Below words that are still being read.
    const place = scene.speech ? { y: layout.bubble.bottom + 70, size: size * 0.6 } : { size };
    placed(pen, { ...middle, ...place, alpha }, () =>
      shout(banner.text.toUpperCase(), 0, 132, GOLD),
    );
  } else if (scene.phase === "waiting" && !scene.speech) {
    placed(pen, middle, () => shout("VS", 0, 150 + Math.sin(drift(shot) * 4) * 6, GOLD));
  } else if (scene.phase === "judging" && !scene.speech) {
    placed(pen, middle, () => shout("The judges confer…", 0, 60, PAPER));
  } else if (scene.phase === "voting" && !scene.speech) {
    const { vote } = scene;
    const count = vote?.is_void
      ? "The vote is void"
      : `The room: ${vote?.votes.a}–${vote?.votes.b}`;
    placed(pen, middle, () => shout(vote ? count : "Over to the room…", 0, 60, PAPER));
  }
}

function confetti(pen: Pen, { layout }: Shot, seconds: number) {
  for (let i = 0; i < 70; i++) {
    const fallen = seconds * (0.16 + noise(i + 5) * 0.16) - noise(i + 11) * 0.6;
    const x = noise(i) * layout.width + Math.sin(seconds * 2 + i) * 20;
    const alpha = clamp(fallen * 20);
    placed(pen, { x, y: (fallen % 1) * layout.height, turn: seconds * 3 + i, alpha }, () => {
      pen.fillStyle = [GOLD, PINK, AQUA, PAPER][i % 4] ?? PAPER;
      pen.fillRect(-7, -4, 14, 9 * Math.cos(seconds * 6 + i));
    });
  }
}
