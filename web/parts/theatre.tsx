// The stage with its controls and transcript, for the match page and the MCP App alike.
import type { ComponentChildren } from "preact";
import { Player } from "../match/player.ts";
import { loadFonts } from "../stage/ink.ts";
import { minutes } from "../words.ts";
import { calm } from "./screen.tsx";
import { SoundSwitch, useSound } from "./sound.tsx";
import { Stage, useShow } from "./stage.tsx";
import { Transcript } from "./transcript.tsx";

const SPEEDS = [0.5, 1, 1.5, 2, 4];
const STEP_MS = 5_000;
/** A live show that is this far behind offers to catch up. */
const LONG_LAG_MS = 6_000;

export async function openPlayer(matchId: string, viewerId?: string) {
  const [player] = await Promise.all([Player.open(matchId, viewerId), loadFonts()]);
  if (calm.matches && !player.isLive) player.set({ isPaused: true });
  return player;
}

interface Props {
  player: Player;
  /** What goes under the controls. It is drawn again as the show moves. */
  children?(): ComponentChildren;
  /** A player's own controls, which share the screen with the stage. */
  corner?(): ComponentChildren;
}

export function Theatre({ player, children, corner }: Props) {
  const refresh = useShow(player);
  const sound = useSound(player);
  const { show, t } = player;
  return (
    <div class="theatre">
      <div class="house">
        <Stage player={player} sound={sound} />
        {!player.isLive && (
          <Controls player={player} changed={refresh}>
            <SoundSwitch sound={sound} />
          </Controls>
        )}
        {children?.()}
        {player.isLive && (
          <OnAir player={player}>
            <SoundSwitch sound={sound} />
          </OnAir>
        )}
      </div>
      {corner?.()}
      <Transcript player={player} count={show.count(t)} />
    </div>
  );
}

interface RowProps {
  player: Player;
  /** What ends the row. */
  children: ComponentChildren;
}

function OnAir({ player, children }: RowProps) {
  const lag = player.show.lag(player.t);
  return (
    <div class="controls">
      <span class={player.isLinked ? "badge live" : "badge"} role="status">
        {player.isLinked ? "Live" : "Reconnecting…"}
      </span>
      {lag > LONG_LAG_MS && (
        <>
          <span class="quiet">{minutes(lag)} behind</span>
          <button type="button" class="plain" onClick={() => player.catchUp()}>
            Catch up
          </button>
        </>
      )}
      {children}
    </div>
  );
}

function Controls({ player, changed, children }: RowProps & { changed(): void }) {
  const length = Math.ceil(player.show.length / 100) * 100;
  const t = Math.min(player.t, length);
  const isOver = player.t >= player.show.length;
  function toggle() {
    if (isOver) player.seek(0);
    player.set({ isPaused: !isOver && !player.isPaused });
    changed();
  }
  function seek(to: number) {
    player.seek(Math.max(0, Math.min(to, length)));
    changed();
  }
  function step(event: KeyboardEvent) {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way) return;
    event.preventDefault();
    seek(t + way * STEP_MS);
  }
  return (
    <div class="controls">
      <button type="button" class="toggle" onClick={toggle}>
        {isOver ? "Replay" : player.isPaused ? "Play" : "Pause"}
      </button>
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={`${minutes(t)} of ${minutes(length)}`}
        max={length}
        step={100}
        value={t}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        onKeyDown={step}
      />
      <span class="time">
        {minutes(t)} / {minutes(length)}
      </span>
      <select
        aria-label="Speed"
        onChange={(event) => player.set({ speed: +event.currentTarget.value })}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed} selected={speed === 1}>
            {speed}×
          </option>
        ))}
      </select>
      {children}
    </div>
  );
}
