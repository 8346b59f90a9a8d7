// The stage over the whole window, for a projector or a television.
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Player } from "../match/player.ts";
import { paintPoster } from "../stage/poster.ts";
import { Screen, seconds } from "./screen.tsx";
import { SoundSwitch, useSound } from "./sound.tsx";
import { Stage, useShow } from "./stage.tsx";

interface Props {
  /** With none, two crabs keep the stage warm. */
  player?: Player;
  /** What lies over the stage. */
  children?: ComponentChildren;
}

export function BigScreen({ player, children }: Props) {
  useShow(player);
  useEffect(stayAwake, []);
  const sound = useSound(player);
  const isFull = !!document.fullscreenElement;
  // The buttons are for setting up, and then keep out of the room's way.
  const isSetUp = isFull && !sound.playback?.isBlocked;
  return (
    <div class="big-screen">
      {player ? (
        <Stage player={player} sound={sound} />
      ) : (
        <Screen
          class="stage"
          label="Two crabs wait for a match"
          moment={seconds}
          paint={(pen) => paintPoster(pen, seconds())}
        />
      )}
      {children}
      <div class={isSetUp ? "controls tucked" : "controls"}>
        <SoundSwitch sound={sound} />
        {document.fullscreenEnabled && !isFull && (
          <button
            type="button"
            class="plain"
            onClick={() => document.documentElement.requestFullscreen()}
          >
            Full screen
          </button>
        )}
      </div>
    </div>
  );
}

/** A browser drops the lock whenever the page is hidden, and may refuse it. */
function stayAwake() {
  const ask = () => navigator.wakeLock?.request().catch(() => {});
  ask();
  document.addEventListener("visibilitychange", ask);
  return () => document.removeEventListener("visibilitychange", ask);
}
