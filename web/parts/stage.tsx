// A player's show on a canvas.
import { useEffect, useState } from "preact/hooks";
import type { Player } from "../match/player.ts";
import { type Scene, SLOTS } from "../match/scene.ts";
import { type Bill, hasClocks } from "../match/show.ts";
import { paintShow } from "../stage/paint.ts";
import { layoutFor } from "../stage/shot.ts";
import { PHASES } from "../words.ts";
import { calm, Screen } from "./screen.tsx";
import type { Sound } from "./sound.tsx";

const REFRESH_MS = 150;

/** Follows the match, and draws the component again as the show moves. So does the function that it returns. */
export function useShow(player?: Player) {
  const [, refresh] = useState({});
  useEffect(() => player?.listen(), [player]);
  useEffect(() => {
    const timer = setInterval(() => {
      player?.settle();
      refresh({});
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [player]);
  return () => refresh({});
}

export function Stage({ player, sound }: { player: Player; sound: Sound }) {
  return (
    <Screen
      class="stage"
      label={describe(player.show.bill, player.show.at(player.t).scene)}
      moment={() => player.t}
      paint={(pen) => {
        const [layout, lips] = [layoutFor(pen.canvas), sound.playback?.lips(player)];
        paintShow(pen, player.show, { layout, t: player.t, isCalm: calm.matches, lips });
      }}
    />
  );
}

function describe(bill: Bill, scene: Scene) {
  const { fighters, game_mode } = bill;
  const sides = SLOTS.map((slot) => {
    const { total, karma, hp } = scene[slot];
    const points = `${total} points${hasClocks(bill) ? `, ${karma} karma` : ""}`;
    const health = `${hp} HP`;
    const standing = { "rap-battle": points, brawl: health, combat: health }[game_mode];
    return `${fighters[slot].display_name}: ${standing}.`;
  });
  return `${PHASES[scene.phase]}. ${sides.join(" ")}`;
}
