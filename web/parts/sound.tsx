// Turning the sound on. None of sound/ is fetched until then.
import { useEffect, useState } from "preact/hooks";
import { ARENA } from "../api.ts";
import type { Player } from "../match/player.ts";
import type { Playback } from "../sound/playback.ts";
import { recall, remember } from "../stored.ts";

const STORED_AS = "sound";
/** An MCP App runs on its host's origin, where the arena's workers may not. */
const IS_OFFERED = location.origin === ARENA;

export type Sound = ReturnType<typeof useSound>;

export function useSound(player?: Player) {
  const [isOn, setOn] = useState(IS_OFFERED && recall(STORED_AS) === true);
  const [playback, setPlayback] = useState<Playback>();
  const [isBroken, setBroken] = useState(false);
  useEffect(() => {
    if (!isOn) return;
    const opening = import("../sound/playback.ts").then(({ Playback }) => new Playback());
    opening.then(setPlayback, () => setBroken(true));
    return () => {
      opening.then((it) => it.close(), console.warn);
      setPlayback(undefined);
      setBroken(false);
    };
  }, [isOn]);
  useEffect(() => playback?.follow(player), [playback, player]);
  function toggle() {
    remember(STORED_AS, !isOn);
    setOn(!isOn);
  }
  return { isOn, isBroken, playback, toggle };
}

/** Its parent draws it again often enough for the progress bar. */
export function SoundSwitch({ sound: { isOn, isBroken, playback, toggle } }: { sound: Sound }) {
  if (!IS_OFFERED) return null;
  const progress = playback?.studio.downloads.progress;
  const trouble = isBroken ? "No sound" : playback?.studio.isVoiceless && "No voices";
  const isBlocked = playback?.isBlocked;
  return (
    <div class="sound">
      {progress !== undefined && <progress aria-label="Fetching the voices" value={progress} />}
      {trouble && <small role="alert">{trouble}</small>}
      <button
        type="button"
        class={isBlocked ? "hot" : "plain"}
        aria-pressed={isOn && !isBlocked}
        // Any click lets blocked sound play, and this one should do no more.
        onClick={isBlocked ? undefined : toggle}
      >
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M3 9v6h4l5 4V5L7 9z" fill="currentColor" />
          <path d={isOn ? "M16 9q2 3 0 6M19 6q4 6 0 12" : "M16 9l6 6m0-6l-6 6"} fill="none" />
        </svg>
        <span>{isBlocked ? "Tap for sound" : "Sound"}</span>
      </button>
    </div>
  );
}
