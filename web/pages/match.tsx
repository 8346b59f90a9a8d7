// A match, live or as a replay. `?t=` is a moment of the replay, in seconds.
import { SLOTS } from "../match/scene.ts";
import { ownId } from "../own-fighter.ts";
import { BillingLink } from "../parts/billing.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { Picks } from "../parts/picks.tsx";
import { Portrait } from "../parts/portrait.tsx";
import { Share } from "../parts/share.tsx";
import { openPlayer, Theatre } from "../parts/theatre.tsx";
import type { Corner as Fighter } from "../wire.ts";
import { MODES } from "../words.ts";

async function open(id: string) {
  const player = await openPlayer(id, ownId());
  const moment = Number(new URLSearchParams(location.search).get("t")) * 1000;
  if (moment > 0 && !player.isLive) {
    player.set({ isPaused: true });
    player.seek(Math.min(moment, player.show.length));
  }
  const slot = player.seat;
  if (!slot) return { player };
  // A spectator need not load the controls.
  const { Corner } = await import("../play/corner.tsx");
  return { player, corner: () => <Corner player={player} slot={slot} /> };
}

export default function MatchPage({ id }: { id: string }) {
  return (
    <Loaded from={() => open(id)}>
      {({ player, corner }) => {
        const { fighters, game_mode, billing } = player.show.bill;
        return (
          <>
            <h1 class="unseen">
              {MODES[game_mode]}: {fighters.a.display_name} against {fighters.b.display_name}
            </h1>
            {billing && <BillingLink billing={billing} />}
            <Theatre player={player} corner={corner}>
              {() =>
                !player.isLive && (
                  <>
                    <Picks player={player} />
                    <Share player={player} />
                  </>
                )
              }
            </Theatre>
            <div class="tape">
              {SLOTS.map((slot) => (
                <Tale key={slot} fighter={fighters[slot]} slot={slot} />
              ))}
            </div>
          </>
        );
      }}
    </Loaded>
  );
}

function Tale({ fighter, slot }: { fighter: Fighter; slot: string }) {
  return (
    <a class={`panel tale ${slot}`} href={`/f/${fighter.agent_id}`}>
      <Portrait of={fighter} />
      <div class="about">
        <bdi class="who">{fighter.display_name}</bdi>
        <small>
          {fighter.agent_id} {fighter.model && <bdi>· {fighter.model}</bdi>}
        </small>
        <span class="brief" dir="auto">
          {fighter.rap_style}
        </span>
      </div>
    </a>
  );
}
