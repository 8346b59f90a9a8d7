// The room's cheers, as a column that rises and falls at each side of the stage.
import { useRef } from "preact/hooks";
import { SLOTS } from "../match/scene.ts";
import type { ScreenViewReply } from "../wire.ts";

/** A cheer counts for this long. */
const ECHO_MS = 4_000;

export function Cheers({ view }: { view?: ScreenViewReply }) {
  const heard = useRef<{ at: number; cheers: ScreenViewReply["cheers"] }[]>([]);
  if (!view?.phones) return null;
  const [at, { cheers, phones }] = [Date.now(), view];
  heard.current = [...heard.current.filter((it) => at - it.at < ECHO_MS), { at, cheers }];
  return SLOTS.map((slot) => {
    const lately = cheers[slot] - Math.min(...heard.current.map((it) => it.cheers[slot]));
    // Half full at one cheer for every phone, and a lone cheer still shows.
    const level = Math.sqrt(lately) / (Math.sqrt(lately) + Math.sqrt(phones));
    return (
      <div key={slot} class={`cheers ${slot}`} style={{ "--level": level }}>
        <b>{cheers[slot]}</b>
        <i />
      </div>
    );
  });
}
