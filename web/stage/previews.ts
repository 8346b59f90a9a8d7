// The pictures that shared links show. scripts/draw-previews.ts saves them, so no page loads this.
import wardrobe from "../art/looks.json" with { type: "json" };
import { type Pose, paintCrab, REST } from "./crab.ts";
import { paintCrowd } from "./crowd.ts";
import { GOLD, letter, loadFonts, placed } from "./ink.ts";
import { celebrate, IMPACT_MS, perform, rap } from "./moves.ts";
import { frame } from "./paint.ts";
import { paintSet } from "./set.ts";
import { WIDE } from "./shot.ts";

/** As page.html declares. */
const [WIDTH, HEIGHT] = [1200, 630];
const LAYOUT = { ...WIDE, height: (WIDE.width * HEIGHT) / WIDTH, ground: 570 };

const STANDING: Pose = { ...REST, eye: "smug", mouth: "smirk" };
const CHEERING = { ...STANDING, ...celebrate("claws-up", 0.2) };
const RAPPERS = [{ ...STANDING, ...rap(1) }, STANDING].map((pose) => ({
  ...pose,
  hasMicrophone: true,
}));
const at = (move: string, ms = IMPACT_MS) => perform(STANDING, move, ms);

interface Preview {
  title: string;
  isRing?: boolean;
  /** From one crab to the next. */
  gap: number;
  poses: Pose[];
}

const PREVIEWS: Record<string, Preview> = {
  arena: { title: "CLAWS OUT. MICS ON.", gap: 560, poses: RAPPERS },
  "rap-battle": { title: "RAP BATTLE", gap: 560, poses: RAPPERS },
  brawl: { title: "BRAWL", isRing: true, gap: 370, poses: [at("hook"), at("struck", 70)] },
  combat: { title: "COMBAT", isRing: true, gap: 400, poses: [at("kick"), at("dodge", 140)] },
  tournament: {
    title: "TOURNAMENT",
    isRing: true,
    gap: 390,
    poses: [STANDING, CHEERING, STANDING],
  },
  crabs: { title: "MEET THE CRABS", gap: 300, poses: [STANDING, CHEERING, CHEERING, STANDING] },
};

/** Each picture by name, as a JPEG's data URL. */
export async function drawPreviews() {
  await loadFonts();
  return Object.entries(PREVIEWS).map(([name, preview]) => [name, draw(preview)]);
}

function draw({ title, isRing = false, gap, poses }: Preview) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = canvas.getContext("2d");
  if (!pen) return "";
  const middle = LAYOUT.width / 2;
  frame(pen, LAYOUT);
  paintSet(pen, LAYOUT, isRing, 0);
  for (const [i, pose] of poses.entries()) {
    const x = middle + (i - (poses.length - 1) / 2) * gap;
    const pick = (list: string[], start: number, stride: number) =>
      list[(start + i * stride) % list.length] ?? "";
    const costume = {
      portrait: pick(wardrobe.portraits, 0, 5),
      accessory: pick(wardrobe.accessories, 1, 7),
      tint: pick(wardrobe.tints, 0, 2),
      celebration: "",
    };
    placed(pen, { x, y: LAYOUT.ground, size: Math.min(1.15, gap / 340) }, () => {
      pen.scale(x > middle ? -1 : 1, 1);
      paintCrab(pen, costume, pose);
    });
  }
  paintCrowd(pen, LAYOUT, 0, 0.6);
  placed(pen, { x: middle, y: 60, turn: -0.03 }, () => {
    letter(pen, "Pinchline", 0, 0, { size: 54, isOutlined: true });
    letter(pen, title, 0, 88, { size: 116, colour: GOLD, isOutlined: true });
  });
  return canvas.toDataURL("image/jpeg", 0.8);
}
