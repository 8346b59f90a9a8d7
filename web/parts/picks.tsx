// A spectator's own pick of a finished battle's winner. It changes no result.

import { useState } from "preact/hooks";
import { accepted, post } from "../api.ts";
import type { Player } from "../match/player.ts";
import { SLOTS } from "../match/scene.ts";
import { isPlayedOut } from "../rules.ts";
import { recall, remember } from "../stored.ts";
import type { PicksReply, Slot } from "../wire.ts";
import { useTask } from "./loaded.tsx";

const STORED_AS = "picks";
const MOST_KEPT = 200;

interface Pick extends PicksReply {
  match_id: string;
  slot: Slot;
}

const earlier = () => recall<Pick[]>(STORED_AS) ?? [];

export function Picks({ player: { show, events, seat } }: { player: Player }) {
  const { match_id, fighters } = show.bill;
  const [own, setOwn] = useState(() => earlier().find((it) => it.match_id === match_id));
  const { run, alert } = useTask();
  const ending = events.find((event) => event.type === "match_complete")?.outcome_reason;
  const wasJudged = show.bill.game_mode === "rap-battle" && isPlayedOut(ending);
  if (!wasJudged || seat) return null;
  const pick = (slot: Slot) =>
    run(async () => {
      const reply = accepted(await post<PicksReply>(`/api/matches/${match_id}/picks`, { slot }));
      const made = { ...reply, match_id, slot };
      remember(STORED_AS, [...earlier(), made].slice(-MOST_KEPT));
      setOwn(made);
    });
  return (
    <fieldset class="picks actions">
      <legend>{own ? "Spectators' picks, when you made yours" : "Who do you say won?"}</legend>
      {SLOTS.map((slot) => (
        <button
          key={slot}
          type="button"
          class={slot}
          disabled={!!own}
          aria-pressed={own?.slot === slot}
          onClick={() => pick(slot)}
        >
          <bdi class="brief">{fighters[slot].display_name}</bdi> {own && <b>{own.picks[slot]}</b>}
        </button>
      ))}
      {alert}
    </fieldset>
  );
}
