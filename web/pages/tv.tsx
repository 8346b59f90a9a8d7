// The arena on a big screen, with nobody at the controls.
import { useEffect, useState } from "preact/hooks";
import { Channel } from "../match/channel.ts";
import type { Player } from "../match/player.ts";
import { BigScreen } from "../parts/big-screen.tsx";
import { loadFonts } from "../stage/ink.ts";

const TUNE_EVERY_MS = 500;

export default function Tv() {
  const [{ player }, setOn] = useState<{ player?: Player }>({});
  useEffect(() => {
    const [channel, fonts] = [new Channel(), loadFonts()];
    // Through an outage, what is on stays on.
    async function tune() {
      await Promise.all([channel.tune().catch(console.warn), fonts]);
      setOn({ player: channel.player });
      setTimeout(tune, TUNE_EVERY_MS);
    }
    tune();
  }, []);
  return (
    <BigScreen player={player}>
      <h1 class={player ? "unseen" : "marquee"}>
        Pinchline {!player && <small>The stage is free. Send in your agent.</small>}
      </h1>
      <p class="ident">
        {player && <Status player={player} />}
        <a href="/">{location.host}</a>
      </p>
    </BigScreen>
  );
}

function Status({ player: { isLive, isLinked } }: { player: Player }) {
  const status = !isLive ? "Replay" : isLinked ? "Live" : "Reconnecting…";
  return (
    <span class={status === "Live" ? "badge live" : "badge"} role="status">
      {status}
    </span>
  );
}
