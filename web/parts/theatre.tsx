// The stage with its controls and transcript, for the match page and the MCP App alike.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Player } from "../match/player.ts";
import { type Scene, SLOTS } from "../match/scene.ts";
import { type Bill, hasClocks } from "../match/show.ts";
import { loadFonts } from "../stage/ink.ts";
import { paintShow } from "../stage/paint.ts";
import { layoutFor } from "../stage/shot.ts";
import { minutes, PHASES } from "../words.ts";
import { calm, Screen } from "./screen.tsx";
import { Transcript } from "./transcript.tsx";

const REFRESH_MS = 150;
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
  const [, refresh] = useState({});
  useEffect(() => player.listen(), [player]);
  useEffect(() => {
    const timer = setInterval(() => {
      player.settle();
      refresh({});
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [player]);
  const { show, t } = player;
  return (
    <div class="theatre">
      <div class="house">
        <Screen
          class="stage"
          label={describe(show.bill, show.at(t).scene)}
          moment={() => player.t}
          paint={(pen) => {
            paintShow(pen, layoutFor(pen.canvas), player.show, player.t, calm.matches);
          }}
        />
        {!player.isLive && <Controls player={player} changed={() => refresh({})} />}
        {children?.()}
        {player.isLive && <OnAir player={player} />}
      </div>
      {corner?.()}
      <Transcript player={player} count={show.count(t)} />
    </div>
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

function OnAir({ player }: { player: Player }) {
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
    </div>
  );
}

function Controls({ player, changed }: { player: Player; changed(): void }) {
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
    </div>
  );
}
